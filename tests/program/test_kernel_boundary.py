"""Only the compiler and the runtime know the kernel, so that its arrays can change without the rest of the engine."""

import ast

import pytest
from support import ROOT

ENGINE = ROOT / "engine" / "tilewright"
MAY_KNOW_THE_KERNEL = {"_compiler", "_kernel", "_program", "_runtime"}
# These attributes lead to the kernel's arrays, sizes and functions by their names.
ATTRIBUTES = {"arrays", "sizes", "offset", "constants"}
METHODS = {"at", "by_seat"}
METHODS_THAT_TAKE_A_NAME = {"call", "read", "fill"}


def is_text(node):
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def names_the_kernel(node):
    match node:
        case ast.Import(names=names):
            return any("_kernel" in alias.name.split(".") for alias in names)
        case ast.ImportFrom(module=module, names=names):
            return "_kernel" in [*(module or "").split("."), *(alias.name for alias in names)]
        case ast.Attribute(attr=name):
            return name in ATTRIBUTES
        case ast.Call(func=ast.Attribute(attr=name), args=[first, *_]):
            return name in METHODS or (name in METHODS_THAT_TAKE_A_NAME and is_text(first))
    return False


def offending_lines(source):
    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if names_the_kernel(node)})


@pytest.mark.parametrize(
    "line",
    [
        "from tilewright._kernel.memory import LOG_LINES",
        "from tilewright import _kernel",
        "program.sizes['SEATS']",
        "map(program.offset, names)",
        "reader.at(array, tile)",
        "machine.read(f'counter_{name}', 0, 1)",
        "match.call('is_legal', 0)",
    ],
)
def test_the_scan_finds(line):
    assert offending_lines(line) == [1]


def test_no_other_part_of_the_engine_names_the_kernel():
    files = [file for file in ENGINE.rglob("*.py") if file.relative_to(ENGINE).parts[0] not in MAY_KNOW_THE_KERNEL]
    assert len(files) > 100
    found = {str(file.relative_to(ENGINE)): offending_lines(file.read_text(encoding="utf-8")) for file in files}
    assert {file: lines for file, lines in found.items() if lines} == {}
