"""The stages that each article goes through alone, in order: detect, resolve, tabulate."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from underway.article import Article, Skipped
from underway.detect.article import detect
from underway.models.folder import load_models
from underway.resolve.accounts import Report
from underway.resolve.article import resolve
from underway.resolve.merging.duplicates import Fingerprint, fingerprint
from underway.resolve.places.gazetteer import Place, load_gazetteer
from underway.resolve.places.home_towns import source_key
from underway.run.settings import Settings
from underway.tables.ids import Identities, Identity
from underway.tables.rows import Rows, Tables

Batch = list[tuple[Identity, Article] | Skipped]

# About a third of a second of work: long beside the cost of sending it, short beside a run.
_BATCH_CHARACTERS = 40_000
_RECORD_CHARACTERS = 100


class Done(NamedTuple):
    tables: Tables
    reports: list[Report]
    fingerprints: list[Fingerprint]


def in_batches(records: Iterable[Article | Skipped]) -> Iterator[Batch]:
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


def work_through(
    settings: Settings, gazetteer: Path, homes: Mapping[str, Place], batch: Batch
) -> Done:
    """`homes` holds each source's home town, by `source_key`."""
    models, only, threshold = load_models(settings.models), settings.only, settings.threshold
    rows = Rows()
    articles = []
    # One stage at a time, since the model would push the rules out of the processor's cache.
    for item in batch:
        if isinstance(item, Skipped):
            rows.add_skipped(item)
        else:
            title, text = item[1].title or "", item[1].text
            articles.append((*item, detect(title, text, models, only=only, threshold=threshold)))
    reports, fingerprints = [], []
    for identity, article, findings in articles:
        home = homes.get(source_key(article.source or ""))
        events = (
            resolve(article, findings, load_gazetteer(gazetteer), home) if findings.clusters else []
        )
        reports += rows.add_article(identity, article, findings, events)
        fingerprints.append(fingerprint(identity.key, article, [event.account for event in events]))
    return Done(rows.tables(), reports, fingerprints)
