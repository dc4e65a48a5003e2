"""The main job: into memory for Python, or streamed to a folder."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import polars as pl

from underway.article import Article
from underway.detect.article import Only
from underway.errors import InputError
from underway.pages.report import write_report
from underway.read.files import find_files, open_files
from underway.read.memory import frame_rows, open_objects
from underway.read.record import ReadOptions
from underway.run.pipeline import Run
from underway.run.results import Results
from underway.run.settings import Settings
from underway.tables.folder import ResultFolder, holds_results
from underway.tables.rows import Tables
from underway.tables.schemas import SCHEMAS


class Frame(Protocol):
    """A pandas or Polars frame."""

    @property
    def columns(self) -> Any: ...


PathLike: TypeAlias = str | os.PathLike[str]
News: TypeAlias = PathLike | Iterable[PathLike] | Iterable[Article | Mapping[str, Any]] | Frame


def extract(
    news: News,
    *,
    only: Only | None = None,
    model: PathLike | Iterable[PathLike] = (),
    threshold: float | None = None,
    workers: int | None = None,
    gazetteer: PathLike | None = None,
    source_places: PathLike | Mapping[str, str] | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    title_column: str | None = None,
    id_column: str | None = None,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Results:
    """Find the protest events and ongoing events in news articles.

    `news` is a path, several paths, a pandas or Polars frame, or an iterable of Article or dict.
    The options are those of `underway extract`. Unusable input raises InputError.
    """
    models = tuple(map(Path, [model] if isinstance(model, str | os.PathLike) else model))
    settings = Settings(
        only=only,
        models=models,
        threshold=threshold,
        workers=workers,
        gazetteer=None if gazetteer is None else Path(gazetteer),
        source_places=Path(source_places)
        if isinstance(source_places, str | os.PathLike)
        else source_places,
    )
    options = ReadOptions(
        text_column=text_column,
        date_column=date_column,
        title_column=title_column,
        id_column=id_column,
        date_format=date_format,
        encoding=encoding,
    )
    items = _listed(news)
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        with _run_on_files([Path(item) for item in items], settings, options) as run:
            return _gather(run)
    with tempfile.TemporaryDirectory(prefix="underway-") as scratch:
        return _gather(Run([], [open_objects(items, options)], settings, options, Path(scratch)))


def extract_to_folder(
    paths: list[Path],
    folder: ResultFolder,
    settings: Settings,
    options: ReadOptions,
    progress: Callable[[int, int], None],
) -> dict[str, Any]:
    """Stream the tables to disk and describe the run. `progress` gets records done and in all."""

    def batches(run: Run) -> Iterator[Tables]:
        done = 0
        for tables in run:
            done += sum(len(tables.get(name, ())) for name in ("articles", "skipped"))
            progress(done, run.records)
            yield tables

    with _run_on_files(paths, settings, options, folder) as run:
        folder.write(batches(run), run.describe, write_report, run.revise)
        return run.describe()


@contextmanager
def _run_on_files(
    paths: list[Path], settings: Settings, options: ReadOptions, folder: ResultFolder | None = None
) -> Iterator[Run]:
    files = find_files(paths, ignore=holds_results)
    if folder:
        aids = (settings.gazetteer, settings.source_places)
        folder.protect([*(file.path for file in files), *(a for a in aids if isinstance(a, Path))])
    with tempfile.TemporaryDirectory(prefix="underway-") as scratch:
        inputs = open_files(files, options, Path(scratch))
        yield Run([path.as_posix() for path in paths], inputs, settings, options, Path(scratch))


def _listed(news: Any) -> list[Any]:
    if isinstance(news, str | os.PathLike | Article | Mapping):
        return [news]
    if (rows := frame_rows(news)) is not None:
        return list(rows)
    if not isinstance(news, Iterable):
        raise InputError(f"Expected paths, a frame or articles, not {type(news).__name__}.")
    return list(news)


def _gather(run: Run) -> Results:
    batches = list(run)
    tables = {
        name: run.revise(name, pl.concat([b[name] for b in batches if name in b], how="diagonal"))
        for name in SCHEMAS
    }
    return Results(**tables, run=run.describe())
