"""A spreadsheet of corrections to the event table, read by the same readers as articles."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from underway.errors import InputError
from underway.read.cells import as_text
from underway.read.files import check_paths
from underway.read.memory import frame_rows
from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.stream import EMPTY, read_entries

FRAME = "corrections"  # in messages, in the place of a file's name
_COLUMNS = "Its header needs action and mention_id, and may have with, column and value"
_ID_COLUMNS = ("mentionid", "mentionids", "mention", "bestmentionid")
_ID = re.compile(r"[^\s,;|'\"\[\]\u200b\ufeff]+")
_EVENT_ID = re.compile(r"e[0-9a-f]{16}")


class Action(StrEnum):
    DROP = "drop"
    DROP_MENTION = "drop mention"
    SPLIT = "split"
    SPLIT_ARTICLE = "split article"
    MERGE = "merge"
    SET = "set"
    CLEAR = "clear"


class Decision(NamedTuple):
    file: str
    row: int
    sheet: str | None  # where a workbook has several with decisions
    action: Action
    mentions: tuple[str, ...]
    column: str
    value: str

    @property
    def cited(self) -> str:
        return cite(self.row, self.sheet)

    @property
    def where(self) -> str:
        return f"{self.file}, {self.cited}"

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.where}: {problem}.")


class _Options(ReadOptions):
    short_rows = True


def cite(row: int | None, sheet: str | None) -> str:
    return f"row {row} of {sheet!r}" if sheet else f"row {row}"


def read_decisions(source: Any, encoding: str | None = None) -> list[Decision]:
    """`source` is a path, or a pandas or Polars frame. Values are left as text."""
    if isinstance(source, str | os.PathLike):
        file, records = Path(source).as_posix(), _file_records(Path(source), encoding)
    elif (rows := frame_rows(source)) is not None:
        file, records = FRAME, (Record(number, row) for number, row in enumerate(rows, 1))
    else:
        kind = type(source).__name__
        raise InputError(f"{FRAME}: expected a path, or a pandas or Polars frame, not {kind}.")
    return [decision for record in records if (decision := _decision(file, record))]


def _file_records(path: Path, encoding: str | None) -> Iterator[Record]:
    check_paths([path])
    file = path.as_posix()
    if os.path.isdir(path):
        raise InputError(f"{file}: it is a folder. Name the file of corrections in it.")
    if os.path.isfile(path) and not os.path.getsize(path):
        raise InputError(f"{file}: it is empty. {_COLUMNS}.")
    options = _Options(text_column="action", title_column="mention_id", encoding=encoding)
    with tempfile.TemporaryDirectory() as scratch:
        # Whole, as a wrong encoding shows only at the end, and explains the broken rows.
        entries = list(read_entries([path], [path], options, Path(scratch)))
    for origin, item in sorted(entries, key=lambda e: not isinstance(e.item, UnusableFile)):
        if isinstance(item, UnusableFile):
            if str(item) != EMPTY:
                raise InputError(f"{file}: {_reworded(str(item))}.")
        elif origin.options != options:
            raise InputError(f"{file}: it is not a table. Save the corrections as CSV or XLSX.")
        elif isinstance(item, Record):
            yield item
        elif isinstance(item, Broken) and item.position is not None:  # else a sheet of notes
            advice = 'Put quotation marks around a value with a comma, as in "Paris, Texas"'
            raise InputError(f"{file}, row {item.position}: {item.reason}. {advice}.")


def _reworded(problem: str) -> str:
    """The readers' advice on a missing column is meant for articles."""
    return re.sub(r"Name the right one with --text-column$", _COLUMNS, problem)


def _decision(file: str, record: Record) -> Decision | None:
    cells = {re.sub(r"[\W_]", "", str(name).lower()): cell for name, cell in record.cells.items()}
    named, column, value = (_text(cells, name) for name in ("action", "column", "value"))
    id_column = next((name for name in _ID_COLUMNS if name in cells), None)
    if not id_column or "action" not in cells:
        missing = "action" if id_column else "mention_id"
        raise InputError(f"{file}: it has no column {missing}. {_COLUMNS}.")
    own, others = (_ID.findall(_text(cells, name).lower()) for name in (id_column, "with"))
    # A copy of `events` or `mentions` has ids in every row, and needs an action only in some.
    if not (named or column or value or others) and ("eventid" in cells or not own):
        return None
    row, sheet = record.position or 0, _text(cells, "sheet") or None
    action = "drop" if (words := _words(named, " ")) == "drop event" else words
    if action not in set(Action):
        problem = f"{named[:40]!r} is not an action" if named else "the action is missing"
        raise InputError(f"{file}, {cite(row, sheet)}: {problem}. Use one of {', '.join(Action)}.")
    mentions = tuple(dict.fromkeys([*own, *others]))
    decision = Decision(file, row, sheet, Action(action), mentions, _words(column, "_"), value)
    _check(decision, has_others=bool(others))
    return decision


def _text(cells: Mapping[str, object], name: str) -> str:
    cell = cells.get(name)
    text = ("; ".join(map(str, cell)) if isinstance(cell, list) else as_text(cell) or "").strip()
    return "" if text == "NA" else text  # R's empty cell


def _words(text: str, separator: str) -> str:
    return separator.join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def _check(decision: Decision, *, has_others: bool) -> None:
    """A cell that the action has no use for is more likely a slip than a note."""
    action = decision.action
    if not decision.mentions:
        raise decision.error("the mention_id is missing. Fill it in, or delete the row")
    if event := next(filter(_EVENT_ID.fullmatch, decision.mentions), None):
        advice = "Use the event's best_mention_id, which starts with m"
        raise decision.error(f"{event} is an event_id, which more articles may change. {advice}")
    if action == Action.MERGE and len(decision.mentions) < 2:
        raise decision.error("merge needs a mention of another event. Put it under 'with'")
    if has_others and action not in (Action.MERGE, Action.SPLIT, Action.SPLIT_ARTICLE):
        raise decision.error(f"{action} takes nothing under 'with'. Empty the cell")
    if action in (Action.SET, Action.CLEAR):
        if not decision.column:
            raise decision.error(f"{action} needs a column of events. Put it under 'column'")
    elif decision.column or decision.value:
        raise decision.error(f"{action} takes no column or value. Give a set its own row")
    if action == Action.SET and not decision.value:
        raise decision.error("the value is missing. To empty a column, use the action clear")
    if action == Action.CLEAR and decision.value:
        raise decision.error("clear takes no value. Empty the cell, or use the action set")
