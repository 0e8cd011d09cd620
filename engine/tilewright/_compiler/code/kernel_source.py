"""Reads a module of the kernel as integer code, and refuses whatever lies outside the kernel's subset of Python."""

from __future__ import annotations

import ast
import functools
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from types import FunctionType, ModuleType

from tilewright._common.threads import lock_for
from tilewright._compiler.code.shorthand import ZERO, conjunction
from tilewright._kernel.memory import Array
from tilewright._kernel.sizes import Size
from tilewright._program import code
from tilewright._program.code import Body, Function, Statement, Value

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "-",
    ast.Invert: "~",
}


class KernelError(Exception):
    """The kernel or its table of primitives has a mistake. Only a developer of tilewright can meet this."""


@functools.cache
def read_functions(module: ModuleType) -> list[Function]:
    file = module.__file__ or ""
    return functions_in(Path(file).read_text(encoding="utf-8"), file, vars(module))


def functions_in(source: str, file: str, names: Mapping[str, object]) -> list[Function]:
    """Return the functions in a source text. `names` has the constants, sizes, arrays and functions that it may use."""
    # Some releases of Python 3.11 and 3.12 raise SystemError if two threads are within `ast.parse` at once.
    with lock_for(ast):
        lines = ast.parse(source).body
    return [_FunctionReader(file, names).function(line) for line in lines if isinstance(line, ast.FunctionDef)]


class _FunctionReader:
    def __init__(self, file: str, names: Mapping[str, object]) -> None:
        self.file = file
        self.names = names
        self.variables: set[str] = set()  # the parameters, and what has been assigned so far

    def error(self, node: ast.stmt | ast.expr, message: str) -> KernelError:
        return KernelError(f"{self.file}:{node.lineno}: {message}")

    def outside_subset(self, node: ast.stmt | ast.expr) -> KernelError:
        text = ast.unparse(node).splitlines()[0]
        return self.error(node, f"`{text}` is outside the subset of Python that `_kernel/__init__.py` describes.")

    def function(self, function: ast.FunctionDef) -> Function:
        parameters = [arg.arg for arg in function.args.args]
        self.variables.update(parameters)
        lines = function.body[1:] if ast.get_docstring(function) else function.body
        return Function(function.name, tuple(map(code.Var, parameters)), self.body(lines))

    def body(self, lines: list[ast.stmt]) -> Body:
        return tuple(map(self.statement, lines))

    def statement(self, line: ast.stmt) -> Statement:
        match line:
            case ast.Assign(targets=[target]):
                return code.Assign(self.target(target), self.value(line.value))
            case ast.AugAssign():
                return code.Assign(self.target(line.target), self.value(line.value), self.operator(line.op, line))
            case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
                return code.Yield(self.value(value))
            case ast.Expr():
                return code.Do(self.value(line.value))
            case ast.Return():
                return code.Return(self.value(line.value) if line.value else ZERO)
            case ast.Raise(exc=ast.Call(func=ast.Name(id="Fault"), args=[fault, location])):
                return code.Raise(self.value(fault), self.value(location))
            case ast.If():
                return code.If(((self.value(line.test), self.body(line.body)),), self.body(line.orelse))
            case ast.While(orelse=[]):
                return code.While(self.value(line.test), self.body(line.body))
            case ast.For(target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id="range"), args=limits), orelse=[]):
                if len(limits) > 2:
                    raise self.error(line, "A range has no step here. Use `while`.")
                self.variables.add(name)
                start, stop = map(self.value, limits) if len(limits) > 1 else (ZERO, self.value(limits[0]))
                return code.ForRange(code.Var(name), start, stop, self.body(line.body))
            case ast.Break() | ast.Continue():
                return code.Jump("break" if isinstance(line, ast.Break) else "continue")
        raise self.outside_subset(line)

    def target(self, node: ast.expr) -> code.Var | code.Element:
        target = self.value(node)
        if not isinstance(target, code.Var | code.Element):
            raise self.outside_subset(node)
        return target

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() as number):
                return code.Int(int(number))
            case ast.Name():
                return self.name(node)
            case ast.Subscript(value=ast.Name(id=array)):
                if not isinstance(self.names.get(array), Array):
                    raise self.error(node, f"`{array}` is no array of the kernel. Is its import missing?")
                return code.Element(array, self.value(node.slice))
            case ast.Call(func=ast.Name(id=function), keywords=[]):
                self.check_call(function, node)
                return code.Call(function, tuple(map(self.value, node.args)))
            case ast.UnaryOp():
                return code.Unary(self.operator(node.op, node), self.value(node.operand))
            case ast.BinOp():
                return code.Binary(self.operator(node.op, node), self.value(node.left), self.value(node.right))
            case ast.BoolOp():
                return code.Logic(self.operator(node.op, node), tuple(map(self.value, node.values)))
            case ast.IfExp():
                return code.Select(self.value(node.test), self.value(node.body), self.value(node.orelse))
            case ast.Compare() if not any(isinstance(middle, ast.Call) for middle in node.comparators[:-1]):
                sides = pairwise(map(self.value, [node.left, *node.comparators]))
                signs = (self.operator(sign, node) for sign in node.ops)
                return conjunction(code.Binary(sign, *pair) for sign, pair in zip(signs, sides, strict=True))
        raise self.outside_subset(node)

    def operator(self, operator: ast.AST, within: ast.stmt | ast.expr) -> str:
        if type(operator) not in _OPERATORS:
            raise self.outside_subset(within)
        return _OPERATORS[type(operator)]

    def name(self, node: ast.Name) -> Value:
        if isinstance(node.ctx, ast.Store):
            self.variables.add(node.id)
        if node.id in self.variables:
            return code.Var(node.id)
        match self.names.get(node.id):
            case Size(names=[name]) if name == node.id:
                return code.Size(name)
            case int() as number if not isinstance(number, Size):
                return code.Int(number)
        raise self.error(node, f"`{node.id}` is no variable, constant or size. Is its import missing?")

    def check_call(self, name: str, call: ast.Call) -> None:
        function = self.names.get(name)
        if not isinstance(function, FunctionType):
            raise self.error(call, f"`{name}` is no function of the kernel. Python's own cannot be used here.")
        if len(call.args) != (count := function.__code__.co_argcount):
            parameters = ", ".join(function.__code__.co_varnames[:count])
            raise self.error(call, f"The call does not fit `{name}({parameters})`.")
