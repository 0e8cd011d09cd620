"""A Program says all that is printed on the tiles, so nothing after the compiler needs the compiler."""

import subprocess
import sys

from support import EVERYTHING
from tilewright._loading import build
from tilewright._selection import select

WITHOUT_THE_COMPILER = """
import sys, tilewright
from tilewright._formats.records.edges import edges_of, told_apart
from tilewright._formats.sheets.tile_sheet import tile_table
from tilewright._service.pieces import pieces_of

runtime = tilewright.load("carcassonne", backend="python")._runtime
assert len(pieces_of(runtime)["tiles"]) == len(tile_table(runtime.program)) - 1
assert len(told_apart(edges_of(runtime).tiles["CFCF"], runtime.program)) > 1
print(sorted(name for name in sys.modules if name.startswith("tilewright._compiler")))
"""


def test_a_design_has_its_count_segments_edges_and_facts():
    program = build(select(EVERYTHING))
    design = next(design for design in program.designs if design.id == "F")
    city, *fields = design.segments
    assert (design.count, design.distinct_rotations) == (2, 2)
    assert [program.terrains[terrain - 1].name for terrain in design.edges] == ["field", "city", "field", "city"]
    assert design.turned_edges(1) == design.edges[::-1]
    assert (program.grid.port_names(city.points, 1), program.shown_facts(city.facts)) == (["N", "S"], {"pennants": 1})
    assert [field.borders for field in fields] == [(0,), (0,)]


def test_pictures_sheets_and_edges_do_not_import_the_compiler():
    build(select("carcassonne"))  # This fills the cache, which the new process shares.
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_COMPILER], capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "[]", done.stderr
