"""The code and the arrays that lowering has produced so far. No text of the rules ever becomes code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import prod

from tilewright._compiler.ir.nodes import Flow, Slot
from tilewright._compiler.lower.meter import MAX_UNPAID, Block, Rounds, doubtful_calls, kernel_work, payment, work_of
from tilewright._errors import Place, mistake
from tilewright._program import Location, Note, Origin, Program, RuleCounter, Variable
from tilewright._program.types import (
    BOARD,
    CELL,
    FEATURE,
    FIGURE,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    ZONE,
    Type,
)

_VARIABLE = re.compile(r"\bv(\d+)\b")
_ATOM = re.compile(r"\w+(\[\w+(\[0\])?\])?")
_MAX_LINES = 50_000
_MAX_FORMULAS = 500_000  # lowered, each as often as it is written out
_MAX_CELLS = {"state": 1_000_000, "work": 16_000_000}
_DEEPEST_LOOPS, _DEEPEST_BLOCKS = 18, 90  # Python compiles no more


def is_atom(code: str) -> bool:
    return _ATOM.fullmatch(code) is not None


def is_pure(function: str) -> bool:
    """Whether a generated function leaves the state alone from start to end."""
    return function[0] == "q" and function[1:].isdigit()


def bracketed(code: str) -> str:
    return code if is_atom(code) else f"({code})"


class Writer:
    """The body of one function."""

    def __init__(self, unit: Unit, place: Place | None = None, allowance: int = MAX_UNPAID) -> None:
        self.unit = unit
        self.place = place
        self.lines: list[str] = []
        self.blocks = [Block(0, allowance)]
        self.has_effects = False

    def __call__(self, *lines: str) -> None:
        self.unit.count_lines(sum(1 + len(line) // 100 for line in lines))
        rounds = prod(max(block.rounds.most, 1) for block in self.blocks if block.rounds)
        for line in lines:
            for name in doubtful_calls(line, self.unit.work, rounds):
                line = re.sub(rf"\b{name}\(", f"{self.unit.paying(name, self.blamed())}(", line)
            self.blocks[-1].unpaid += work_of(line, self.unit.work)
            self.lines.append("    " * len(self.blocks) + line)

    def enter(self, head: str, rounds: Rounds | None = None) -> None:
        assert (rounds is not None) == head.startswith(("for ", "while "))
        self(head + ":")
        self.blocks.append(self.blocks[-1].inner(len(self.lines), rounds))
        if head.startswith("while "):
            self.blocks[-1].unpaid = work_of(self.lines[-1], self.unit.work)
        loops = sum(block.rounds is not None for block in self.blocks)
        if loops > _DEEPEST_LOOPS or len(self.blocks) > _DEEPEST_BLOCKS:
            raise mistake("Lists or conditions are nested too deeply here. Split the rule.", self.unit.latest_place)

    def leave(self) -> None:
        if self.lines[-1].endswith(":"):
            self("pass")
        block, depth = self.blocks[-1], len(self.blocks)
        if not block.must_pay(self.blocks[-2]):
            self.blocks[-2].unpaid += block.unpaid * (block.rounds.most if block.rounds else 1)
        elif block.rounds and block.rounds.count and block.unpaid <= MAX_UNPAID:
            self.pay(f"{bracketed(block.rounds.count)} * {block.unpaid}", block.start - 1, depth - 1)
        else:
            self.pay(block.unpaid, block.start, depth)
        self.blocks.pop()

    def blamed(self) -> Place:
        """The line to name if the fuel runs out here."""
        places = [self.place or self.unit.latest_place, *(block.rounds.place for block in self.blocks if block.rounds)]
        return next(place for place in reversed(places) if place)

    def pay(self, amount: int | str, index: int, depth: int) -> None:
        site = self.unit.site(self.blamed())
        self.lines[index:index] = ["    " * depth + line for line in payment(amount, site)]

    def settled(self) -> int:
        """Finish the function, and return the work that its callers must pay for."""
        (whole,) = self.blocks
        if whole.unpaid > whole.allowance:
            self.pay(whole.unpaid, 0, 1)
            whole.unpaid = 0
        return whole.unpaid

    @contextmanager
    def block(self, head: str, rounds: Rounds | None = None) -> Iterator[None]:
        self.enter(head, rounds)
        yield
        self.leave()

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        if condition:
            self.enter(f"if {condition}")
        yield
        if condition:
            self.leave()

    def variable(self, code: str) -> str:
        name = self.unit.fresh()
        self(f"{name} = {code}")
        return name

    def kept(self, code: str) -> str:
        """The value as it is now, in a form that is cheap to repeat."""
        return code if re.fullmatch(r"\w+", code) else self.variable(code)


class Unit:
    def __init__(self, program: Program, counters: dict[RuleCounter, int], place: Place) -> None:
        self.program = program
        self.traced = program.purpose == "trace"
        self.watched = program.purpose == "watch"
        self.counters = counters
        self.functions: dict[str, str] = {}  # the name of each, by its text
        self.work = kernel_work(program.sizes)  # what a call of each function leaves unpaid
        self.arrays: dict[str, tuple[str, int]] = {}  # buffer and length
        self.parameter_counts: dict[str, int] = {}
        self.array_counts: Counter[str] = Counter()
        self.cells: Counter[str] = Counter()
        self.initial: dict[str, list[int]] = {}
        self.slots: dict[Slot, Variable] = {}
        self.resume_points: dict[Flow, str] = {}
        self.sites: dict[Location, int] = {}
        self.variables = 0
        self.lines = 0
        self.supposes = 0
        self.formulas = 0
        self.latest_place = place

    def fresh(self) -> str:
        self.variables += 1
        return f"v{self.variables}"

    def count_lines(self, count: int) -> None:
        self.lines += count
        if self.lines > _MAX_LINES or self.formulas > _MAX_FORMULAS:
            raise mistake("These rules are too large to compile. Use fewer lists made of lists.", self.latest_place)

    def count_formula(self) -> None:
        self.formulas += 1
        self.count_lines(0)

    def site(self, place: Place, message: str = "", *related: Place) -> int:
        self.latest_place = place
        return self.sites.setdefault(Location(place, message, related), len(self.sites))

    def note(self, note: Note) -> int:
        self.program.notes.append(note)
        return len(self.program.notes) - 1

    def counter(self, kind: str, origin: Origin) -> int:
        return self.counters.setdefault(RuleCounter(kind, origin), len(self.counters) + 1)

    def function(self, parameters: list[str], body: Writer, name: str = "") -> str:
        """Add a function, unless there is one alike, and return its name."""
        names: dict[str, str] = {}
        unpaid = body.settled()
        text = f"({', '.join(parameters)}):\n" + "\n".join(body.lines or ["    pass"])
        text = _VARIABLE.sub(lambda found: names.setdefault(found[0], f"v{len(names)}"), text)
        name = self.functions.setdefault(
            f"{text}\n# {name}", name or f"{'f' if body.has_effects else 'q'}{len(self.functions)}"
        )
        self.work[name], self.parameter_counts[name] = unpaid, len(parameters)
        return name

    def paying(self, name: str, place: Place) -> str:
        """A function that pays for a call of this one, and makes it."""
        if name not in self.parameter_counts:  # the kernel's
            return name
        out, parameters = Writer(self, place, allowance=0), [f"v{n}" for n in range(self.parameter_counts[name])]
        out.has_effects = not is_pure(name)
        out(f"return {name}({', '.join(parameters)})")
        return self.function(parameters, out)

    def outlined(self, write: Callable[[Writer], None]) -> str:
        """The call of a new function, so that loops can stand where only an expression may."""
        known = self.variables
        body = Writer(self)
        write(body)
        used = dict.fromkeys(_VARIABLE.findall("\n".join(body.lines)))
        captured = [f"v{number}" for number in used if int(number) <= known]
        return f"{self.function(captured, body)}({', '.join(captured)})"

    def source(self) -> str:
        return "\n".join(f"def {name}{text}" for text, name in self.functions.items())

    def array(self, buffer: str, length: int) -> str:
        name = f"{buffer}_{self.array_counts[buffer]}"
        self.array_counts[buffer] += 1
        self.reserve(buffer, length)
        self.arrays[name] = (buffer, length)
        return name

    def reserve(self, buffer: str, length: int) -> None:
        self.cells[buffer] += length
        if self.cells[buffer] > _MAX_CELLS[buffer]:
            what, advice = {
                "state": ("A game's state", "Use fewer tiles, or let them and the players have less."),
                "work": ("What these rules keep while they work", "Use fewer lists, or `suppose` less."),
            }[buffer]
            raise mistake(f"{what} would be more than {_MAX_CELLS[buffer]:,} numbers. {advice}", self.latest_place)

    def population(self, kind: Type) -> int:
        """How many things of a type there can be, counting none."""
        sizes = self.program.sizes
        known = {
            PLAYER: sizes["SEATS"],
            TILE: sizes["TILES"],
            SEGMENT: sizes["SEGMENTS"],
            FEATURE: sizes["SEGMENTS"],
            FIGURE: sizes["FIGURE_COUNT"] + 1,
            CELL: sizes["CELLS"],
            ROTATION: 7,
            ZONE: sizes["ZONES"],
            BOARD: sizes["ZONES"],
        }
        return len(self.program.kinds[kind]) + 1 if kind in self.program.kinds else known.get(kind, 128)

    def resume_point(self, flow: Flow) -> str:
        """The array that holds where the flow stands; 0 while it does not run."""
        if flow not in self.resume_points:
            self.resume_points[flow] = self.array("state", self.population(PLAYER) if flow.in_fibers else 1)
        return self.resume_points[flow]

    def stored(self, slot: Slot, capacity: int = 0) -> Variable:
        if slot not in self.slots:
            self.latest_place = slot.origin.place
            in_fibers = slot.flow is not None and slot.flow.in_fibers
            rows = self.population(slot.owner or PLAYER) if slot.owner or in_fibers else 1
            size = 1 + (capacity or max(self.population(slot.type.element), 64)) if slot.type.is_list else 1
            size = self.population(slot.index) if slot.index else size
            array = self.array("state", rows * size)
            resume_point = self.resume_point(slot.flow) if slot.flow else ""
            self.slots[slot] = Variable(
                slot.name, slot.origin.module, slot.type, array, slot.owner, in_fibers, size, resume_point, slot.index
            )
            if slot.flow is None and slot.initial:
                self.initial[array] = [
                    slot.initial if (row or not slot.owner) and (column or not slot.index) else 0
                    for row in range(rows)
                    for column in range(size)
                ]
        return self.slots[slot]
