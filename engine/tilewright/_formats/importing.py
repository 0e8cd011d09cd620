"""Reads other programs' files through the importers that plugins offer."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from tilewright._errors import RecordError, TilewrightError
from tilewright._formats.cursor import LARGEST_RECORD, Found
from tilewright._host import Importer


def imported(name: str, stream: io.BufferedReader, importer: Importer) -> Iterator[Found]:
    """A record without an id is named after its file."""
    data = stream.read(LARGEST_RECORD + 1)
    number = 0
    try:
        if len(data) > LARGEST_RECORD:
            raise RecordError(f"A file to import has at most {LARGEST_RECORD:,} bytes, and this one has more.")
        records = importer.read(data)
        if isinstance(records, Mapping):
            raise TypeError("it must give a list of records, not one record")
        for number, record in enumerate(records, 1):
            yield Found(name, 1, json.dumps({"id": Path(name).name + f"#{number}" * (number > 1), **record}))
    except TilewrightError as error:
        yield Found(name, 1, "", str(error) or "The importer refused this file.")
    except Exception as error:  # a stranger's code may raise anything, and the batch must go on
        cause = f"{type(error).__name__}: {error}"
        yield Found(name, 1, "", f"The importer of the plugin `{importer.plugin}` failed ({cause}). Tell its author.")
