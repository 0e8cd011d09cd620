"""Reads other programs' files through the importers that plugins offer."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from tilewright._errors import RecordError, TilewrightError
from tilewright._formats.entries import Entry, content_of
from tilewright._plugins import Importer, catalogue


def importer_by_content(data: bytes) -> Importer | None:
    for importer in catalogue().importers.values():
        with contextlib.suppress(Exception):  # A plugin's code may raise anything.
            if importer.recognises and importer.recognises(data):
                return importer
    return None


def imported(name: str, data: bytes, importer: Importer) -> Iterator[Entry]:
    """Yield the records that an importer finds. A record without an id is named after its file."""
    number = 0
    try:
        records = importer.read(data)
        if isinstance(records, Mapping):
            raise TypeError("it must give a list of records, not one record")
        for number, record in enumerate(records, 1):
            named = {"id": Path(name).name + f"#{number}" * (number > 1), **record}
            yield Entry(name, 1, content_of(json.loads(json.dumps(named))))  # This turns tuples into lists.
        if not number:
            raise RecordError("There is no record in this file.")
    except TilewrightError as error:
        yield Entry(name, 1, RecordError(str(error) or "The importer refused this file."))
    except Exception as error:  # A plugin's code may raise anything, and the batch must go on.
        cause = f"{type(error).__name__}: {error}"
        message = f"The importer of the plugin `{importer.plugin}` failed ({cause}). Tell its author."
        yield Entry(name, 1, RecordError(message))
