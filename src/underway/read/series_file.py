"""A table of dates and numbers, read by the same readers as a table of articles."""

import datetime
import os
import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.formulas import unescape_formula
from underway.read.cells import as_text
from underway.read.columns import find_columns, is_row_labels, missing_column
from underway.read.files import check_paths
from underway.read.header import distinct
from underway.read.memory import frame_rows
from underway.read.periods import period_numbers, period_of
from underway.read.record import Broken, ReadOptions, Record, SeriesOptions, UnusableFile
from underway.read.series_column import Column
from underway.read.series_dates import read_dates
from underway.read.series_numbers import read_numbers
from underway.read.stream import EMPTY, read_entries

__all__ = ["period_of", "read_series"]

_FRAME = "The data frame"


def read_series(
    source: Any, *, regular: bool, date_format: str | None = None, encoding: str | None = None
) -> pl.DataFrame:
    """`date`, ascending and unique, then a Float64 column for each variable.

    `source` is a path, or a pandas or Polars frame. If `regular`, every period must have a row.
    """
    options = SeriesOptions(encoding=encoding)
    if isinstance(source, str | os.PathLike):
        file = Path(source).as_posix()
        columns = _columns(file, _file_records(Path(source), options))
        columns = [column._replace(name=unescape_formula(column.name)) for column in columns]
    else:
        columns = _columns(_FRAME, _frame_records(source, options))
    date_column, variables = _split(columns, options)
    dates = read_dates(date_column, date_format)
    names = distinct(["date", *(column.name for column in variables)])
    schema = {name: pl.Date if name == "date" else pl.Float64 for name in names}
    table = pl.DataFrame([dates, *read_numbers(variables)], schema=schema, orient="col")
    _check_steps(date_column, dates, period_of(table["date"]) if regular else None)
    return table.sort("date")


def _file_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    check_paths([path])
    file = path.as_posix()
    if os.path.isdir(path):
        raise InputError(f"{file}: it is a folder. Name the series file in it.")
    with tempfile.TemporaryDirectory() as scratch:
        # Whole, as a wrong encoding shows only at the end, and explains the broken rows.
        entries = list(read_entries([path], [path], options, Path(scratch)))
    for origin, item in sorted(entries, key=lambda e: not isinstance(e.item, UnusableFile)):
        if origin.number:
            raise InputError(f"{file}: it holds several files. Unpack it, and name the series.")
        if isinstance(item, UnusableFile):
            if str(item) != EMPTY:
                raise InputError(f"{file}: {item}.")
        elif isinstance(item, Broken):
            place = file if item.position is None else f"{file}, row {item.position}"
            raise InputError(f"{place}: {item.reason}. Correct the row, or delete it.")
        elif isinstance(item, Record) and origin.options == options:
            yield item
        else:
            raise InputError(f"{file}: it is not a table. Save the series as CSV.")


def _frame_records(frame: Any, options: ReadOptions) -> Iterator[Record]:
    if hasattr(frame, "reset_index") and hasattr(frame, "columns"):
        frame = frame.set_axis(distinct(map(str, frame.columns)), axis=1)
        if frame.index.dtype.kind != "i" and not find_columns(tuple(frame.columns), options):
            frame = frame.reset_index()  # the dates may be an index with no name
    if (rows := frame_rows(frame)) is None:
        kind = type(frame).__name__
        raise InputError(f"A series must be a path, or a pandas or Polars frame, not {kind}.")
    return (Record(number, row) for number, row in enumerate(rows, 1))


def _columns(file: str, found: Iterable[Record]) -> list[Column]:
    records = list(found)
    rows = [record.position for record in records]
    names = dict.fromkeys(name for record in records for name in record.cells)
    if not names:
        raise InputError(f"{file}: it has no rows. A series needs a header, then a row a period.")
    return [Column(file, name, rows, [r.cells.get(name) for r in records]) for name in names]


def _split(columns: list[Column], options: ReadOptions) -> tuple[Column, list[Column]]:
    """The dates and the variables."""
    file, names = columns[0].file, tuple(column.name for column in columns)
    name = find_columns(names, options).get("date")
    dates = next((column for column in columns if column.name == name), None)
    if dates is None or (_numbers_rows(dates) and as_text(dates.cells[0]) in ("0", "1")):
        raise InputError(f"{file}: {missing_column('date', names, options)}.")
    variables = [c for c in columns if c is not dates and not _numbers_rows(c)]
    if not variables:
        raise InputError(f"{file}: it has no column of numbers beside {name!r}.")
    return dates, variables


def _numbers_rows(column: Column) -> bool:
    texts = (as_text(cell) or "0" for cell in column.cells)
    unnamed = not column.name or is_row_labels(column.name)
    return unnamed and all(text.strip().isdigit() for text in texts)


def _check_steps(column: Column, dates: list[datetime.date], period: str | None) -> None:
    """No date may repeat. With a `period`, each must have exactly one row."""
    order = sorted(range(len(dates)), key=dates.__getitem__)
    for earlier, later in pairwise(order):
        if dates[earlier] == dates[later]:
            problem = f"{dates[later]} is also the date of row {column.rows[earlier]}"
            raise column.error(later, f"{problem}. Keep one row for each date")
    if period is None:
        return
    numbers = period_numbers([dates[index] for index in order], period)
    for (earlier, start), (later, end) in pairwise(zip(order, numbers, strict=True)):
        before = f"{dates[earlier]} in row {column.rows[earlier]}"
        if end == start:
            problem = f"{dates[later]} is in the same {period} as {before}"
            raise column.error(later, f"{problem}. Keep one row for each {period}")
        if (missing := end - start - 1) > 0:
            gap = f"1 {period}" if missing == 1 else f"{missing:,} {period}s"
            advice = f"Add a row for every {period}, with empty cells where nothing is known"
            problem = f"there is a gap of {gap} between {before} and {dates[later]}"
            raise column.error(later, f"{problem}. {advice}")
