"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from underway.read.columns import ROW_LABELS, find_columns, missing_column
from underway.read.header import EXPANDS_TOO_FAR, TOO_WIDE, distinct, unused
from underway.read.limits import COLUMNS, MB, most_expanded
from underway.read.lines import UNDECODABLE
from underway.read.record import Broken, ReadOptions, Record, UnusableFile

_BATCH_ROWS = 64
_LONGEST_BINARY_ID = 64
_DAMAGE = (pa.ArrowException, OSError, ValueError, OverflowError, LookupError)
_UNREADABLE = object()


def read_parquet(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    try:
        with pa.OSFile(str(path)) as file:  # pyarrow would take a path for a URI
            table = pq.ParquetFile(file, buffer_size=MB, pre_buffer=False)
            yield from _read(table, most_expanded(file.size()), options)
    except _DAMAGE:
        raise UnusableFile("it is cut off, damaged or encrypted Parquet. Save it again") from None


def _read(table: Any, allowance: int, options: ReadOptions) -> Iterator[Record | Broken]:
    written = table.schema_arrow.names
    if len(written) > COLUMNS:
        raise UnusableFile(f"it is {TOO_WIDE}. Delete some")
    labels = "index" if options.required == "text" else ROW_LABELS
    names = distinct(labels if name == "__index_level_0__" else name for name in written)
    parts = find_columns(tuple(names), options)
    if options.required not in parts:
        raise UnusableFile(missing_column(options.required, names, options))
    groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
    # Never call group.column(), which aborts the process if the footer is damaged.
    if sum(max(group.total_byte_size, 0) for group in groups) > allowance:
        raise UnusableFile(EXPANDS_TOO_FAR)
    counted = {unused(name, names): steps for name, steps in _range_indexes(table).items()}
    prose = {parts.get("text"), parts.get("title")}
    end = 0
    for index, group in enumerate(groups):
        number, end = end, end + group.num_rows
        # One long text in a dictionary may fill every row of a batch.
        rows = max(1, min(_BATCH_ROWS, allowance // max(group.total_byte_size, 1)))
        try:
            for batch in table.iter_batches(rows, row_groups=[index], use_threads=False):
                allowance -= _cost(batch)
                if allowance < 0:
                    raise UnusableFile(EXPANDS_TOO_FAR)
                for row in zip(*map(_values, batch.columns), strict=True):
                    cells = {n: start + number * step for n, (start, step) in counted.items()}
                    number += 1
                    yield _record(
                        number, cells | dict(zip(names, row, strict=True)), prose, options
                    )
        except _DAMAGE:
            pass  # the next group stands alone
        if number < end:
            yield Broken(number + 1, f"{end - number:,} rows from here on are damaged")


def _cost(batch: Any) -> int:
    """Roughly its bytes in Python. A run of empty rows or list items packs to nothing."""
    nested = sum(column.nbytes for column in batch.columns if pa.types.is_nested(column.type))
    return int(batch.nbytes + 8 * nested + 100 * len(batch))


def _range_indexes(table: Any) -> dict[str, tuple[int, int]]:
    """pandas keeps a named index of evenly spaced numbers as its start and step, not a column."""
    try:
        return {
            str(index["name"]): (int(index["start"]), int(index["step"]))
            for index in table.schema_arrow.pandas_metadata["index_columns"]
            if isinstance(index, dict) and index["name"] is not None
            if len(range(index["start"], index["stop"], index["step"])) == table.metadata.num_rows
        }
    except (TypeError, RecursionError, *_DAMAGE):
        return {}


def _values(column: Any) -> list[object]:
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)  # as Python has it
    column.validate()
    try:
        return list(column.to_pylist())
    except _DAMAGE:
        return [_value(scalar) for scalar in column]


def _value(scalar: Any) -> object:
    try:
        return scalar.as_py()
    except UnicodeError:
        return scalar.as_buffer().to_pybytes() if hasattr(scalar, "as_buffer") else _UNREADABLE
    except _DAMAGE:
        try:
            return scalar.cast(pa.string()).as_py()  # such as a date after the year 9999
        except _DAMAGE:
            return _UNREADABLE


def _record(
    number: int, cells: dict[str, Any], prose: set[str | None], options: ReadOptions
) -> Record | Broken:
    for name, cell in cells.items():
        if cell is _UNREADABLE:
            return Broken(number, f"the cell in the column {name!r} can't be read")
        if isinstance(cell, bytes):
            try:
                cells[name] = cell.decode(options.encoding or "utf-8")
            except UnicodeError:
                if name in prose:
                    return Broken(number, f"the text {UNDECODABLE}")
                short = len(cell) <= _LONGEST_BINARY_ID
                cells[name] = cell.hex() if short else f"({len(cell):,} bytes)"
    return Record(number, cells)
