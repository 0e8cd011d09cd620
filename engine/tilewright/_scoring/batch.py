"""Scores the games in files and folders, in order, in this process or on workers."""

from __future__ import annotations

import functools
import logging
import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tilewright._data.results import ScoreResult
from tilewright._errors import RecordError, TilewrightError, UsageError
from tilewright._formats.entries import Entry
from tilewright._formats.folders import NO_RECORDS, Folder
from tilewright._formats.inputs import Format, open_input, suffix_of
from tilewright._formats.outputs import STANDARD_INPUT, Output, Readable, is_same_file, protect, status_of
from tilewright._scoring.scorer import Scorer
from tilewright._spreadsheets.tables import SheetFile
from tilewright._workers.pool import Workers, in_chunks

_CHUNK = 64
_CLUSTER_CHUNK = 500
_log = logging.getLogger("tilewright")


class Scored(NamedTuple):
    """A result, and where its game came from."""

    file: str
    line: int  # This is where the game starts, or where it went wrong.
    result: ScoreResult

    @property
    def where(self) -> str:
        """The file and the line, for a message."""
        return f"{'standard input' if self.file == '-' else self.file}:{self.line}"

    @property
    def label(self) -> str:
        """The game's id, or where it came from if it has none."""
        return self.where if self.result["id"] is None else str(self.result["id"])

    def problems(self, shown: Callable[[str], str] = os.path.basename) -> Iterator[str]:
        """Yield its warnings and its refusal as sentences that say where. `shown` shortens a rules file's path."""
        where = self.where + ("" if self.result["id"] is None else f" ({self.result['id']})")
        yield from (f"{where}: warning: {warning}" for warning in self.result.get("warnings", ()))
        if (error := self.result.get("error")) and "column" in error:
            yield error["message"]
        elif error:
            source = error.get("source")
            yield f"{where}: {error['message']}" + (f" ({shown(source['file'])}:{source['line']})" if source else "")


class Batch:
    """The games of some files and folders. Raises UsageError if a file is missing, or if an output is an input."""

    def __init__(self, names: Iterable[str], scorer: Scorer, outputs: Sequence[Output] = ()) -> None:
        self.scorer = scorer
        self.outputs = outputs
        self.sources: list[str | Folder] = []
        for name in names:
            if name != "-" and not os.path.exists(name):  # noqa: PTH110 - never raises
                raise UsageError(f"There is no file {name}.")
            self.sources.append(self.folder(name) if name != "-" and Path(name).is_dir() else name)
        protect(self.inputs(), outputs)

    def folder(self, name: str) -> Folder:
        """List a folder, without the files that this command writes or reads as sheets of tiles."""
        folder = Folder(name)
        # An output that holds games stays among the files, and so is refused as an input.
        used = [output.status for output in self.outputs if output.status and not self.holds_games(output, folder)]
        used += filter(None, (status_of(path) for path in self.scorer.choice.files_read if not path.endswith(".rules")))
        for path in [path for path in folder.files if any(is_same_file(own, status_of(path)) for own in used)]:
            folder.files.remove(path)
            folder.pass_over(path, "as this command uses them otherwise")
        if not folder.files:
            raise UsageError("\n".join([f"There is nothing to score in the folder {name}.", *folder.notes()]))
        return folder

    def holds_games(self, output: Output, folder: Folder) -> bool:
        """Tell whether an output is a file of the folder that would be scored."""
        for path in folder.files if output.status and output.status.st_size else ():
            if is_same_file(output.status, status_of(path)):
                with open_input(str(path)) as found:
                    return not self.why_passed_over(found.format, next(found.entries))
        return False

    def inputs(self) -> Iterator[Readable]:
        """Yield all that the batch is known to read."""
        yield from self.scorer.choice.files_read
        for source in self.sources:
            yield from source.files if isinstance(source, Folder) else [STANDARD_INPUT if source == "-" else source]

    def entries(self) -> Iterator[Entry]:
        """Yield the games of all sources, in order."""
        for source in self.sources:
            if isinstance(source, Folder):
                yield from self.entries_in(source)
            else:
                with open_input(source) as found:
                    yield from found.entries

    def entries_in(self, folder: Folder) -> Iterator[Entry]:
        """Yield the games in a folder, and then log which of its files were passed over."""
        has_games = False
        for path in folder.files:
            with open_input(str(path)) as found:
                first = next(found.entries)
                if reason := self.why_passed_over(found.format, first):
                    folder.pass_over(path, reason)
                else:
                    has_games = True
                    yield from chain([first], found.entries)
        if not has_games:
            yield Entry(folder.name, 1, RecordError("There is nothing to score in this folder."))
        for note in folder.notes():
            _log.warning(note)

    def why_passed_over(self, found: Format, first: Entry) -> str | None:
        """Return why a file in a folder is left alone, if it was clearly never meant as a game."""
        if found is Format.RESULTS:
            return "as results"
        if found is Format.FOREIGN:
            return NO_RECORDS if suffix_of(first.file) in (".txt", ".csv", ".tsv") else None
        if not isinstance(sheet := first.content, SheetFile):
            return None
        from tilewright._formats.sheets.position_rows import resembles_boards
        from tilewright._formats.sheets.totals_sheet import resembles_totals

        try:
            if sheet.stated_rules() or resembles_totals(sheet):
                return None
        except TilewrightError:
            return None
        if self.scorer.choice.rules is None:
            return "as sheets with no totals, and no line `rules: GAME` above the header"
        program = self.scorer.choice.runtime("full").program
        return None if resembles_boards(sheet, program) else f"as sheets of neither totals nor boards of {program.game}"

    def results(self, workers: Workers) -> Iterator[Scored]:
        """Score the games on the workers, and yield the results in the order of the games."""
        if workers.scheduler:
            tasks = ((self.scorer.packed(chunk), chunk) for chunk in in_chunks(self.entries(), _CLUSTER_CHUNK))
            chunks = workers.map(_score_chunk, tasks)
        elif workers.jobs > 1:
            work = functools.partial(_score_in_a_process, pickle.dumps(self.scorer))
            chunks = workers.map(work, in_chunks(self.entries(), _CHUNK))
        else:
            chunks = workers.map(_score_chunk, ((self.scorer, [entry]) for entry in self.entries()))
        protected: set[str] = set()
        for results, files_read in chunks:
            # Which rules files the records name comes to light only as they are scored.
            if self.outputs and (fresh := (files_read | self.scorer.choice.files_read) - protected):
                protect(fresh, self.outputs)
                protected |= fresh
            yield from results


def _score_chunk(task: tuple[Scorer, list[Entry]]) -> tuple[list[Scored], set[str]]:
    scorer, entries = task
    results = ((entry, scorer.score(entry)) for entry in entries)
    scored = [Scored(entry.file, _line_of(entry, result), result) for entry, result in results]
    return scored, scorer.choice.files_read


def _line_of(entry: Entry, result: ScoreResult) -> int:
    return result["error"]["line"] if "error" in result else entry.line


# A process keeps its scorer, and with it the rules that it has loaded.
_unpickled = functools.lru_cache(maxsize=1)(pickle.loads)


def _score_in_a_process(scorer: bytes, entries: list[Entry]) -> tuple[list[Scored], set[str]]:
    return _score_chunk((_unpickled(scorer), entries))
