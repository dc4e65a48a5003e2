"""Write one table, given in groups of rows, as CSV, JSON Lines or Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import polars as pl

from underway.formulas import FORMULA, NEGATIVE_NUMBER

Format = Literal["csv", "parquet", "jsonl"]


def _write_csv(groups: Iterator[pl.DataFrame], path: Path) -> None:
    with path.open("wb") as file:
        for index, group in enumerate(groups):
            cells = group.with_columns(pl.col(pl.List(pl.String)).list.join("; "))
            cells = pl.DataFrame([_inert(c) if c.dtype == pl.String else c for c in cells])
            cells.columns = _inert(pl.Series(cells.columns)).to_list()
            # Without the byte order mark, Excel garbles accents.
            cells.write_csv(file, include_header=index == 0, include_bom=index == 0)


def _inert(cells: pl.Series) -> pl.Series:
    if not cells.str.contains(FORMULA).any():
        return cells
    return cells.zip_with(
        cells.str.contains(NEGATIVE_NUMBER).fill_null(False), cells.str.replace(FORMULA, "'${1}")
    )


def _write_jsonl(groups: Iterator[pl.DataFrame], path: Path) -> None:
    with path.open("wb") as file:
        for group in groups:
            group.write_ndjson(file)


def _write_parquet(groups: Iterator[pl.DataFrame], path: Path) -> None:
    import pyarrow.parquet  # slow to load, and only this format needs it

    first = next(groups).to_arrow()
    with pyarrow.parquet.ParquetWriter(path, first.schema, compression="zstd") as writer:
        writer.write_table(first)
        for group in groups:
            writer.write_table(group.to_arrow())


WRITERS = {"csv": _write_csv, "jsonl": _write_jsonl, "parquet": _write_parquet}
