"""The stages of a run, in order: read, detect, tabulate."""

import platform
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from itertools import chain
from typing import Any

from underway.article import Article, Skipped
from underway.detect.article import detect
from underway.errors import InputError
from underway.models.folder import load_models
from underway.read.files import Input
from underway.read.record import ReadOptions
from underway.read.source import UNREAD_DATE
from underway.run.settings import Settings
from underway.run.workers import map_in_order
from underway.tables.ids import Identities, Identity
from underway.tables.rows import Rows, Tables

Batch = list[tuple[Identity, Article] | Skipped]

# About a third of a second of work: long beside the cost of sending it, short beside a run.
_BATCH_CHARACTERS = 40_000
_RECORD_CHARACTERS = 100


class Run:
    """Iterate to do the work, one batch of tables at a time."""

    def __init__(
        self,
        names: Sequence[str],
        inputs: Sequence[Input],
        settings: Settings,
        options: ReadOptions,
    ) -> None:
        self._names = names
        self._inputs = inputs
        self._settings = settings
        self._options = options
        self._started = time.monotonic()
        self._models = load_models(settings.models)
        self._counts: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self.records = sum(map(len, inputs))

    def __iter__(self) -> Iterator[Tables]:
        work = partial(_tabulate, self._settings)
        batches = _batches(chain.from_iterable(self._inputs))
        held = []  # until there is an article, so that a run with none gives nothing
        for tables in map_in_order(work, batches, self._settings.workers):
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

    def describe(self) -> dict[str, Any]:
        """What run.json records."""
        settings = asdict(self._settings) | {"models": list(map(str, self._settings.models))}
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
        self._reasons.update(tables["skipped"]["reason"])


def _batches(records: Iterable[Article | Skipped]) -> Iterator[Batch]:
    identities = Identities()
    batch: Batch = []
    size = 0
    for record in records:
        size += _RECORD_CHARACTERS
        if isinstance(record, Skipped):
            batch.append(record)
        else:
            batch.append((identities.assign(record), record))
            size += len(record.text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tabulate(settings: Settings, batch: Batch) -> Tables:
    models = load_models(settings.models)
    rows = Rows()
    for item in batch:
        if isinstance(item, Skipped):
            rows.add_skipped(item)
            continue
        identity, article = item
        title, text = article.title or "", article.text
        findings = detect(title, text, models, only=settings.only, threshold=settings.threshold)
        rows.add_article(identity, article, findings)
    return rows.tables()
