"""The main job: into memory for Python, or streamed to a folder."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from underway.article import Article
from underway.detect.article import Only
from underway.errors import InputError
from underway.files import PathLike
from underway.pages.report import write_report
from underway.progress import Progress
from underway.read.files import check_paths, find_files
from underway.read.memory import frame_rows, object_entries
from underway.read.record import ReadOptions
from underway.read.stream import read_entries
from underway.run.cache import open_cache
from underway.run.pipeline import Run
from underway.run.results import Results
from underway.run.settings import Frame, Settings
from underway.tables.folder import ResultFolder, result_files
from underway.tables.schemas import SCHEMAS

News: TypeAlias = PathLike | Iterable[PathLike] | Iterable[Article | Mapping[str, Any]] | Frame


def extract(
    news: News,
    *,
    only: Only | None = None,
    model: PathLike | Iterable[PathLike] = (),
    threshold: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    gazetteer: PathLike | None = None,
    source_places: PathLike | Mapping[str, str] | None = None,
    corrections: PathLike | Frame | None = None,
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
        scheduler=scheduler,
        gazetteer=None if gazetteer is None else Path(gazetteer),
        source_places=Path(source_places)
        if isinstance(source_places, str | os.PathLike)
        else source_places,
        corrections=Path(corrections)
        if isinstance(corrections, str | os.PathLike)
        else corrections,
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
    are_paths = items and all(isinstance(item, str | os.PathLike) for item in items)
    paths = [Path(item) for item in items] if are_paths else []
    check_paths(paths)
    with (
        tempfile.TemporaryDirectory(prefix="underway-") as scratch,
        Run([path.as_posix() for path in paths], settings, options, Path(scratch)) as run,
    ):
        if paths:
            entries = read_entries(_news_files(paths, settings), paths, options, Path(scratch))
        else:
            entries = object_entries(items, options)
        shards = list(run.tables(run.read(entries)))
        tables = {
            name: run.revise(
                name, pl.concat([s[name] for s in shards if name in s], how="diagonal")
            )
            for name in SCHEMAS
        }
        return Results(**tables, run=run.describe())


def extract_to_folder(
    paths: list[Path],
    folder: ResultFolder,
    settings: Settings,
    options: ReadOptions,
    progress: Progress,
) -> dict[str, Any]:
    """Stream the tables to disk and describe the run, which goes on from any earlier one's work."""
    check_paths(paths)
    aids = (settings.gazetteer, settings.source_places, settings.corrections)
    folder.protect(aid for aid in aids if isinstance(aid, Path))
    names = [path.as_posix() for path in paths]
    with folder.claim() as work, Run(names, settings, options, work.scratch, progress) as run:
        files = folder.protected(_news_files(paths, settings))
        intake = run.read(read_entries(files, paths, options, work.scratch))
        with open_cache(work.cache_file, settings) as cache:
            folder.write(work, run.tables(intake, cache), run.describe, write_report, run.revise)
        return run.describe()


def _news_files(paths: list[Path], settings: Settings) -> Iterator[Path]:
    corrections = settings.corrections if isinstance(settings.corrections, Path) else None
    return find_files(paths, result_files, besides=corrections)


def _listed(news: Any) -> list[Any]:
    if isinstance(news, str | os.PathLike | Article | Mapping):
        return [news]
    if (rows := frame_rows(news)) is not None:
        return list(rows)
    if not isinstance(news, Iterable):
        raise InputError(f"Expected paths, a frame or articles, not {type(news).__name__}.")
    return list(news)
