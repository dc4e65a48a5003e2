"""Counts over time, from a result folder or from `Results`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from underway.analyse.series.periods import Freq
from underway.analyse.series.protests import Clock
from underway.analyse.series.table import Request, build_table
from underway.errors import InputError
from underway.files import PathLike, replacing
from underway.read.series_file import read_series
from underway.run.results import Results
from underway.run.settings import Frame
from underway.tables.folder import result_files
from underway.tables.formats import WRITERS
from underway.tables.schemas import SCHEMAS
from underway.tables.stored import scan_on_demand

_NOT_CSV = {".dta", ".json", ".jsonl", ".parquet", ".tsv", ".xls", ".xlsx"}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Series:
    """`table` has date, articles and a column for each variable. `notes` say what it leaves out."""

    table: pl.DataFrame
    notes: tuple[str, ...]
    inputs: tuple[Path, ...] = ()  # which `save` won't replace

    def save(self, path: PathLike) -> None:
        """Write the table as CSV, whole or not at all."""
        file = check_output(Path(path), self.inputs)
        try:
            with replacing(file) as partial:
                WRITERS["csv"](iter([self.table]), partial)
        except (PermissionError, NotADirectoryError, FileExistsError) as error:
            raise InputError(f"{path}: can't be written ({error.strerror}).") from None

    def __repr__(self) -> str:
        return "\n".join([repr(self.table), *self.notes])


def series(
    results: PathLike | Results,
    *,
    freq: Freq = "day",
    top: int = 20,
    terms: str | Iterable[str] = (),
    where: str | Iterable[str] | Mapping[str, object] = (),
    share: bool = False,
    clock: Clock = "reported",
    join: PathLike | Frame | Iterable[PathLike | Frame] = (),
    reporting_verbs: bool = False,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Series:
    """Count topics, protests and terms in each day, week or month.

    `results` is what `extract` returned, or a folder that it wrote. `where` is "COLUMN=VALUE",
    several of those, or a dict from columns to a value or a list. The other options are those of
    `underway series`. Unusable input raises InputError.
    """
    request = Request(
        freq=freq,
        top=top,
        terms=_several(terms),
        where=_conditions(where),
        share=share,
        clock=clock,
        reporting_verbs=reporting_verbs,
    )
    sources = [Path(s) if isinstance(s, str | os.PathLike) else s for s in _several(join)]
    outside = [
        (
            str(source) if isinstance(source, Path) else "join",
            read_series(source, regular=False, date_format=date_format, encoding=encoding),
        )
        for source in sources
    ]
    tables, run = open_results(results)
    table, notes = build_table(tables, run["settings"].get("only"), request, outside)
    inputs = [*(s for s in sources if isinstance(s, Path)), *map(Path, run.get("inputs") or ())]
    return Series(table=table, notes=tuple(notes), inputs=tuple(p.absolute() for p in inputs))


def open_results(
    results: PathLike | Results,
) -> tuple[Mapping[str, pl.LazyFrame], Mapping[str, Any]]:
    """The six tables, and what run.json holds."""
    if isinstance(results, Results):
        return {name: getattr(results, name).lazy() for name in SCHEMAS}, results.run
    if not isinstance(results, str | os.PathLike):
        raise InputError(f"Expected a result folder or Results, not {type(results).__name__}.")
    return scan_on_demand(Path(results))


def check_output(path: Path, inputs: Iterable[Path]) -> Path:
    """The file that `path` leads to. Raises InputError if a series there would do harm."""
    file = Path(os.path.realpath(path))
    if (
        str(path) == "-"
        or path.suffix.lower() in _NOT_CSV
        or (path.exists() and not file.is_file())
    ):
        raise InputError(f"{path}: a series is one CSV file. Name one, such as series.csv.")
    kept = {"a file of the run": [file.with_name(name) for name in result_files(file.parent)]}
    for what, others in (kept | {"an input": list(inputs)}).items():
        if file.exists() and any(other.exists() and file.samefile(other) for other in others):
            raise InputError(f"{path}: the series would replace {what}. Name another file.")
    return file


def _several(given: Any) -> list[Any]:
    single = isinstance(given, str) or hasattr(given, "columns") or not isinstance(given, Iterable)
    return [] if given is None else [given] if single else list(given)


def _conditions(where: str | Iterable[str] | Mapping[str, object]) -> list[tuple[str, str]]:
    if isinstance(where, Mapping):
        # An empty list is refused as an empty value is, lest it choose everything.
        return [(name, str(v)) for name, values in where.items() for v in _several(values) or [""]]
    conditions = []
    for condition in _several(where):
        column, equals, value = str(condition).partition("=")
        if not equals:
            raise InputError(f"--where: {condition!r} is not COLUMN=VALUE, as in country=IND.")
        conditions.append((column, value))
    return conditions
