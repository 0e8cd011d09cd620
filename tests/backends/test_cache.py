import subprocess
import sys

from support import command


def test_a_damaged_cache_is_rebuilt(tmp_path, backend):
    def run():
        env = {"TILEWRIGHT_CACHE": str(tmp_path)}
        return command("simulate", "carcassonne", "--games", 2, "--seed", 1, "--backend", backend, env=env).stdout

    first = run()
    stamps = {entry: entry.stat().st_mtime_ns for entry in tmp_path.iterdir()}
    assert run() == first and stamps == {entry: entry.stat().st_mtime_ns for entry in tmp_path.iterdir()}
    for entry in stamps:
        entry.write_bytes(entry.read_bytes()[:-20])
    assert "mean score" in first and run() == first


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert command("check", "carcassonne", env={"TILEWRIGHT_CACHE": str(tmp_path / "file/cache")}).returncode == 0


def test_without_llvmlite_python_is_chosen_and_native_names_its_install_command():
    script = """
import sys
sys.modules["llvmlite"] = None
import tilewright
print(tilewright.load("carcassonne").backend)
try:
    tilewright.load("carcassonne", backend="native")
except tilewright.RulesError as error:
    print(error)
"""
    chosen, message = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert chosen == "python" and 'pip install "tilewright[native]"' in message
