"""CSV, with commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from underway.formulas import unescape_formula
from underway.read.columns import find_columns, missing_column
from underway.read.csv_rows import read_rows
from underway.read.header import ROWS_ABOVE_HEADER, TOO_WIDE, Header, find_header
from underway.read.limits import COLUMNS
from underway.read.lines import UNDECODABLE, has_bad_byte, read_lines
from underway.read.record import Broken, ReadOptions, Record, UndecodableFile, UnusableFile

Row = tuple[int, list[str]]  # with its first line

_DELIMITERS = ",;\t|"
_NAMED_DELIMITER = re.compile(r'"?sep=([^\w"\r\n])"?[,;\s]*', re.IGNORECASE)
_OWN_COLUMNS = {"article_id", "protest_score"}
_LONGEST_HEADER = 200_000  # characters
_MOST_HEADER_LINES = 10  # a column's name may be wrapped
_LONGEST_TITLE = 150


class _Top(NamedTuple):
    """Where a header is, in lines from 0."""

    start: int
    end: int
    delimiter: str
    cells: list[str]


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    lines = read_lines(path, options, strict=False)
    top = _first_lines(lines)
    if not "".join(top).strip():
        return
    found = _find_top(top, options)
    names = (found or _first_row(top)).cells
    if any(map(has_bad_byte, names)):
        raise UndecodableFile(f"its header {UNDECODABLE}")
    if found is None:
        problem = missing_column(options.required, filter(None, names), options)
        raise UnusableFile(f"it is {TOO_WIDE}" if any(names[COLUMNS:]) else problem)
    escaped = _OWN_COLUMNS.issubset(found.cells)
    header = Header(list(map(unescape_formula, found.cells)) if escaped else found.cells, options)
    for item in _decodable(_rows(found, top, lines)):
        if isinstance(item, Broken):
            yield item
            continue
        line, row = item
        if header.is_repeated_by(row):
            continue
        if options.short_rows:
            row += [""] * (len(found.cells) - len(row))
        if not _fits(row, found.cells):
            yield Broken(line, f"{len(row)} cells where the header has {len(found.cells)}")
        elif any(row[COLUMNS:]):
            yield Broken(line, TOO_WIDE)
        else:
            row = row[:COLUMNS]
            yield header.record(line, list(map(unescape_formula, row)) if escaped else row)


def is_table(head: str, options: ReadOptions) -> bool:
    """Whether a file that starts with `head` is a table, and not an article that may hold one."""
    lines = io.StringIO(head.removeprefix("\ufeff"), newline="")
    top = _first_lines(lines)
    if not "".join(top).strip():
        return False
    # Only titles may stand above a header, so most articles are told by their first line alone.
    starts = range(1 + len(list(takewhile(_is_title, top[:-1]))))
    headers = (_row(top, start, delimiter) for start in starts for delimiter in _delimiters(top))
    if not any(find_columns(tuple(header.cells), options) for header in headers):
        return False
    found = _find_top(top, options) or _first_row(top)
    parts = find_columns(tuple(found.cells), options)
    if found.start not in starts:
        return False
    # Prose has a space after a comma, and no tab between two words.
    tight = len(found.cells) > 1 and f"{found.delimiter} " not in top[found.start]
    if not ("text" in parts and options.text_column) and len(parts) + tight < 2:
        return False
    try:
        rows = list(_rows(found, top, lines))
    except UnusableFile:
        return False
    # `head` may end within a quoted cell, whose paragraphs then look like rows.
    fitting = []
    for row in rows:
        if isinstance(row, Broken):
            break
        fitting.append(_fits(row[1], found.cells))
    if len(fitting) == len(rows) and not head.endswith(("\n", "\r")) and fitting[-1:] == [False]:
        fitting.pop()
    if not fitting or "text" not in parts:
        return tight and len(parts) > 1 and all(fitting)
    return sum(fitting) >= 0.8 * len(fitting)


def _is_title(line: str) -> bool:
    title = line.strip(f'{_DELIMITERS}" \r\n')
    return len(title) <= _LONGEST_TITLE and not title.endswith((".", "?", "!"))


def _first_lines(lines: Iterator[str]) -> list[str]:
    csv.field_size_limit(2**31 - 1)
    top = []
    for line in islice(lines, ROWS_ABOVE_HEADER + _MOST_HEADER_LINES):
        top.append(line)
        if len(line) > _LONGEST_HEADER:
            break
    return top


def _find_top(top: list[str], options: ReadOptions) -> _Top | None:
    ranked = []
    for delimiter in _delimiters(top):
        rows = [_row(top, start, delimiter) for start in range(len(top))[: ROWS_ABOVE_HEADER + 1]]
        if found := find_header((row.cells for row in rows), options):
            parts, start = found
            ranked.append(((parts, -start), rows[start]))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _first_row(top: list[str]) -> _Top:
    """The likeliest header of a table that lacks the required column."""
    starts = [n for n, line in enumerate(top) if line.strip() and not _NAMED_DELIMITER.match(line)]
    start = starts[0] if starts else 0
    return _row(top, start, max(_delimiters(top), key=top[start].count))


def _delimiters(top: list[str]) -> list[str]:
    if named := _NAMED_DELIMITER.fullmatch(top[0]):
        return [named[1]]
    return sorted(_DELIMITERS, key=top[0].count, reverse=True)


def _row(top: list[str], start: int, delimiter: str) -> _Top:
    lines = [line[:_LONGEST_HEADER] for line in top[start : start + _MOST_HEADER_LINES]]
    cells, length = next(csv.reader(lines[:1], delimiter=delimiter, skipinitialspace=True), []), 1
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells, length = next(reader), reader.line_num
    return _Top(start, start + length, delimiter, [cell.strip() for cell in cells])


def _rows(found: _Top, top: list[str], rest: Iterator[str]) -> Iterator[Row | Broken]:
    """The rows under the header that are not empty."""
    line, delimiter = top[found.start], found.delimiter
    spaced = f"{delimiter} " in line and not re.search(rf"{re.escape(delimiter)}\S", line)
    for item in read_rows(chain(top[found.end :], rest), delimiter, found.end + 1, spaced=spaced):
        if isinstance(item, Broken) or any(map(str.strip, item[1])):
            yield item


def _decodable(rows: Iterator[Row | Broken]) -> Iterator[Row | Broken]:
    """A stray byte costs its row. If most rows with accents have one, the encoding is wrong."""
    first_bad, balance = None, 0
    for row in rows:
        if isinstance(row, Broken) or all(map(str.isascii, row[1])):
            yield row
        elif any(map(has_bad_byte, row[1])):
            first_bad, balance = first_bad or row[0], balance - 1
            yield Broken(row[0], f"the row {UNDECODABLE}")
        else:
            balance += 1
            yield row
    if balance < 0:
        raise UndecodableFile(f"line {first_bad} {UNDECODABLE}")


def _fits(row: list[str], header: list[str]) -> bool:
    return not any(row[len(header) :]) and not any(header[len(row) :])
