"""An extra that is missing, too old or broken gets one sentence, with a command that installs it."""

import json
import os
import runpy
import shlex
import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement
from support import ROOT, command, slow
from tilewright._common.extras import install_command, quoted_for_windows

EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@posix_only
@pytest.mark.parametrize("extra", sorted(EXTRAS.keys() - {"all", "dev"}))
def test_the_command_names_this_python_and_the_extras_own_requirements(extra, write, tmp_path):
    write("import json, sys; print(json.dumps(sys.argv[1:]))", "pip.py")
    done = subprocess.run(install_command(extra), shell=True, cwd=tmp_path, capture_output=True, check=True)
    verb, *wanted = json.loads(done.stdout)
    stated = [each for text in EXTRAS[extra] for each in (EXTRAS["png"] if text == "tilewright[png]" else [text])]
    assert (verb, {*map(Requirement, wanted)}) == ("install", {*map(Requirement, stated)})
    assert shlex.split(install_command(extra))[0] == sys.executable


@pytest.mark.slow
@posix_only
def test_the_command_installs_into_an_environment_without_pip_whatever_its_path(tmp_path, write, monkeypatch):
    home = tmp_path / "Ann's $games (new)"
    venv.create(home, symlinks=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(home / "bin/python"))
        patch.setitem(sys.modules, "pip", None)
        patch.setenv("PATH", str(tmp_path))
        pasted = install_command("xlsx")
        write("", "uv").chmod(0o755)
        assert shlex.split(install_command("xlsx"))[:5] == ["uv", "pip", "install", "--python", sys.executable]

    # A wheel in a folder stands in for the index.
    info = "openpyxl-99.dist-info"
    write("Metadata-Version: 2.1\nName: openpyxl\nVersion: 99\n", f"{info}/METADATA")
    write("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n", f"{info}/WHEEL")
    write("", f"{info}/RECORD")
    subprocess.run([sys.executable, "-m", "zipfile", "-c", "openpyxl-99-py3-none-any.whl", info], cwd=tmp_path)
    env = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    subprocess.run(pasted, shell=True, cwd=home, env=env, check=True)
    assert list(home.glob(f"lib/*/site-packages/{info}"))


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\games\.venv\Scripts\python.exe", r"C:\games\.venv\Scripts\python.exe"),
        (r"C:\Program Files\Python\python.exe", r'C:"\Program Files\Python\python.exe"'),
        (r"\\club\our games\python.exe", r'\\"club\our games\python.exe"'),
        ("dask[distributed]>=2024.1", '"dask[distributed]>=2024.1"'),
    ],
)
def test_words_are_quoted_for_windows(word, quoted):
    assert quoted_for_windows(word) == quoted


USES = {
    "lab": ("scipy", ("compare", "carcassonne", "carcassonne+village", "--games", 2)),
    "server": ("uvicorn", ("serve", "--port", 0)),
    "cluster": ("dask", ("simulate", "carcassonne", "--backend", "python", "--scheduler", "nonsense")),
    "png": ("resvg_py", ("tiles", "carcassonne", "-o", "tiles.png")),
}


@pytest.mark.parametrize(
    ("extra", "fault"),
    [
        (extra, fault) if fault == "missing" or extra == "server" else slow(extra, fault)
        for extra in USES
        for fault in ("missing", "old", "broken")
    ],
)
def test_an_unusable_extra_gets_one_sentence(extra, fault, write, tmp_path):
    package, words = USES[extra]
    name = package.replace("_", "-")
    file, text, reason = {
        "missing": ("sitecustomize.py", f"import sys; sys.modules['{package}'] = None", ""),
        "old": (
            f"{package}-0.1.dist-info/METADATA",
            f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.1\n",
            f", and {name} 0.1 is too old for it",
        ),
        "broken": (f"{package}.py", "raise AttributeError('no\\nmore')", f", and {name} does not load (no)"),
    }[fault]
    write(text, f"site/{file}")
    done = command(*words, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")})
    advice = install_command(extra, upgrade=fault == "broken")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.endswith(f"needs the extra `{extra}`{reason}. Run: {advice}\n")


def test_an_old_openspiel_is_refused_by_load_and_not_by_the_import(write, tmp_path):
    write("Metadata-Version: 2.1\nName: open_spiel\nVersion: 1.2\n", "open_spiel-1.2.dist-info/METADATA")
    write("", "pyspiel.py")
    code = "from tilewright.adapters import openspiel; print('imported'); openspiel.load('neom')"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "imported\n" and "open-spiel 1.2 is too old" in done.stderr


@pytest.mark.parametrize(
    ("words", "extras"),
    [
        ("", set()),
        ("score serve", set()),
        ("serve --port 0", {"server"}),
        ("score games.jsonl --scheduler tcp://127.0.0.1:8786", {"cluster"}),
        ("sweep neom --scheduler=127.0.0.1:8786", {"lab", "cluster"}),
    ],
)
def test_run_py_installs_what_a_command_needs(words, extras):
    assert runpy.run_path(str(ROOT / "run.py"))["extras_for"](words.split()) == extras


def test_no_page_says_to_install_tilewright_from_an_index():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert [page.name for page in pages if 'install "tilewright' in page.read_text("utf-8")] == []
