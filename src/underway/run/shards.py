"""The stages that each article goes through alone, in order: detect, resolve, tabulate."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from underway.article import Article, Skipped
from underway.detect.article import Only, detect
from underway.detect.language import other_language
from underway.findings import Findings
from underway.memory import without_collection
from underway.models.folder import Models, load_models
from underway.resolve.article import resolve
from underway.resolve.merging.duplicates import fingerprint
from underway.resolve.places.gazetteer import SHIPPED, Place, load_gazetteer
from underway.resolve.places.home_towns import source_key
from underway.run.cache import Cache, pack, unpack
from underway.tables import links
from underway.tables.ids import Identities, Identity
from underway.tables.rows import Rows, Tables

UNSCORED = "unscored_language"
# About a third of a second of work: long beside the cost of sending it, short beside a run.
_SHARD_CHARACTERS = 40_000
_RECORD_CHARACTERS = 100


class Task(NamedTuple):
    identity: Identity
    article: Article
    cache_key: bytes | None
    cached: bytes | None


Shard = list[Task | Skipped]


class Done(NamedTuple):
    tables: Tables
    links: bytes
    to_cache: dict[bytes, bytes]
    reused: int


def in_shards(records: Iterable[Article | Skipped], cache: Cache | None) -> Iterator[Shard]:
    """Where shards end does not depend on the cache, so a resumed run writes the same bytes."""
    identities = Identities()
    shard: Shard = []
    size = 0
    for record in records:
        size += _RECORD_CHARACTERS
        if isinstance(record, Skipped):
            shard.append(record)
        else:
            key = cache.key(record) if cache else None
            cached = cache.get(key) if cache and key else None
            shard.append(Task(identities.assign(record), record, key, cached))
            size += len(record.text) + sum(len(cell or "") for cell in record.extra.values()) // 10
        if size >= _SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


@dataclass(frozen=True, kw_only=True)
class Job:
    """All that a worker needs to know, beside a shard."""

    only: Only | None
    threshold: float | None
    models: tuple[os.PathLike[str], ...]
    gazetteer: os.PathLike[str] | None
    homes: Mapping[str, Place]  # by source_key

    @without_collection()
    def work_through(self, shard: Shard) -> Done:
        rows = Rows()
        for skipped in (item for item in shard if isinstance(item, Skipped)):
            rows.add_skipped(skipped)
        tasks = [item for item in shard if isinstance(item, Task)]
        # One stage at a time, since the model would push the rules out of the processor's cache.
        found = self.findings([(task.article, task.cached) for task in tasks])
        reports, fingerprints, to_cache = [], [], {}
        for task, (article, findings) in zip(tasks, found, strict=True):
            if task.cache_key and not task.cached and article is task.article:
                to_cache[task.cache_key] = pack(findings)
            events = []
            if findings.clusters:
                gazetteer = load_gazetteer(Path(self.gazetteer or SHIPPED))
                home = self.homes.get(source_key(article.source or ""))
                events = resolve(article, findings, gazetteer, home)
            reports += rows.add_article(task.identity, article, findings, events)
            accounts = [event.account for event in events]
            fingerprints.append(fingerprint(task.identity.key, article, accounts))
        reused = sum(task.cached is not None for task in tasks)
        return Done(rows.tables(), links.pack(reports, fingerprints), to_cache, reused)

    def findings(
        self, articles: Sequence[tuple[Article, bytes | None]], models: Models | None = None
    ) -> list[tuple[Article, Findings]]:
        """Each comes with what the cache holds of it. One that no model can read is marked so."""
        found: dict[int, tuple[Article, Findings]] = {}
        by_language: defaultdict[str | None, dict[int, Article]] = defaultdict(dict)
        for number, (article, cached) in enumerate(articles):
            if cached:
                found[number] = (article, unpack(cached, article))
            else:
                by_language[other_language(article.text)][number] = article
        for language, own in by_language.items():
            models = models or load_models(map(Path, self.models))
            able = {
                t: m for t, m in models.items() if not language or language in m.other_languages
            }
            if able:
                texts = ((article.title or "", article.text) for article in own.values())
                detected = detect(texts, able, only=self.only, threshold=self.threshold)
                found |= zip(own, zip(own.values(), detected, strict=True), strict=True)
            else:
                for number, article in own.items():
                    marked = replace(article, extra={**article.extra, UNSCORED: language})
                    found[number] = (marked, Findings(None, (), (), ()))
        return [found[number] for number in range(len(articles))]
