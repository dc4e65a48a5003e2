"""Go back to the few articles whose events a correction takes apart."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from underway.article import Article, Skipped
from underway.models.folder import Models
from underway.resolve.parts import Parts
from underway.resolve.places.gazetteer import SHIPPED, load_gazetteer
from underway.resolve.places.home_towns import source_key
from underway.resolve.story import Story
from underway.run.cache import Cache
from underway.run.shards import Job


def reread(
    keys: Mapping[int, str],
    records: Iterable[Article | Skipped],
    job: Job,
    cache: Cache | None,
    models: Models,
) -> dict[str, Parts]:
    """`keys` gives each wanted article's key by its number. With a cache, the model rests."""
    gazetteer = load_gazetteer(Path(job.gazetteer or SHIPPED))
    articles = (record for record in records if isinstance(record, Article))
    found = {}
    for number, article in zip(range(max(keys, default=-1) + 1), articles, strict=False):
        if number in keys:
            cached = cache.get(cache.key(article)) if cache else None
            ((_, findings),) = job.findings([(article, cached)], models)
            home = job.homes.get(source_key(article.source or ""))
            found[keys[number]] = Parts(Story(article, findings, gazetteer, home))
    return found
