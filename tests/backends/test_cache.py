import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import DATA, command
from tilewright._common import cache


def test_a_damaged_cache_is_rebuilt(tmp_path, backend):
    def run():
        env = {"TILEWRIGHT_CACHE": str(tmp_path)}
        return command("simulate", "carcassonne", "--games", 2, "--seed", 1, "--backend", backend, env=env).stdout

    first = run()
    stamps = {entry: entry.stat().st_ino for entry in tmp_path.iterdir()}
    assert run() == first and stamps == {entry: entry.stat().st_ino for entry in tmp_path.iterdir()}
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
    assert chosen == "python" and "pip install" in message and "llvmlite" in message


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "not/yet/there"))
    return tmp_path / "not/yet/there"


@pytest.mark.parametrize("damage", ["empty", "cut", "garbage", "swapped", "folder"])
def test_an_entry_that_is_not_what_was_written_is_built_again(home, damage):
    one, other = cache.digest(1), cache.digest(2)
    cache.write(one, b"one" * 20)
    cache.write(other, b"other")
    entry = home / f"{one}.bin"
    data = {"cut": entry.read_bytes()[:-1], "garbage": b"x" * 99, "swapped": (home / f"{other}.bin").read_bytes()}
    entry.write_bytes(data.get(damage, b""))
    if damage == "folder":
        entry.unlink()
        entry.mkdir()
    assert cache.cached(one, lambda: b"anew") == b"anew"
    assert not list(home.glob("*.tmp"))


@pytest.mark.parametrize(("limit", "most"), [("_MAX_ENTRIES", 8), ("_MAX_BYTES", 8 * 132)])
def test_the_cache_stays_small_and_touches_only_its_own_files(home, monkeypatch, limit, most):
    monkeypatch.setattr(cache, limit, most)
    home.mkdir(parents=True)
    for name in (f"{cache.digest('killed')}.1-1.tmp", "notes.bin"):
        (home / name).touch()
        os.utime(home / name, (0, 0))
    for number in range(30):
        cache.write(cache.digest(number), b"x" * 100)
    assert 1 < len(list(home.iterdir())) <= 9 and (home / "notes.bin").exists() and not list(home.glob("*.tmp"))


def test_a_full_cache_keeps_what_is_still_in_use(home, monkeypatch):
    monkeypatch.setattr(cache, "_MAX_ENTRIES", 4)
    keys = [cache.digest(number) for number in range(5)]
    for age, key in enumerate(keys[:4]):
        cache.write(key, b"x")
        os.utime(home / f"{key}.bin", (age, age))
    assert cache.read(keys[0]) == b"x"
    cache.write(keys[4], b"x")
    assert [cache.read(key) for key in keys] == [b"x", None, None, b"x", b"x"]


@pytest.mark.slow
def test_two_processes_can_fill_the_cache_at_once(tmp_path, backend):
    def run(_):
        arguments = ("simulate", DATA / "purse.rules", "--games", 2, "--seed", 1, "--backend", backend)
        return command(*arguments, env={"TILEWRIGHT_CACHE": str(tmp_path)}).stdout

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(run, range(2))
    assert "mean score" in first and first == second
    assert {entry.suffix for entry in tmp_path.iterdir()} == {".bin"}
