"""docs/api.md lists every public name, and its signatures are those of the code."""

import ast
import inspect
import re
import subprocess
import sys
import typing

import pytest
import tilewright
from manual import DOCS, blocks, table_rows, text_of
from support import ROOT
from tilewright._plugins import Hooks

PAGE = text_of(DOCS / "api.md")
SECTIONS = dict(re.findall(r"^### ([^\n]*)\n(.*?)(?=^##|\Z)", PAGE, re.M | re.S))
DATA_ROWS = {row[0].strip("`"): row for row in table_rows(PAGE.split("\n## Data\n")[1].split("\n## ")[0])[2:]}
PUBLIC = {name: getattr(tilewright, name) for name in tilewright.__all__}


def adapter_functions():
    modules = {name: getattr(tilewright.adapters, name) for name in tilewright.adapters.__all__}
    return {f"{prefix}.{name}": getattr(module, name) for prefix, module in modules.items() for name in module.__all__}


def written_signature(function):
    """Gives a function's parameters and defaults as the page writes them, without `self` and without their types."""
    parameters = inspect.signature(function).parameters.values()
    plain = [parameter.replace(annotation=parameter.empty) for parameter in parameters if parameter.name != "self"]
    return f"{function.__name__}{inspect.Signature(plain)}"


def parsed(signature):
    return ast.unparse(ast.parse(f"def {signature}: ..."))


def members_in(section):
    """Gives the first cell of each row of a section's table, by the member's name."""
    cells = [row[0].strip("`").replace("\\|", "|") for row in table_rows(section)[2:]]
    return {re.match(r"\w+", cell)[0]: cell for cell in cells}


def check_function(documented, function):
    assert parsed(documented) == parsed(f"{written_signature(function)} -> {function.__annotations__['return']}")


def check_section_of_function(name, function):
    check_function(re.search(r"```pyi\ndef (.*?)\n```", SECTIONS[name], re.S)[1], function)


def test_the_page_has_the_public_names_and_no_others():
    assert {*SECTIONS, *DATA_ROWS} == {*PUBLIC, *adapter_functions()}


@pytest.mark.parametrize("name", [name for name, thing in PUBLIC.items() if inspect.isfunction(thing)])
def test_a_function_has_its_signature(name):
    check_section_of_function(name, PUBLIC[name])


def test_the_adapters_have_their_signatures():
    for name, function in adapter_functions().items():
        check_section_of_function(name, function)


@pytest.mark.parametrize("name", [name for name in SECTIONS if inspect.isclass(PUBLIC.get(name))])
def test_a_class_has_its_members(name):
    owner, documented = PUBLIC[name], members_in(SECTIONS[name])
    inherited = {member for base in owner.__mro__ if base.__module__ == "builtins" for member in dir(base)}
    public = {member for member in dir(owner) if not member.startswith("_")} - inherited
    assert public <= documented.keys()
    for member, text in documented.items():
        found = getattr(owner, member, None)
        if inspect.isfunction(found):
            check_function(text, found)
        elif isinstance(found, property):
            assert text == f"{member}: {found.fget.__annotations__['return']}"
        else:
            assert text == f"{member}: {(owner.__init__.__annotations__ | owner.__annotations__)[member]}"


@pytest.mark.parametrize("name", [name for name in DATA_ROWS if typing.is_typeddict(PUBLIC.get(name))])
def test_the_keys_of_a_typed_dict_are_in_its_row_or_on_the_page_that_this_links_to(name):
    page = text_of(DOCS / re.search(r"\]\(([^#)]+)", DATA_ROWS[name][-1])[1]) + DATA_ROWS[name][1]
    assert [key for key in PUBLIC[name].__annotations__ if not re.search(f'[`"]{key}[`"]', page)] == []


def typed_dicts_in(hint, found):
    """Adds each TypedDict that a hint mentions, at any depth, to the set `found`."""
    if not typing.is_typeddict(hint):
        for argument in typing.get_args(hint):
            typed_dicts_in(argument, found)
    elif hint not in found:
        found.add(hint)
        for field in typing.get_type_hints(hint, localns=PUBLIC).values():
            typed_dicts_in(field, found)


def test_every_typed_dict_within_a_public_one_is_public():
    found = set()
    for name in DATA_ROWS:
        typed_dicts_in(PUBLIC[name], found)
    assert found == set(filter(typing.is_typeddict, PUBLIC.values()))


def test_every_type_that_is_returned_is_public():
    returned = " ".join(re.findall(r"-> ([^`\n]*)", PAGE.split("\n## Adapters\n")[0]))
    assert set(re.findall(r"\b[A-Z]\w+", returned)) - PUBLIC.keys() == {"None"}


@pytest.mark.slow
def test_the_typed_program_of_the_manual_passes_mypy(tmp_path):
    (tmp_path / "program.py").write_text(blocks(DOCS / "data.md", "python")[0].code, "utf-8")
    words = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", tmp_path / "program.py"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_hooks_have_their_signatures():
    hooks = [written_signature(hook) for name, hook in vars(Hooks).items() if name.startswith("tilewright_")]
    assert sorted(members_in(SECTIONS["hookimpl"]).values()) == sorted(hooks)
