"""Writes a study as one HTML page that needs no other file."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2

from tilewright._common.text import decode
from tilewright._display.blocks import TextTable
from tilewright._lab.reports import tables, wording
from tilewright._lab.reports.plots import plots_of
from tilewright._lab.result_types import SideFindings, SweepData
from tilewright._lab.statistics.sums import StudySums
from tilewright._lab.study import Study
from tilewright._render.position import picture_of_match
from tilewright._version import VERSION


class _Section(NamedTuple):
    title: str
    table: TextTable
    is_open: bool = True  # The reader has to click on the title to see a section that is not open.


class _ShownGame(NamedTuple):
    number: int  # Games are numbered from 1 here.
    points: int  # The variants in focus moved so many points.
    pictures: list[tuple[str, str]]  # Each is the name of a side and the SVG of the final position.


def report_of(command: str, study: Study, sums: StudySums, findings: SweepData) -> str:
    sides = findings["sides"]
    names = [wording.side_title(side) for side in sides]
    if command == "compare":
        names = [f"{letter}: {name}" for letter, name in zip("AB", names, strict=True)]
    titled = sides[::-1] if command == "compare" else sides[:1]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8")).render(
        title=" against ".join(wording.rules_text(side["rules"]) for side in titled),
        names=names,
        findings=findings,
        plots=plots_of(findings),
        sections=[section for section in _sections(findings, names) if section.table.rows],
        games=list(_highlights(study, sums, names)),
        command=shlex.join(["tilewright", command, *_arguments(command, sides), *_options(study, sums.games)]),
        version=VERSION,
        hashes=[side.runtime.program.rules_hash for side in study.sides],
        sources=_loose_sources(study),
    )


def _arguments(command: str, sides: list[SideFindings]) -> list[str]:
    rules = [side["rules"] if isinstance(side["rules"], str) else "+".join(side["rules"]) for side in sides]
    if command == "compare":
        return rules
    values = {name: dict.fromkeys(side["settings"][name] for side in sides[1:]) for name in sides[-1]["settings"]}
    return [rules[0], *(part for name, own in values.items() for part in ("--vary", f"{name}={','.join(own)}"))]


def _options(study: Study, games: int) -> list[str]:
    seating = study.seating
    bots = seating.bots if len(set(seating.bots)) > 1 else seating.bots[:1]
    options = {"players": seating.players, "games": games, "seed": seating.seed, "bots": ",".join(map(str, bots))}
    options |= {"weaker": str(study.weaker), "max-moves": seating.max_moves}
    return [part for name, value in options.items() for part in (f"--{name}", str(value))]


def _sections(findings: SweepData, names: list[str]) -> Iterator[_Section]:
    sides = findings["sides"]
    if len(sides) == 1:
        yield _Section("Means", tables.mean_table(sides[0]))
    elif len(sides) > 2:
        yield _Section("Differences from the first row; * marks a change", tables.sweep_table(sides))
    for name, side in zip(names[1:], sides[1:], strict=True):
        title = "All differences" if len(sides) == 2 else f"All differences at {name}"
        yield _Section(title, tables.metric_table(side), len(sides) == 2)
    for name, side in zip(names, sides, strict=True):
        is_open = side is sides[-1] and len(sides) <= 2
        yield _Section(f"Rules and actions in one game on average, {name}", tables.usage_table(side), is_open)
    for name, side in zip(names, sides, strict=True):
        yield _Section(f"Tiles, counted by players, {name}", tables.tile_table(side), False)


def _highlights(study: Study, sums: StudySums, names: list[str]) -> Iterator[_ShownGame]:
    """Play the games in which the variants mattered most again, to draw them."""
    for (points, _, _), number, index in sums.highlights:
        pictures = []
        for shown in dict.fromkeys((0, index)):
            game = study.seating.play(study.sides[shown].runtime, number)
            pictures.append((names[shown], picture_of_match(game.match())))
        yield _ShownGame(number + 1, points, pictures)


def _loose_sources(study: Study) -> dict[str, str]:
    """Return the text of the files that are not installed, without which nobody could repeat the study."""
    home = Path.cwd()
    files = {Path(file): content for side in study.sides for file, content in side.runtime.loose_files().items()}
    return {
        (path.relative_to(home) if path.is_relative_to(home) else path).as_posix(): decode(content)
        for path, content in files.items()
        if path.suffix != ".xlsx"
    }
