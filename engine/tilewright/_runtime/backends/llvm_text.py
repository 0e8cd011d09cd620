"""Translates the kernel's subset of Python to LLVM's text form.

Values are 64 bits wide and arrays 32. A write's index is checked; a read's is masked, which keeps it within
the buffer at no cost in branches. A function that fails puts the fault after the
end of the work arrays and returns FAILED, which each caller passes on.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from tilewright._common.threads import parse_python
from tilewright._kernel.memory import OUT_OF_BOUNDS
from tilewright._program import Program, index_mask

FAILED = -(2**63)
# After the work arrays: a fault and its site, then the addresses of the functions that lead back to Python.
HOST_AT, EXTRA_WORDS = 2, 6
CALLBACKS = {"call_host": HOST_AT, "heed_signals": HOST_AT + 2}
_BUFFERS = "ptr noalias %state, ptr noalias %table, ptr noalias %work"
_PASS_BUFFERS = "ptr %state, ptr %table, ptr %work"
# A rare call that saves the registers itself and touches no buffer, so that the code around it stays fast.
_ASIDE = f"""define internal preserve_mostcc i1 @aside(ptr %callback)
cold noinline nounwind memory(inaccessiblemem: readwrite) {{
%answer = call i64 %callback()
%failed = icmp eq i64 %answer, {FAILED}
ret i1 %failed
}}"""
_OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "slt",
    ast.LtE: "sle",
    ast.Gt: "sgt",
    ast.GtE: "sge",
}


def translate(program: Program, entries: Iterable[str]) -> str:
    functions = {
        node.name: node for node in parse_python(program.code.source).body if isinstance(node, ast.FunctionDef)
    }
    public = set(entries)
    # A plugin's function looks at the buffers from outside, so they are then not this code's alone.
    buffers = _PASS_BUFFERS if program.functions else _BUFFERS
    lines = ["declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)", '!0 = !{!"branch_weights", i32 1, i32 100000}']
    lines.append(_ASIDE)
    translated: dict[str, _Function] = {}

    def can_fail(name: str) -> bool:
        if name in functions and name not in translated:
            translated[name] = _Function(program, can_fail)
            lines.extend(translated[name].translate(functions[name], name in public, buffers))
        return name not in translated or translated[name].can_fail

    for name in functions:
        can_fail(name)
    return "\n".join(lines)


class _Function:
    def __init__(self, program: Program, callee_can_fail: Callable[[str], bool]) -> None:
        self.program = program
        self.callee_can_fail = callee_can_fail
        self.can_fail = False
        self.lines: list[str] = []
        self.names = 0
        self.label = "body"
        self.loops: list[tuple[str, str]] = []  # where `continue` and `break` go
        self.locals: dict[str, None] = {}

    def translate(self, function: ast.FunctionDef, public: bool, buffers: str) -> list[str]:
        parameters = [argument.arg for argument in function.args.args]
        for name in parameters:
            self.emit(f"store i64 %in.{name}, ptr {self.local(name)}")
        self.statements(function.body)
        self.emit("ret i64 0")
        self.start("overrun")
        self.fail(str(OUT_OF_BOUNDS), "0")
        self.emit("ret i64 0")
        signature = ", ".join([buffers, *(f"i64 %in.{name}" for name in parameters)])
        head = [f"define {'' if public else 'internal '}i64 @tw_{function.name}({signature}) nounwind {{", "entry:"]
        for name in self.locals:
            head += [f"%var.{name} = alloca i64", f"store i64 0, ptr %var.{name}"]
        return [*head, "br label %body", "body:", *self.lines, "failed:", f"ret i64 {FAILED}", "}"]

    def emit(self, line: str) -> None:
        self.lines.append(line)

    def fresh(self) -> str:
        self.names += 1
        return f"n{self.names}"

    def result(self, instruction: str) -> str:
        name = f"%{self.fresh()}"
        self.emit(f"{name} = {instruction}")
        return name

    def local(self, name: str) -> str:
        self.locals[name] = None
        return f"%var.{name}"

    def start(self, label: str) -> None:
        self.emit(f"{label}:")
        self.label = label

    def jump(self, target: str, then_start: str = "") -> None:
        self.emit(f"br label %{target}")
        self.start(then_start or self.fresh())

    def leave_if(self, flag: str, target: str) -> None:
        self.can_fail, onward = True, self.fresh()
        self.emit(f"br i1 {flag}, label %{target}, label %{onward}, !prof !0")
        self.start(onward)

    def fail(self, fault: str, site: str) -> None:
        for index, value in enumerate((fault, site), self.program.work_size):
            self.store(self.result(f"getelementptr i32, ptr %work, i64 {index}"), value)
        self.jump("failed")

    # Statements

    def statements(self, body: list[ast.stmt]) -> None:
        for line in body:
            self.statement(line)

    def statement(self, line: ast.stmt) -> None:
        match line:
            case ast.Assign([target], value):
                computed = self.value(value)
                self.store(self.address(target), computed)
            case ast.AugAssign(target, operator, value):
                address = self.address(target)
                self.store(address, self.operate(operator, self.load(address), self.value(value)))
            case ast.Expr(value):
                self.value(value)
            case ast.Return(returned):
                self.emit(f"ret i64 {self.value(returned) if returned else 0}")
                self.start(self.fresh())
            case ast.Raise(ast.Call(args=[fault, site])):
                self.can_fail = True
                self.fail(self.value(fault), self.value(site))
            case ast.If(test, body, orelse):
                then, otherwise, done = self.fresh(), self.fresh(), self.fresh()
                self.branch(test, then, otherwise)
                self.start(then)
                self.statements(body)
                self.jump(done, otherwise)
                self.statements(orelse)
                self.jump(done, done)
            case ast.While(test, body):
                top, inside, done = self.fresh(), self.fresh(), self.fresh()
                self.jump(top, top)
                self.branch(test, inside, done)
                self.start(inside)
                self.loop_body(body, top, done)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), limits), body):
                self.count_up(name, limits, body)
            case ast.Continue() | ast.Break():
                self.jump(self.loops[-1][isinstance(line, ast.Break)])
            case ast.Pass():
                pass
            case _:
                raise AssertionError(f"outside the kernel's subset: {ast.unparse(line)}")

    def loop_body(self, body: list[ast.stmt], top: str, done: str) -> None:
        self.loops.append((top, done))
        self.statements(body)
        self.loops.pop()
        self.jump(top, done)

    def count_up(self, name: str, limits: list[ast.expr], body: list[ast.stmt]) -> None:
        first, stop = ["0", *map(self.value, limits)][-2:]
        counter, top, inside, done = self.local(self.fresh()), self.fresh(), self.fresh(), self.fresh()
        self.store(counter, first)
        self.jump(top, top)
        index = self.load(counter)
        self.emit(f"br i1 {self.result(f'icmp slt i64 {index}, {stop}')}, label %{inside}, label %{done}")
        self.start(inside)
        self.store(self.local(name), index)
        self.store(counter, self.result(f"add nsw i64 {index}, 1"))
        self.loop_body(body, top, done)

    # Memory

    def address(self, target: ast.expr, writing: bool = True) -> str:
        match target:
            case ast.Name(name):
                return self.local(name)
            case ast.Subscript(ast.Name(name), position):
                buffer, offset, length = self.program.arrays[name]
                index = self.value(position)
                if not writing:
                    index = self.result(f"and i64 {index}, {index_mask(length)}")
                elif not (index.isdigit() and int(index) < length):
                    self.leave_if(self.result(f"icmp uge i64 {index}, {length}"), "overrun")
                start = self.result(f"getelementptr inbounds i32, ptr %{buffer}, i64 {offset}")
                return self.result(f"getelementptr inbounds i32, ptr {start}, i64 {index}")
        raise AssertionError(f"outside the kernel's subset: {ast.unparse(target)}")

    def load(self, address: str) -> str:
        if address.startswith("%var."):
            return self.result(f"load i64, ptr {address}")
        return self.result(f"sext i32 {self.result(f'load i32, ptr {address}')} to i64")

    def store(self, address: str, value: str) -> None:
        if address.startswith("%var."):
            self.emit(f"store i64 {value}, ptr {address}")
        else:
            self.emit(f"store i32 {self.result(f'trunc i64 {value} to i32')}, ptr {address}")

    def copy_state(self, copy: str, saving: bool) -> str:
        size = len(self.program.initial_state)
        _, offset, length = self.program.arrays["saved_states"]
        self.leave_if(self.result(f"icmp uge i64 {copy}, {length // size}"), "overrun")
        start = self.result(f"add i64 {offset}, {self.result(f'mul i64 {copy}, {size}')}")
        saved = self.result(f"getelementptr inbounds i32, ptr %work, i64 {start}")
        target, source = (saved, "%state") if saving else ("%state", saved)
        self.emit(f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 {4 * size}, i1 false)")
        return "0"

    # Expressions

    def value(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(int(number)):
                return str(int(number))
            case ast.Name() | ast.Subscript():
                return self.load(self.address(node, writing=False))
            case ast.BinOp(left, operator, right):
                return self.operate(operator, self.value(left), self.value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return self.result(f"sub i64 0, {self.value(operand)}")
            case ast.UnaryOp(ast.Invert(), operand):
                return self.result(f"xor i64 -1, {self.value(operand)}")
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return self.either(node, ast.Constant(1), ast.Constant(0))
            case ast.NamedExpr(target, value):
                computed = self.value(value)
                self.store(self.address(target), computed)
                return computed
            case ast.IfExp(test, body, orelse):
                return self.either(test, body, orelse)
            case ast.BoolOp(operator, values):
                return self.first_decisive(values, isinstance(operator, ast.And))
            case ast.Call(ast.Name("save_state" | "restore_state" as name), [copy]):
                return self.copy_state(self.value(copy), name == "save_state")
            case ast.Call(ast.Name("heed_signals")):
                callee = self.callback("heed_signals")
                self.leave_if(self.result(f"call preserve_mostcc i1 @aside(ptr {callee})"), "failed")
                return "0"
            case ast.Call(ast.Name(name), args):
                arguments = [f"i64 {self.value(arg)}" for arg in args]
                if name in CALLBACKS:
                    callee = self.callback(name)
                else:
                    callee, arguments = f"@tw_{name}", [_PASS_BUFFERS, *arguments]
                returned = self.result(f"call i64 {callee}({', '.join(arguments)})")
                if self.callee_can_fail(name):
                    self.leave_if(self.result(f"icmp eq i64 {returned}, {FAILED}"), "failed")
                return returned
        raise AssertionError(f"outside the kernel's subset: {ast.unparse(node)}")

    def callback(self, name: str) -> str:
        slot = self.result(f"getelementptr i32, ptr %work, i64 {self.program.work_size + CALLBACKS[name]}")
        return self.result(f"load ptr, ptr {slot}, align 4")

    def operate(self, operator: ast.operator, left: str, right: str) -> str:
        if type(operator) in _OPERATORS:
            return self.result(f"{_OPERATORS[type(operator)]} i64 {left}, {right}")
        # Python rounds down where LLVM rounds toward zero.
        if not right.isdigit() or right == "0":
            self.leave_if(self.result(f"icmp eq i64 {right}, 0"), "overrun")
        rest = self.result(f"srem i64 {left}, {right}")
        signs_differ = self.result(f"icmp slt i64 {self.result(f'xor i64 {rest}, {right}')}, 0")
        is_off = self.result(f"and i1 {signs_differ}, {self.result(f'icmp ne i64 {rest}, 0')}")
        if isinstance(operator, ast.Mod):
            return self.result(f"add i64 {rest}, {self.result(f'select i1 {is_off}, i64 {right}, i64 0')}")
        assert isinstance(operator, ast.FloorDiv)
        quotient = self.result(f"sdiv i64 {left}, {right}")
        return self.result(f"sub i64 {quotient}, {self.result(f'zext i1 {is_off} to i64')}")

    def either(self, test: ast.expr, body: ast.expr, orelse: ast.expr) -> str:
        then, otherwise, done = self.fresh(), self.fresh(), self.fresh()
        self.branch(test, then, otherwise)
        self.start(then)
        first = f"[{self.value(body)}, %{self.label}]"
        self.jump(done, otherwise)
        second = f"[{self.value(orelse)}, %{self.label}]"
        self.jump(done, done)
        return self.result(f"phi i64 {first}, {second}")

    def first_decisive(self, values: list[ast.expr], is_and: bool) -> str:
        done, sources = self.fresh(), []
        for node in values:
            value, onward = self.value(node), self.fresh()
            sources.append(f"[{value}, %{self.label}]")
            if node is values[-1]:
                self.jump(done, done)
            else:
                decides = self.result(f"icmp {'eq' if is_and else 'ne'} i64 {value}, 0")
                self.emit(f"br i1 {decides}, label %{done}, label %{onward}")
                self.start(onward)
        return self.result(f"phi i64 {', '.join(sources)}")

    def branch(self, test: ast.expr, then: str, otherwise: str) -> None:
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, otherwise, then)
            case ast.BoolOp(operator, [*firsts, last]):
                for part in firsts:
                    onward = self.fresh()
                    self.branch(part, *((onward, otherwise) if isinstance(operator, ast.And) else (then, onward)))
                    self.start(onward)
                self.branch(last, then, otherwise)
            case ast.Compare(first, operators, others):
                left = self.value(first)
                for index, (comparison, other) in enumerate(zip(operators, others, strict=True), 1):
                    right, onward = self.value(other), then if index == len(others) else self.fresh()
                    holds = self.result(f"icmp {_COMPARISONS[type(comparison)]} i64 {left}, {right}")
                    self.emit(f"br i1 {holds}, label %{onward}, label %{otherwise}")
                    if index < len(others):
                        self.start(onward)
                    left = right
            case _:
                holds = self.result(f"icmp ne i64 {self.value(test)}, 0")
                self.emit(f"br i1 {holds}, label %{then}, label %{otherwise}")
