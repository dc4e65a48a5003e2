"""A whole run: read the articles, have workers take them in shards, and merge the events."""

import functools
import json
import platform
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import polars as pl

from underway.article import Article, Skipped
from underway.errors import InputError
from underway.findings import TASKS
from underway.models.folder import load_models
from underway.progress import Progress, no_progress
from underway.read.cells import CUT_SHORT, UNREAD_DATE
from underway.read.decisions import read_decisions
from underway.read.intake import Intake
from underway.read.record import ReadOptions
from underway.read.stream import EMPTY, Entry
from underway.resolve.places.dump import extend_gazetteer
from underway.resolve.places.gazetteer import SHIPPED, load_gazetteer
from underway.resolve.places.home_towns import home_towns, source_key
from underway.run.cache import Cache
from underway.run.pages import with_pages_parsed
from underway.run.reread import reread
from underway.run.settings import Frame, Settings
from underway.run.shards import UNSCORED, Job, in_shards
from underway.run.workers import LocalWorkers, Workers
from underway.tables.corrections.plan import Plan
from underway.tables.links import Links
from underway.tables.rows import Tables

_LARGE_RUN = 5000  # records. After a smaller one, workers stay ready for the next call
_INTAKE_IN_MEMORY = 16_000_000  # bytes
_MARKS = {"unread_dates": UNREAD_DATE, "cut_short": CUT_SHORT, "other_language": UNSCORED}


class Run:
    """Within `with`, call `read` and then iterate over `tables`. `events` comes last, alone."""

    def __init__(
        self,
        names: Sequence[str],
        settings: Settings,
        options: ReadOptions,
        scratch: Path,
        progress: Progress = no_progress,
    ) -> None:
        self._names = names
        self._settings = settings
        self._options = options
        self._scratch = scratch
        self._progress = progress
        self._started = time.monotonic()
        self._models = load_models(settings.models)
        self._gazetteer = None
        if settings.gazetteer:
            self._gazetteer = scratch / "gazetteer"
            extend_gazetteer(settings.gazetteer, scratch).save(self._gazetteer)
        self._homes = {}
        if settings.source_places is not None:
            gazetteer = load_gazetteer(self._gazetteer or SHIPPED)
            self._homes = home_towns(settings.source_places, gazetteer, options.encoding)
        plan = None
        if settings.corrections is not None:
            decisions = read_decisions(settings.corrections, options.encoding)
            plan = Plan(decisions, load_gazetteer(self._gazetteer or SHIPPED))
        self._links = Links(plan)
        self._counts: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._resources = ExitStack()
        self._workers: Workers = LocalWorkers(settings.workers)
        self._reused = 0

    def __enter__(self) -> Self:
        if self._settings.scheduler:
            from underway.run.cluster import connect  # an extra

            self._workers = self._resources.enter_context(connect(self._settings.scheduler))
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self._workers.stop(at_once=True)
        self._resources.close()

    def read(self, entries: Iterable[Entry]) -> Intake:
        """Raises InputError if there is no usable article."""
        store = self._resources.enter_context(
            tempfile.SpooledTemporaryFile(_INTAKE_IN_MEMORY, dir=str(self._scratch))  # noqa: SIM115
        )
        intake = Intake(self._counted(with_pages_parsed(entries, self._workers)), store)
        if not any(isinstance(record, Article) for record in intake):
            raise InputError(_nothing_usable(intake, ", ".join(self._names) or "The input"))
        return intake

    def tables(self, intake: Intake, cache: Cache | None = None) -> Iterator[Tables]:
        job = Job(
            only=self._settings.only,
            threshold=self._settings.threshold,
            models=tuple(map(self._workers.share, self._settings.models)),
            gazetteer=self._workers.share(self._gazetteer) if self._gazetteer else None,
            homes=self._homes,
        )
        for done in self._workers.map(job.work_through, in_shards(intake, cache)):
            if cache:
                cache.keep(done.to_cache)
            self._links.add(done.tables, done.links)
            self._count(done.tables)
            self._reused += done.reused
            records = self._counts["articles"] + self._counts["skipped"]
            self._progress("Finding events", records, len(intake))
            yield done.tables
        self._progress("Merging and writing", len(intake), None)
        if len(intake) >= _LARGE_RUN:
            self._workers.stop(at_once=False)
        here = replace(job, gazetteer=self._gazetteer)
        events = self._links.merge(lambda keys: reread(keys, intake, here, cache, self._models))
        self._counts.update(events=len(events), duplicates=self._links.duplicates)
        if self._links.corrections:
            self._counts["corrected_events"] = events["corrected"].count()
        yield {"events": events}

    def revise(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Fill in what a shard could not know. Call it after the last shard."""
        revised = self._links.revise(name, rows)
        self._counts[name] -= len(rows) - len(revised)
        return revised

    def describe(self) -> dict[str, Any]:
        """What run.json records."""
        settings = json.loads(json.dumps(vars(self._settings), default=_as_json))
        return {
            "versions": {
                **_package_versions(),
                "python": platform.python_version(),
                "models": {task: self._models[task].name for task in TASKS},
            },
            "settings": settings | asdict(self._options),
            "inputs": list(self._names),
            "counts": dict(self._counts),
            "skipped_reasons": dict(self._reasons.most_common()),
            **self._describe_corrections(),
            "timings": {
                "seconds": round(time.monotonic() - self._started, 3),
                "articles_already_read": self._reused,
            },
        }

    def _describe_corrections(self) -> dict[str, Any]:
        if not self._links.corrections:
            return {}
        given = self._settings.corrections
        file = given.as_posix() if isinstance(given, Path) else None
        return {"corrections": {"file": file, **self._links.corrections.describe()}}

    def _counted(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for number, entry in enumerate(entries):
            if number % 100 == 0:
                self._progress("Reading files", number, None)
            yield entry

    def _count(self, tables: Tables) -> None:
        articles = tables["articles"]
        self._counts.update({name: len(table) for name, table in tables.items()})
        self._counts["undated_articles"] += articles["date"].null_count()
        for name, column in _MARKS.items():
            self._counts[name] += articles[column].count() if column in articles else 0
        if self._homes:
            sources = articles["source"].drop_nulls()
            self._counts["articles_with_home_town"] += sum(
                source_key(s) in self._homes for s in sources
            )
        self._reasons.update(tables["skipped"]["reason"])


@functools.cache  # looking them up takes longer than reading a short article
def _package_versions() -> dict[str, str]:
    return {package: version(package) for package in ("underway", "onnxruntime")}


def _nothing_usable(intake: Intake, inputs: str) -> str:
    first = next(iter(intake), None)
    if not isinstance(first, Skipped):
        return f"{inputs}: {EMPTY}."
    if len(intake) == 1 and first.position is None:
        return f"{first.file or inputs}: {first.reason}."
    file = "" if first.file in (None, inputs) else f"{first.file}: "
    position = "" if first.position is None else f" (at position {first.position})"
    return f"{inputs}: no usable article: {file}{first.reason}{position}."


def _as_json(value: Path | Mapping[str, str] | Frame) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return str(value) if isinstance(value, Path) else "a data frame"
