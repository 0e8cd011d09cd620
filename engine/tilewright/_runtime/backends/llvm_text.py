"""Translates integer code to LLVM's text form.

Values are 64 bits wide and arrays 32. A write's index is checked; a read's is masked, which keeps it within
the buffer at no cost in branches. A function that fails puts the fault after the
end of the work arrays and returns FAILED, which each caller passes on.
"""

from __future__ import annotations

from typing import NamedTuple

from tilewright._kernel.memory import OUT_OF_BOUNDS
from tilewright._program import Program, code, index_mask
from tilewright._program.code import Body, Function, Statement, Value
from tilewright._runtime.backends.native_calls import CALLBACKS, FAILED

_BUFFERS = "ptr noalias %state, ptr noalias %table, ptr noalias %work"
_PASS_BUFFERS = "ptr %state, ptr %table, ptr %work"
# A rare call that saves the registers itself and touches no buffer, so that the code around it stays fast.
_ASIDE = f"""define internal preserve_mostcc i1 @aside(ptr %callback)
cold noinline nounwind memory(inaccessiblemem: readwrite) {{
%answer = call i64 %callback()
%failed = icmp eq i64 %answer, {FAILED}
ret i1 %failed
}}"""
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "ashr"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}


def translate(program: Program) -> str:
    # A plugin's function looks at the buffers from outside, so they are then not this code's alone.
    buffers = _PASS_BUFFERS if program.functions else _BUFFERS
    lines = ["declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)", '!0 = !{!"branch_weights", i32 1, i32 100000}']
    lines.append(_ASIDE)
    never_failing: set[str] = set()
    for function in program.code.functions():
        translator = _FunctionTranslator(program, never_failing)
        lines += translator.translate(function, function.name in program.code.entries, buffers)
        if not translator.can_fail:
            never_failing.add(function.name)
    return "\n".join(lines)


class _Address(NamedTuple):
    pointer: str
    is_variable: bool  # A variable is 64 bits wide, and an element of an array 32.


class _FunctionTranslator:
    def __init__(self, program: Program, never_failing: set[str]) -> None:
        self.program = program
        self.never_failing = never_failing  # the functions whose result needs no check
        self.can_fail = False
        self.lines: list[str] = []
        self.names = 0
        self.label = "body"
        self.loops: list[dict[str, str]] = []  # the labels that `continue` and `break` lead to
        self.locals: dict[str, None] = {}

    def translate(self, function: Function, public: bool, buffers: str) -> list[str]:
        parameters = list(map(str, function.parameters))
        for name in parameters:
            self.emit(f"store i64 %in.{name}, ptr {self.local(name).pointer}")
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

    def local(self, name: str) -> _Address:
        self.locals[name] = None
        return _Address(f"%var.{name}", is_variable=True)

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

    def fail(self, fault: str, location: str) -> None:
        for index, value in enumerate((fault, location), self.program.work_size):
            self.store(_Address(self.result(f"getelementptr i32, ptr %work, i64 {index}"), is_variable=False), value)
        self.jump("failed")

    # Statements

    def statements(self, body: Body) -> None:
        for line in body:
            self.statement(line)

    def statement(self, line: Statement) -> None:
        match line:
            case code.Assign(operator=""):
                computed = self.value(line.value)
                self.store(self.address(line.target), computed)
            case code.Assign():
                address = self.address(line.target)
                self.store(address, self.operate(line.operator, self.load(address), line.value))
            case code.Do():
                self.value(line.value)
            case code.Return():
                self.emit(f"ret i64 {self.value(line.value)}")
                self.start(self.fresh())
            case code.Raise():
                self.can_fail = True
                self.fail(self.value(line.fault), self.value(line.location))
            case code.If():
                done = self.fresh()
                for condition, body in line.branches:
                    then, otherwise = self.fresh(), self.fresh()
                    self.branch(condition, then, otherwise)
                    self.start(then)
                    self.statements(body)
                    self.jump(done, otherwise)
                self.statements(line.otherwise)
                self.jump(done, done)
            case code.While():
                top, inside, done = self.fresh(), self.fresh(), self.fresh()
                self.jump(top, top)
                self.branch(line.condition, inside, done)
                self.start(inside)
                self.loop_body(line.body, top, done)
            case code.ForRange():
                self.count_up(line)
            case code.Jump():
                self.jump(self.loops[-1][line.keyword])
            case _:
                raise AssertionError(line)

    def loop_body(self, body: Body, top: str, done: str) -> None:
        self.loops.append({"continue": top, "break": done})
        self.statements(body)
        self.loops.pop()
        self.jump(top, done)

    def count_up(self, loop: code.ForRange) -> None:
        first, stop = self.value(loop.start), self.value(loop.stop)
        counter, top, inside, done = self.local(self.fresh()), self.fresh(), self.fresh(), self.fresh()
        self.store(counter, first)
        self.jump(top, top)
        index = self.load(counter)
        self.emit(f"br i1 {self.result(f'icmp slt i64 {index}, {stop}')}, label %{inside}, label %{done}")
        self.start(inside)
        self.store(self.address(loop.variable), index)
        self.store(counter, self.result(f"add nsw i64 {index}, 1"))
        self.loop_body(loop.body, top, done)

    # Memory

    def address(self, target: code.Var | code.Element, writing: bool = True) -> _Address:
        if isinstance(target, code.Var):
            return self.local(str(target))
        buffer, offset, length = self.program.arrays[target.array]
        index = self.value(target.index)
        if not writing:
            index = self.result(f"and i64 {index}, {index_mask(length)}")
        elif not (isinstance(target.index, code.Int) and 0 <= target.index.value < length):
            self.leave_if(self.result(f"icmp uge i64 {index}, {length}"), "overrun")
        start = self.result(f"getelementptr inbounds i32, ptr %{buffer}, i64 {offset}")
        return _Address(self.result(f"getelementptr inbounds i32, ptr {start}, i64 {index}"), is_variable=False)

    def load(self, address: _Address) -> str:
        if address.is_variable:
            return self.result(f"load i64, ptr {address.pointer}")
        return self.result(f"sext i32 {self.result(f'load i32, ptr {address.pointer}')} to i64")

    def store(self, address: _Address, value: str) -> None:
        if address.is_variable:
            self.emit(f"store i64 {value}, ptr {address.pointer}")
        else:
            self.emit(f"store i32 {self.result(f'trunc i64 {value} to i32')}, ptr {address.pointer}")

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

    def value(self, node: Value) -> str:
        match node:
            case code.Int():
                return str(node.value)
            case code.Var() | code.Element():
                return self.load(self.address(node, writing=False))
            case code.Binary() if node.operator not in _COMPARISONS:
                return self.operate(node.operator, self.value(node.left), node.right)
            case code.Unary(operator="-"):
                return self.result(f"sub i64 0, {self.value(node.operand)}")
            case code.Unary(operator="~"):
                return self.result(f"xor i64 -1, {self.value(node.operand)}")
            case code.Unary() | code.Binary():
                return self.either(node, code.Int(1), code.Int(0))
            case code.Bind():
                computed = self.value(node.value)
                self.store(self.address(node.variable), computed)
                return computed
            case code.Select():
                return self.either(node.condition, node.then, node.otherwise)
            case code.Logic():
                return self.first_decisive(node)
            case code.Call():
                return self.call(node.function, list(map(self.value, node.args)))
        raise AssertionError(node)

    def call(self, name: str, args: list[str]) -> str:
        if name in ("save_state", "restore_state"):
            return self.copy_state(args[0], saving=name == "save_state")
        if name == "heed_signals":
            self.leave_if(self.result(f"call preserve_mostcc i1 @aside(ptr {self.callback(name)})"), "failed")
            return "0"
        callee, buffers = (self.callback(name), []) if name in CALLBACKS else (f"@tw_{name}", [_PASS_BUFFERS])
        returned = self.result(f"call i64 {callee}({', '.join([*buffers, *(f'i64 {arg}' for arg in args)])})")
        if name not in self.never_failing:
            self.leave_if(self.result(f"icmp eq i64 {returned}, {FAILED}"), "failed")
        return returned

    def callback(self, name: str) -> str:
        slot = self.result(f"getelementptr i32, ptr %work, i64 {self.program.work_size + CALLBACKS[name]}")
        return self.result(f"load ptr, ptr {slot}, align 4")

    def operate(self, operator: str, left: str, operand: Value) -> str:
        right = self.value(operand)
        if operator in _ARITHMETIC:
            return self.result(f"{_ARITHMETIC[operator]} i64 {left}, {right}")
        # Python rounds down where LLVM rounds toward zero.
        if not (isinstance(operand, code.Int) and operand.value > 0):
            self.leave_if(self.result(f"icmp eq i64 {right}, 0"), "overrun")
        rest = self.result(f"srem i64 {left}, {right}")
        signs_differ = self.result(f"icmp slt i64 {self.result(f'xor i64 {rest}, {right}')}, 0")
        is_off = self.result(f"and i1 {signs_differ}, {self.result(f'icmp ne i64 {rest}, 0')}")
        if operator == "%":
            return self.result(f"add i64 {rest}, {self.result(f'select i1 {is_off}, i64 {right}, i64 0')}")
        assert operator == "//"
        quotient = self.result(f"sdiv i64 {left}, {right}")
        return self.result(f"sub i64 {quotient}, {self.result(f'zext i1 {is_off} to i64')}")

    def either(self, test: Value, body: Value, orelse: Value) -> str:
        then, otherwise, done = self.fresh(), self.fresh(), self.fresh()
        self.branch(test, then, otherwise)
        self.start(then)
        first = f"[{self.value(body)}, %{self.label}]"
        self.jump(done, otherwise)
        second = f"[{self.value(orelse)}, %{self.label}]"
        self.jump(done, done)
        return self.result(f"phi i64 {first}, {second}")

    def first_decisive(self, logic: code.Logic) -> str:
        done, sources = self.fresh(), []
        for count, operand in enumerate(logic.operands, 1):
            value, onward = self.value(operand), self.fresh()
            sources.append(f"[{value}, %{self.label}]")
            if count == len(logic.operands):
                self.jump(done, done)
            else:
                decides = self.result(f"icmp {'eq' if logic.operator == 'and' else 'ne'} i64 {value}, 0")
                self.emit(f"br i1 {decides}, label %{done}, label %{onward}")
                self.start(onward)
        return self.result(f"phi i64 {', '.join(sources)}")

    def branch(self, test: Value, then: str, otherwise: str) -> None:
        match test:
            case code.Unary(operator="not"):
                self.branch(test.operand, otherwise, then)
            case code.Logic(operands=[*firsts, last]):
                for part in firsts:
                    onward = self.fresh()
                    self.branch(part, *((onward, otherwise) if test.operator == "and" else (then, onward)))
                    self.start(onward)
                self.branch(last, then, otherwise)
            case code.Binary() if test.operator in _COMPARISONS:
                left, right = self.value(test.left), self.value(test.right)
                holds = self.result(f"icmp {_COMPARISONS[test.operator]} i64 {left}, {right}")
                self.emit(f"br i1 {holds}, label %{then}, label %{otherwise}")
            case _:
                holds = self.result(f"icmp ne i64 {self.value(test)}, 0")
                self.emit(f"br i1 {holds}, label %{then}, label %{otherwise}")
