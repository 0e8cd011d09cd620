"""What a rules file says about itself, without composing it with anything."""

from __future__ import annotations

import re
from typing import Any

from tilewright._compiler.compose.modules import Composition, read_module
from tilewright._compiler.syntax.node import Node
from tilewright._plugins import Offer
from tilewright._selection import Selection


def filled_in(sentence: str, values: dict[str, str]) -> str:
    """The sentence with the values of the parameters that it names in {braces}."""
    return re.sub(r"\{(\w+)\}", lambda hole: values.get(hole[1], hole[0]), sentence)


def summary_of(offer: Offer) -> dict[str, Any]:
    module = read_module(Composition({}, Selection(), {}), offer.path)
    parameters = [_parameter(line) for line in module.body if line.kind == "parameter"]
    description = " ".join(line[0].text for line in module.body if line.kind == "description")
    summary: dict[str, Any] = {
        "name": module.name,
        "kind": module.header.kind,
        "game": module.game,
        "description": filled_in(description, {parameter["name"]: parameter["default"] for parameter in parameters}),
        **{kind: [name.text for name in module.named_by(kind)] for kind in ("needs", "uses", "conflicts")},
        "parameters": parameters,
        "file": str(offer.path),
    }
    if module.header.kind == "game":
        _, fewest, most = module.header
        summary["players"] = [fewest.integer(), (most or fewest).integer()]
    return summary


def _parameter(line: Node) -> dict[str, Any]:
    name, default, allowed, sentence = line
    kind = {"STRING": "file", "signed": "number"}.get(default.kind, "name" if allowed.kind == "one_of" else "truth")
    parameter: dict[str, Any] = {
        "name": name.text,
        "type": kind,
        "default": default.literal(),
        "description": sentence.text,
    }
    if allowed.kind == "one_of":
        parameter["options"] = [option.literal() for option in allowed]
    elif allowed.kind == "between":
        parameter["least"], parameter["most"] = (end.integer() for end in allowed)
    return parameter
