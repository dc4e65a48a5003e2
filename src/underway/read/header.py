"""The header of a table, in a CSV file or a sheet, and the records under it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from underway.read.columns import ROW_LABELS, find_columns
from underway.read.limits import COLUMNS
from underway.read.record import ReadOptions, Record, UnusableFile

ROWS_ABOVE_HEADER = 20
TOO_WIDE = f"over the limit of {COLUMNS:,} columns"
EXPANDS_TOO_FAR = "it expands too far to be a real table"
_EXCEL_CELL_LIMIT = 32_767  # UTF-16 units
_NUMBER_OR_DATE = re.compile(r"\d[\d\s.,:/-]*")
_WORD = re.compile(r"\W*[^\W\d]")


def find_header(rows: Iterable[Sequence[str]], options: ReadOptions) -> tuple[int, int] | None:
    """How many parts of an article the header names, and its index. It must name the text."""
    if options.required == "date":
        return _find_series_header(rows, options)
    best, widest = None, 0
    for index, cells in enumerate(rows):
        width, parts = sum(map(bool, cells)), find_columns(tuple(cells[:COLUMNS]), options)
        if "text" in parts and (best is None or len(parts) > best[0]):
            # A title or a row of data may hold the word "text" too, so it takes more signs.
            wider, several = width > widest, len(parts) > 1
            wordy = not any(map(_NUMBER_OR_DATE.fullmatch, cells))
            if not widest or (wider and (several or wordy)) or (several and wordy and not best):
                best = len(parts), index
        widest = max(widest, width)
    return best


def _find_series_header(
    rows: Iterable[Sequence[str]], options: ReadOptions
) -> tuple[int, int] | None:
    """A series has only its date to name, so each named column counts as a part."""
    best = None
    for index, cells in enumerate(rows):
        if (date := find_columns(tuple(cells[:COLUMNS]), options).get("date")) is None:
            continue
        # A row of data that lacks its date starts with an empty cell too.
        words = sum(bool(_WORD.match(cell)) for cell in cells)
        if (date or (words and not best)) and (best is None or words > best[0]):
            best = words, index
    return best


class Header:
    def __init__(self, cells: Sequence[str], options: ReadOptions) -> None:
        self._written = list(cells)
        while self._written and not self._written[-1]:
            self._written.pop()
        if len(self._written) > COLUMNS:
            raise UnusableFile(f"it is {TOO_WIDE}. Delete some")
        self.names = distinct(self._written)
        if options.required == "date" and self.names[:1] == [""]:
            self.names[0] = unused(ROW_LABELS, self.names)
        self.parts = find_columns(tuple(self.names), options)

    def is_repeated_by(self, row: Sequence[object]) -> bool:
        """As where files were joined end to end."""
        return len(row) >= len(self._written) and all(
            str(cell or "").strip('\ufeff" \t') == name
            for cell, name in zip(row, self._written, strict=False)
        )

    def record(self, position: int, row: Sequence[object]) -> Record:
        cells: dict[str, object] = {}
        for index in range(max(len(row), len(self.names))):
            name = self.names[index] if index < len(self.names) else ""
            cell = row[index] if index < len(row) else None
            if name:
                cells[name] = cell
            elif cell not in (None, ""):
                cells[unused(f"column_{index + 1}", self.names)] = cell
        text = cells[self.parts["text"]] if "text" in self.parts else None
        return Record(position, cells, _fills_excel_cell(text))


def distinct(names: Iterable[str]) -> list[str]:
    """A second "note" becomes "note_2"."""
    seen: Counter[str] = Counter()
    kept = []
    for written in names:
        name = written
        while name and seen[name]:
            seen[written] += 1
            name = f"{written}_{seen[written]}"
        seen[name] += 1
        kept.append(name)
    return kept


def unused(name: str, names: list[str]) -> str:
    return distinct([*names, name])[-1] if name in names else name


def _fills_excel_cell(text: object) -> bool:
    return (
        isinstance(text, str)
        and _EXCEL_CELL_LIMIT // 2 < len(text) <= _EXCEL_CELL_LIMIT
        and _EXCEL_CELL_LIMIT in (len(text), len(text.encode("utf-16-le", "replace")) // 2)
    )
