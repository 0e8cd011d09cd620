"""Integer code means the same when it is read, printed and simplified."""

import operator
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tilewright._compiler.code import kernel
from tilewright._compiler.code.kernel_source import KernelError, functions_in
from tilewright._compiler.code_passes.simplifying import Simplifier
from tilewright._kernel import arithmetic, memory
from tilewright._program import code
from tilewright._program.code_text import as_python

X, ARRAY = code.Var("x"), [3, -1, 0, 7]
BINARY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">=": operator.ge,
}
UNARY = {"-": operator.neg, "~": lambda number: -number - 1, "not": operator.not_}


def binary(sign, left, right):
    """It never divides by zero, or shifts far."""
    if sign in ("//", "%", "<<", ">>"):
        right = code.Binary("&", right, code.Int(3)) + 1
    return code.Binary(sign, left, right)


values = st.recursive(
    st.builds(code.Int, st.integers(-2, 3)) | st.just(X),
    lambda inner: st.one_of(
        st.builds(binary, st.sampled_from(list(BINARY)), inner, inner),
        st.builds(code.Unary, st.sampled_from(list(UNARY)), inner.map(lambda value: value + 0) | inner),
        st.builds(code.Logic, st.sampled_from(["and", "or"]), st.tuples(inner, inner)),
        st.builds(code.Select, inner, inner, inner),
        inner.map(lambda index: code.Element("array", code.Binary("&", index, code.Int(3)))),
    ),
    max_leaves=12,
)


def worth(value, x):
    match value:
        case code.Int() | code.Var():
            return x if value == X else value.value
        case code.Element():
            return ARRAY[worth(value.index, x)]
        case code.Binary():
            return BINARY[value.operator](worth(value.left, x), worth(value.right, x))
        case code.Unary():
            return UNARY[value.operator](worth(value.operand, x))
        case code.Logic():
            first, second = (worth(operand, x) for operand in value.operands)
            return (first and second) if value.operator == "and" else (first or second)
    return worth(value.then if worth(value.condition, x) else value.otherwise, x)


def read(source, names=None):
    (function,) = functions_in(source, "file.py", names or {"array": memory.table()})
    return function


@pytest.mark.filterwarnings("ignore:Bitwise inversion")
@given(values, st.integers(-3, 3))
def test_a_value_is_worth_the_same_in_every_form(value, x):
    function = code.Function("f", (X,), (code.Return(value),))
    for form in (function, Simplifier({}).function(function), read(as_python([function]))):
        scope = {"state": [9, 9, *ARRAY]}
        exec(as_python([form], {"array": 2}), scope)
        assert scope["f"](x) == worth(value, x)


def test_the_whole_kernel_survives_pickling_and_printing():
    for purpose in ("search", "count"):
        names = {name: value for module in kernel._modules(purpose) for name, value in vars(module).items()}
        for function in kernel.kernel_functions(purpose).values():
            text = as_python([function])
            assert pickle.loads(pickle.dumps(function)) == function
            assert as_python([read(text, names)]) == text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return [1]", "outside the subset"),
        ("count: int = 0", "outside the subset"),
        ("for x in a: pass", "outside the subset"),
        ("return a in a", "outside the subset"),
        ("return a < present(a, a) < a", "outside the subset"),
        ("for x in range(0, a, 2): a = x", "has no step"),
        ("return min(a, 1)", "`min` is no function of the kernel"),
        ("return present(a)", r"does not fit `present\(thing, location\)`"),
        ("return present(a, location)", "`location` is no variable"),
        ("return SIDES", "Is its import missing"),
        ("return tile_cell[a]", "`tile_cell` is no array"),
    ],
)
def test_a_slip_in_the_kernel_is_refused_at_its_line(line, message):
    with pytest.raises(KernelError, match=f"^file.py:2: .*{message}"):
        read(f"def f(a):\n    {line}", {"present": arithmetic.present})
