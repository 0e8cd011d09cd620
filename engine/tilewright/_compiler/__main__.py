"""Shows what the compiler makes of one rule: its IR, that IR after the passes, and its integer code."""

from __future__ import annotations

import argparse
import sys
from typing import get_args

from tilewright._compiler.emit.data import program_data
from tilewright._compiler.ir.printer import as_text
from tilewright._compiler.ir_passes.schedule import after_passes, game_of
from tilewright._compiler.lower.unit import is_function_of
from tilewright._compiler.pipeline import checked_rules, compiled
from tilewright._errors import TilewrightError
from tilewright._program import Purpose
from tilewright._program.code_text import as_python
from tilewright._selection import select


def stages_of(rules: str, rule: str, purpose: Purpose) -> dict[str, str]:
    """Return the rule's text after each stage. It is empty if nothing of the rule is left there."""
    checked = checked_rules(select(rules))
    game = game_of(checked, purpose)
    functions = compiled(checked, purpose).code.functions()
    return {
        "the IR": as_text(game, rule),
        "after the passes": as_text(after_passes(game, program_data(checked, purpose)), rule),
        "integer code": as_python(function for function in functions if is_function_of(rule, function.name)).strip(),
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m tilewright._compiler", description=__doc__)
    parser.add_argument("rules", help="a rules string, such as GAME+VARIANT")
    parser.add_argument("rule", help="the name of a formula, an effect, an event or a flow")
    parser.add_argument("--purpose", choices=get_args(Purpose), default="play")
    arguments = parser.parse_args()
    try:
        stages = stages_of(arguments.rules, arguments.rule, arguments.purpose)
    except TilewrightError as error:
        sys.exit(str(error))
    if not any(stages.values()):
        sys.exit(f"The game uses no rule called `{arguments.rule}`. `tilewright describe` lists the names.")
    for title, text in stages.items():
        print(f"== {title}\n\n{text or 'Nothing of it stands by itself here.'}\n")


if __name__ == "__main__":
    main()
