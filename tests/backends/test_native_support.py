"""Where the native back end cannot run, `auto` is Python, and `native` says why."""

import subprocess
import sys

import pytest
from support import DATA, command, slow_except
from tilewright._common.extras import install_command

SIMULATE = ("simulate", DATA / "purse.rules", "--games", 3, "--seed", 1, "--json", "--backend")
UNUSABLE = {
    "old": ("__version__ = '0.44.0'", "raise SystemExit('it must not be loaded')", "0.45 or later, and this is 0.44.0"),
    "older": ("__version__ = '0.9.1rc1'", "", "this is 0.9.1rc1"),
    "no library": ("__version__ = '0.45.0'", "raise OSError('no libLLVM')", "does not load (OSError: no libLLVM)"),
    "damaged": ("__version__ = '0.45.0'", "def (", "does not load (SyntaxError"),
    "other functions": ("__version__ = '1.0.0'", "", "does not load (AttributeError"),
    "empty": ("", "", "does not load (ImportError"),
}
# PR_SET_MDWE with PR_MDWE_REFUSE_EXEC_GAIN, as systemd's MemoryDenyWriteExecute sets it.
WITHOUT_EXECUTABLE_MEMORY = """
import ctypes, os, sys
if ctypes.CDLL(None).prctl(65, *map(ctypes.c_ulong, (1, 0, 0, 0))):
    sys.exit(77)
os.execv(sys.executable, [sys.executable, "-m", "tilewright", *sys.argv[1:]])
"""


@pytest.fixture(scope="module")
def in_python():
    done = command(*SIMULATE, "python")
    assert done.returncode == 0
    return done.stdout


@pytest.mark.parametrize("kind", slow_except(UNUSABLE, next(iter(UNUSABLE))))
def test_an_llvmlite_that_is_of_no_use(kind, write, tmp_path, in_python):
    package, binding, reason = UNUSABLE[kind]
    write(package, "llvmlite/__init__.py")
    write(binding, "llvmlite/binding.py")
    auto, native = (command(*SIMULATE, backend, env={"PYTHONPATH": str(tmp_path)}) for backend in ("auto", "native"))
    assert (auto.returncode, auto.stdout) == (0, in_python)
    assert native.returncode == 2 and reason in native.stderr and install_command("native") in native.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs prctl")
def test_a_system_that_forbids_executable_memory(in_python):
    pytest.importorskip("llvmlite")
    words = [sys.executable, "-c", WITHOUT_EXECUTABLE_MEMORY, *map(str, SIMULATE)]
    auto, native = (subprocess.run([*words, backend], capture_output=True, text=True) for backend in ("auto", "native"))
    if auto.returncode == 77:
        pytest.skip("needs Linux 6.3")
    assert (auto.returncode, auto.stdout) == (0, in_python)
    assert native.returncode == 2 and "executable memory" in native.stderr and "`python`" in native.stderr


def test_the_python_back_end_does_not_load_llvm():
    script = (
        "import sys, tilewright; tilewright.load('carcassonne', 'python').new_game(); print('llvmlite' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
