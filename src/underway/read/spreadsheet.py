"""Excel workbooks. Every sheet that has the required column is read."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from underway.read.columns import missing_column
from underway.read.header import (
    EXPANDS_TOO_FAR,
    ROWS_ABOVE_HEADER,
    TOO_WIDE,
    Header,
    find_header,
    unused,
)
from underway.read.limits import COLUMNS, most_expanded
from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.workbook import open_workbook

_LAST_ROW = 1_048_576
_ERRORS = frozenset("#N/A #VALUE! #REF! #NAME? #DIV/0! #NULL! #NUM! #SPILL! #CALC!".split())
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_DAYS_FROM_1900_TO_1904 = 1462


def read_spreadsheet(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    try:
        with path.open("rb") as file:
            # One shared string may fill every cell.
            allowance = most_expanded(path.stat().st_size)
            for record in _read_sheets(open_workbook(file), options):
                if isinstance(record, Record):
                    allowance -= sum(len(c) for c in record.cells.values() if isinstance(c, str))
                if allowance < 0:
                    raise UnusableFile(EXPANDS_TOO_FAR)
                yield record
    except UnusableFile:
        raise
    except Exception:  # openpyxl lets out whatever a damaged file causes
        raise UnusableFile("it is damaged, or not an Excel workbook. Save it again") from None


def _read_sheets(workbook: Any, options: ReadOptions) -> Iterator[Record | Broken]:
    tables, others = [], {}
    for sheet in workbook.worksheets:
        top = [_names(row) for _, row in islice(_rows(sheet), ROWS_ABOVE_HEADER + 1)]
        if found := find_header(top, options):
            tables.append((sheet, found[1], Header(top[found[1]], options)))
        elif top:
            others[sheet.title] = max(top, key=lambda names: sum(map(bool, names)))
    if others and not tables:
        names = max(others.values(), key=len)
        raise UnusableFile(missing_column(options.required, filter(None, names), options))
    if options.required == "text":  # beside a series, such a sheet holds notes
        yield from (Broken(None, f"the sheet {title!r} has no text column") for title in others)
    elif len(tables) > 1:
        titles = " and ".join(repr(sheet.title) for sheet, _, _ in tables[:2])
        raise UnusableFile(f"the sheets {titles} may each hold a series. Save one on its own")
    # In a series, #DIV/0! must not pass for a missing value.
    empty = _ERRORS if options.required == "text" else frozenset()
    for sheet, above, header in tables:
        label = {unused("sheet", header.names): sheet.title} if len(tables) > 1 else {}
        for number, row in islice(_rows(sheet), above + 1, None):
            if len(row) > COLUMNS:
                yield Broken(number, TOO_WIDE)
            elif not header.is_repeated_by(row):
                record = header.record(number, [_value(cell, empty) for cell in row])
                cells = {**record.cells, **label}
                if workbook.epoch.year == 1904 and (column := header.parts.get("date")):
                    cells[column] = _counted_from_1900(cells[column])
                yield record._replace(cells=cells)


def _rows(sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
    """The rows that are not empty, with their numbers."""
    sheet.reset_dimensions()  # many programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _LAST_ROW:
            raise UnusableFile(f"a sheet has more than Excel's {_LAST_ROW:,} rows. Save it as CSV")
        if len(row) > COLUMNS and row[COLUMNS:].count(None) == len(row) - COLUMNS:
            row = row[:COLUMNS]  # the rest is only formatted
        if any(cell is not None and (not isinstance(cell, str) or cell.strip()) for cell in row):
            yield number, row


def _names(row: Sequence[object]) -> list[str]:
    return ["" if cell is None else str(_value(cell, _ERRORS) or cell).strip() for cell in row]


def _value(cell: object, empty: frozenset[str]) -> object:
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date()
    if isinstance(cell, str):
        return None if cell in empty else _ESCAPES.sub(_unescaped, cell)
    return cell


def _unescaped(found: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("[_x]", "", found[0])).decode("utf-16-be", "replace")


def _counted_from_1900(cell: object) -> object:
    """A date that has lost its format is a count of days, which is later taken to be from 1900."""
    if isinstance(cell, int | float) and 10_000 <= cell < 60_000:
        return cell + _DAYS_FROM_1900_TO_1904
    return cell
