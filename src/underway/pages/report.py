"""Write report.html: choose what the page needs from the tables. docs/report.md describes it."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from underway.analyse.topics import leading_topics, topic_articles
from underway.pages.bundle import asset, json_columns, write_page
from underway.pages.evidence import choose_mentions, event_sources, evidence
from underway.tables.schemas import SCHEMAS

MOST_EVENTS = 150_000
MOST_SENTENCES = 400_000
_TOPICS = 16
_EVENTS_PER_BLOCK = 500  # the page unpacks a block's sentences when one of its events is opened
_SCRIPTS = [
    "data.js",
    "dom.js",
    "calendar.js",
    "events.js",
    "charts.js",
    "summary.js",
    "filters.js",
    "timeline.js",
    "coverage.js",
    "map.js",
    "topics.js",
    "table.js",
    "event-table.js",
    "drawer.js",
    "detail.js",
    "report.js",
]


def write_report(tables: Mapping[str, pl.LazyFrame], run: Mapping[str, Any], path: Path) -> None:
    """The tables may be larger than memory. The same tables give the same bytes."""
    write_page(
        path, page="report", title="Protest events", scripts=_SCRIPTS, data=_data(tables, run)
    )


def _data(
    tables: Mapping[str, pl.LazyFrame], run: Mapping[str, Any]
) -> Iterator[tuple[str, bytes]]:
    coverage = _coverage(tables["articles"])
    events = _chosen_events(tables["events"])
    mentions = choose_mentions(events, tables["mentions"], tables["articles"])
    topics, topic_days = _topics(tables["ongoing"], tables["articles"])
    versions = run.get("versions") or {}
    about = {
        "only": run["settings"].get("only"),
        "threshold": run["settings"].get("threshold"),
        "version": versions.get("underway"),
        "models": sorted(set((versions.get("models") or {}).values())),
        "eventsFound": (run.get("counts") or {}).get("events"),
        "corrections": _corrections(run),
        "eventsInTable": _count(tables["events"]),
        "skipped": _count(tables["skipped"]),
        "columns": list(SCHEMAS["events"]),
        "eventsPerBlock": _EVENTS_PER_BLOCK,
        "topics": topics.to_dicts(),
    }
    yield "data-about", json.dumps(about).encode()
    yield "data-world", asset("world.json")
    yield "data-country-codes", asset("country-codes.json")
    yield "data-coverage", json_columns(coverage)
    yield "data-topic-days", json_columns(topic_days)
    yield "data-events", json_columns(events.with_columns(event_sources(mentions, len(events))))
    blocks = evidence(mentions, tables, MOST_SENTENCES, _EVENTS_PER_BLOCK)
    for number, block in blocks:
        yield f"data-evidence-{number}", json_columns(block)


def _corrections(run: Mapping[str, Any]) -> dict[str, int] | None:
    """Only the counts, as the rest names the user's file."""
    outcome = run.get("corrections")
    return outcome and {key: outcome.get(key) for key in ("decisions", "applied", "dropped_events")}


def _coverage(articles: pl.LazyFrame) -> pl.DataFrame:
    """How many articles each source has on each day, and how many of them are reprints."""
    return (
        articles.group_by("source", "date")
        .agg(articles=pl.len(), reprints=pl.col("duplicate_of").count())
        .sort("source", "date")
        .collect(engine="streaming")
    )


def _chosen_events(events: pl.LazyFrame) -> pl.DataFrame:
    """All events in their order, or else the MOST_EVENTS most reported."""
    numbered = events.select(list(SCHEMAS["events"])).with_row_index("row")
    ranks = ["n_articles", "score", "row"]
    best = (
        numbered.select(ranks)
        .sort(ranks, descending=[True, True, False], nulls_last=True)
        .head(MOST_EVENTS)
    )
    return (
        numbered.join(best, on="row", how="semi")
        .sort("row")
        .drop("row")
        .collect(engine="streaming")
    )


def _topics(ongoing: pl.LazyFrame, articles: pl.LazyFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The leading topics, and in how many articles each is on each day."""
    topics = leading_topics(ongoing, articles, _TOPICS)
    leading = ongoing.filter(pl.col("lemma").is_in(topics["lemma"].to_list()))
    days = topic_articles(leading, articles).group_by("lemma", "date").agg(articles=pl.len())
    return topics, days.sort("lemma", "date").collect(engine="streaming")


def _count(table: pl.LazyFrame) -> int:
    return int(table.select(pl.len()).collect(engine="streaming").item())
