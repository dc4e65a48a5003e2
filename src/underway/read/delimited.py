"""CSV, with commas, semicolons, tabs or bars."""

import csv
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from underway.formulas import unescape_formula
from underway.read.columns import find_columns, missing_column
from underway.read.lines import read_lines
from underway.read.record import Broken, ReadOptions, Record, UnusableFile

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_OWN_COLUMNS = {"article_id", "protest_score"}


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    csv.field_size_limit(2**31 - 1)
    lines = read_lines(path, options)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    if not "".join(top).strip():
        return
    above, delimiter, header = _find_header(top, options)
    escaped = _OWN_COLUMNS.issubset(header)
    if escaped:
        header = list(map(unescape_formula, header))
    for line, row in _rows(chain(top[above + 1 :], lines), delimiter, above + 2):
        if row is None:
            yield Broken(line, "a quotation mark is unclosed or not doubled")
        elif not any(cell.strip() for cell in row):
            continue
        elif any(row[len(header) :]) or any(header[len(row) :]):
            yield Broken(line, f"{len(row)} cells where the header has {len(header)}")
        else:
            cells = zip(header, map(unescape_formula, row) if escaped else row, strict=False)
            named = {name or f"column_{n}": c for n, (name, c) in enumerate(cells, 1) if name or c}
            yield Record(line, named)


def _find_header(top: list[str], options: ReadOptions) -> tuple[int, str, list[str]]:
    """The first line that names a text column: its index, its delimiter and its cells."""
    guesses = [
        (index, delimiter, [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))])
        for index, line in enumerate(top)
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True)
        if line.strip()
    ]
    for index, delimiter, cells in guesses:
        if "text" in find_columns(tuple(cells), options):
            return index, delimiter, _distinct(cells)
    raise UnusableFile(missing_column("text", guesses[0][2], options))


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name}_{seen[name]}" if name and seen[name] > 1 else name)
    return distinct


def _rows(
    lines: Iterator[str], delimiter: str, number: int
) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row with its first line's number, or None for a row with broken quoting.

    An unclosed quote swallows the rows after it, so their lines are read again.
    """
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=delimiter, strict=True):
                yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, None
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()
