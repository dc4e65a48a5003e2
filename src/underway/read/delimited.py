"""CSV, with commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from underway.formulas import unescape_formula
from underway.read.columns import find_columns, missing_column
from underway.read.csv_rows import read_rows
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
    spaced = f"{delimiter} " in top[above] and not re.search(rf"\{delimiter}\S", top[above])
    for item in read_rows(chain(top[above + 1 :], lines), delimiter, above + 2, spaced=spaced):
        if isinstance(item, Broken):
            yield item
            continue
        line, row = item
        if not any(cell.strip() for cell in row):
            continue
        if any(row[len(header) :]) or any(header[len(row) :]):
            yield Broken(line, f"{len(row)} cells where the header has {len(header)}")
        else:
            cells = zip(header, map(unescape_formula, row) if escaped else row, strict=False)
            named = {name or f"column_{n}": c for n, (name, c) in enumerate(cells, 1) if name or c}
            yield Record(line, named)


def _find_header(top: list[str], options: ReadOptions) -> tuple[int, str, list[str]]:
    """The header's index, delimiter and cells. Titles above it are narrower, and data is not."""
    headers = []
    for delimiter in sorted(_DELIMITERS, key="".join(top[:1]).count, reverse=True):
        widest = 0
        for index, line in enumerate(top):
            cells = _cells(line, delimiter)
            width, parts = sum(map(bool, cells)), find_columns(tuple(cells), options)
            if width > widest and "text" in parts:
                headers.append((len(parts), -index, delimiter, cells))
            widest = max(widest, width)
    if not headers:
        first = next(line for line in top if line.strip())
        names = _cells(first, max(_DELIMITERS, key=first.count))
        raise UnusableFile(missing_column("text", names, options))
    _, index, delimiter, cells = max(headers, key=lambda header: header[:2])
    return -index, delimiter, _distinct(cells)


def _cells(line: str, delimiter: str) -> list[str]:
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    ]


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name}_{seen[name]}" if name and seen[name] > 1 else name)
    return distinct
