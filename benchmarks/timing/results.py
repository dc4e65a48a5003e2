"""A small and a large result, for the commands that work on one."""

from dataclasses import replace
from functools import cache

import polars as pl

import underway
from underway.tables.schemas import SCHEMAS

_IDS = "^(article_id|event_id|mention_id|duplicate_of)$"


@cache
def results(bench):
    """Each by its size in words. The large one repeats a run's rows, under new ids."""
    news = bench.corpus("current-events.jsonl.gz")
    small = underway.extract(news[: bench.pick(200, 50)])
    made = [small] if bench.quick else [small, _repeated(underway.extract(news[:4000]), 25)]
    return {f"{len(found.articles):,} articles": found for found in made}


def _repeated(found, times):
    def copies(table):
        return pl.concat(table.with_columns(pl.col(_IDS) + f"-{copy}") for copy in range(times))

    return replace(found, **{name: copies(getattr(found, name)) for name in SCHEMAS})
