"""Hold each table's rows on disk until the run ends, so that memory does not grow with them."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from underway.tables.rows import Tables
from underway.tables.schemas import SCHEMAS

_ROWS_PER_GROUP, _BYTES_PER_GROUP = 16_384, 8_000_000


class _Table:
    def __init__(self, name: str, staging: Path) -> None:
        self.name = name
        self.schema = dict(SCHEMAS[name])
        self.files: list[Path] = []
        self._staging = staging
        self._parts: list[pl.DataFrame] = []
        self._rows = self._bytes = 0

    def add(self, rows: pl.DataFrame) -> None:
        self.schema |= rows.schema
        if len(rows):
            self._parts.append(rows)
            self._rows += len(rows)
            self._bytes += int(rows.estimated_size())
        if self._rows >= _ROWS_PER_GROUP or self._bytes >= _BYTES_PER_GROUP:
            self.flush()

    def flush(self) -> None:
        """There is always at least one group."""
        if self._parts or not self.files:
            self.files.append(self._staging / f"{self.name}-{len(self.files)}.arrow")
            _write_group(self.with_all_columns(*self._parts), self.files[-1])
            self._parts, self._rows, self._bytes = [], 0, 0

    def with_all_columns(self, *parts: pl.DataFrame) -> pl.DataFrame:
        return pl.concat([pl.DataFrame(schema=self.schema), *parts], how="diagonal", rechunk=True)


def set_aside(
    shards: Iterable[Tables], revise: Callable[[str, pl.DataFrame], pl.DataFrame], staging: Path
) -> dict[str, list[Path]]:
    """Each table in groups of rows. The last article may bring a column, or be an original."""
    tables = {name: _Table(name, staging) for name in SCHEMAS}
    for shard in shards:
        for name, rows in shard.items():
            tables[name].add(rows)
    for name, table in tables.items():
        table.flush()
        for file in table.files:
            rows = read_group(file)
            if not (revised := revise(name, table.with_all_columns(rows))).equals(rows):
                _write_group(revised, file)
    return {name: table.files for name, table in tables.items()}


def read_group(file: Path) -> pl.DataFrame:
    return pl.read_ipc(file.read_bytes())


def _write_group(rows: pl.DataFrame, file: Path) -> None:
    """Python does the writing, so that a full disk is an OSError that names the file."""
    content = io.BytesIO()
    rows.write_ipc(content, compression="lz4")
    file.write_bytes(content.getbuffer())
