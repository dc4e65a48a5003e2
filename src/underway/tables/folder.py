"""Write a result folder. Its tables appear only once all of them are whole."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.tables.formats import WRITERS, Format
from underway.tables.rows import Tables
from underway.tables.schemas import SCHEMAS

FORMAT_VERSION = 1
RUN_FILE = "run.json"
REPORT_FILE = "report.html"
_ROWS_PER_GROUP = 4096

Reporter = Callable[[Mapping[str, pl.LazyFrame], Mapping[str, Any], Path], None]


class ResultFolder:
    def __init__(self, path: Path, table_format: Format, *, overwrite: bool) -> None:
        """Raises InputError if results can't be written there without loss."""
        if table_format not in WRITERS:
            raise InputError(f"format: {table_format!r} is not one of csv, parquet and jsonl.")
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: this is a file. Name a folder for the results.")
        if not overwrite and any(path.glob("[!.]*")):
            raise InputError(f"{path}: the folder is not empty. Name another, or add --overwrite.")
        self.path = path
        self._format = table_format
        for file in filter(Path.exists, self._replaced_files()):
            try:
                file.open("ab").close()
            except OSError as error:
                raise InputError(f"{file}: can't be replaced ({error.strerror}).") from None

    def protect(self, inputs: Iterable[Path]) -> None:
        """Raise InputError if the results would replace one of these files."""
        replaced = set(map(os.path.realpath, self._replaced_files()))  # resolve() raises on a loop
        if clash := next((file for file in inputs if os.path.realpath(file) in replaced), None):
            raise InputError(f"{clash}: the results would replace this input. Name another folder.")

    def _replaced_files(self) -> list[Path]:
        """What this run writes, and an earlier run's tables, whatever their format."""
        earlier = _earlier_format(self.path)
        formats = [f for f in WRITERS if f in (self._format, earlier)]
        names = [
            RUN_FILE,
            REPORT_FILE,
            *(f"{table}.{suffix}" for table in SCHEMAS for suffix in formats),
        ]
        return [self.path / name for name in names]

    def write(
        self,
        batches: Iterable[Tables],
        describe: Callable[[], Mapping[str, Any]],
        report: Reporter,
        revise: Callable[[str, pl.DataFrame], pl.DataFrame] = lambda name, rows: rows,
    ) -> None:
        """Once the last batch is in, `revise` mends each table's rows, and `describe` the run."""
        batches = iter(batches)
        first = next(batches)  # a run that fails at once leaves no folder behind
        self.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".underway-", dir=self.path) as scratch:
            staging = Path(scratch)
            groups = _set_aside(chain([first], batches), revise, staging)
            finished = [staging / f"{name}.{self._format}" for name in SCHEMAS]
            for name, file in zip(SCHEMAS, finished, strict=True):
                WRITERS[self._format](map(_read, groups[name]), file)
            run = {"format_version": FORMAT_VERSION, "table_format": self._format, **describe()}
            scans = {name: pl.scan_ipc(files, glob=False) for name, files in groups.items()}
            report(scans, run, staging / REPORT_FILE)
            (staging / RUN_FILE).write_bytes(json.dumps(run, indent=2).encode() + b"\n")
            self._swap([*finished, staging / REPORT_FILE, staging / RUN_FILE], staging)

    def _swap(self, finished: list[Path], staging: Path) -> None:
        """Replace all of an earlier run's files, or none: one may be open in Excel."""
        old = [file for file in self._replaced_files() if file.is_file()]
        moves = [(file, staging / f"old-{file.name}") for file in old]
        moves += [(file, self.path / file.name) for file in finished]
        with ExitStack() as undo:
            for source, target in moves:
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()


def holds_results(folder: Path) -> bool:
    return _earlier_format(folder) is not None


def _earlier_format(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / RUN_FILE).read_bytes())["table_format"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _set_aside(
    batches: Iterable[Tables], revise: Callable[[str, pl.DataFrame], pl.DataFrame], staging: Path
) -> dict[str, list[Path]]:
    """Each table's rows on disk. The last article may still bring a column, or be an original."""
    schemas = {name: dict(schema) for name, schema in SCHEMAS.items()}
    parts: dict[str, list[Path]] = {name: [] for name in SCHEMAS}
    for number, tables in enumerate(batches):
        for name, table in tables.items():
            schemas[name] |= table.schema
            parts[name].append(staging / f"{name}-part-{number}.arrow")
            table.write_ipc(parts[name][-1], compression="lz4")
    groups: dict[str, list[Path]] = {name: [] for name in SCHEMAS}
    for name, files in groups.items():
        for number, group in enumerate(_groups(pl.DataFrame(schema=schemas[name]), parts[name])):
            files.append(staging / f"{name}-{number}.arrow")
            revise(name, group).write_ipc(files[-1], compression="lz4")
    return groups


def _read(file: Path) -> pl.DataFrame:
    return pl.read_ipc(file.read_bytes())


def _groups(empty: pl.DataFrame, parts: Iterable[Path]) -> Iterator[pl.DataFrame]:
    """The parts in larger groups, each with all columns. There is always at least one."""
    group = empty
    for part in parts:
        if len(group) >= _ROWS_PER_GROUP:
            yield group
            group = empty
        group = pl.concat([group, _read(part)], how="diagonal")
        part.unlink()
    yield group
