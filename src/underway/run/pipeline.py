"""A whole run: read the articles, have workers take them in batches, and merge the events."""

import json
import platform
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.models.folder import load_models
from underway.read.files import Input
from underway.read.record import ReadOptions
from underway.read.source import UNREAD_DATE
from underway.resolve.places.dump import extend_gazetteer
from underway.resolve.places.gazetteer import SHIPPED, load_gazetteer
from underway.resolve.places.home_towns import home_towns, source_key
from underway.run.batches import in_batches, work_through
from underway.run.settings import Settings
from underway.run.workers import map_in_order
from underway.tables.links import Links
from underway.tables.rows import Tables


class Run:
    """Iterate to do the work, one batch of tables at a time. `events` comes last, alone."""

    def __init__(
        self,
        names: Sequence[str],
        inputs: Sequence[Input],
        settings: Settings,
        options: ReadOptions,
        scratch: Path,
    ) -> None:
        self._names = names
        self._inputs = inputs
        self._settings = settings
        self._options = options
        self._started = time.monotonic()
        self._models = load_models(settings.models)
        self._gazetteer = SHIPPED
        if settings.gazetteer:
            self._gazetteer = scratch / "gazetteer"
            extend_gazetteer(settings.gazetteer, scratch).save(self._gazetteer)
        self._homes = {}
        if settings.source_places is not None:
            gazetteer = load_gazetteer(self._gazetteer)
            self._homes = home_towns(settings.source_places, gazetteer, options.encoding)
        self._links = Links()
        self._counts: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self.records = sum(map(len, inputs))

    def __iter__(self) -> Iterator[Tables]:
        work = partial(work_through, self._settings, self._gazetteer, self._homes)
        batches = in_batches(chain.from_iterable(self._inputs))
        held = []  # until there is an article, so that a run with none gives nothing
        for tables, reports, fingerprints in map_in_order(work, batches, self._settings.workers):
            self._links.add(tables["articles"]["article_id"], reports, fingerprints)
            self._count(tables)
            held.append(tables)
            if self._counts["articles"]:
                yield from held
                held.clear()
        if not self._counts["articles"]:
            reason = next(iter(self._reasons), "there are no files")
            raise InputError(
                f"{', '.join(self._names) or 'The input'}: no usable article: {reason}."
            )
        events = self._links.merge()
        self._counts.update(events=len(events), duplicates=self._links.duplicates)
        yield {"events": events}

    def revise(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Fill in what a batch could not know. Call it after the last batch."""
        return self._links.revise(name, rows)

    def describe(self) -> dict[str, Any]:
        """What run.json records."""
        settings = json.loads(json.dumps(vars(self._settings), default=_as_json))
        return {
            "versions": {
                **{package: version(package) for package in ("underway", "onnxruntime")},
                "python": platform.python_version(),
                "models": {task: model.name for task, model in self._models.items()},
            },
            "settings": settings | asdict(self._options),
            "inputs": list(self._names),
            "counts": dict(self._counts),
            "skipped_reasons": dict(self._reasons.most_common()),
            "timings": {"seconds": round(time.monotonic() - self._started, 3)},
        }

    def _count(self, tables: Tables) -> None:
        articles = tables["articles"]
        self._counts.update({name: len(table) for name, table in tables.items()})
        self._counts["undated_articles"] += articles["date"].null_count()
        unread = articles[UNREAD_DATE].count() if UNREAD_DATE in articles else 0
        self._counts["unread_dates"] += unread
        if self._homes:
            sources = articles["source"].drop_nulls()
            self._counts["articles_with_home_town"] += sum(
                source_key(s) in self._homes for s in sources
            )
        self._reasons.update(tables["skipped"]["reason"])


def _as_json(value: Path | Mapping[str, str]) -> object:
    return str(value) if isinstance(value, Path) else dict(value)
