"""The sentences, spans and articles behind the events in a report.

Events are known by `event`, their position in the page. Rows may have been deleted from any table.
"""

from collections.abc import Iterator, Mapping

import polars as pl


def choose_mentions(
    events: pl.DataFrame, mentions: pl.LazyFrame, articles: pl.LazyFrame
) -> pl.DataFrame:
    """The events' mentions without their text, in reading order: earliest first, reprints last."""
    positions = events.lazy().select("event_id").with_row_index("event")
    sources = articles.select(
        "article_id", "date", "source", reprint=pl.col("duplicate_of").is_not_null()
    ).unique("article_id", keep="first")
    return (
        mentions.select("mention_id", "event_id", "article_id", "field", "start")
        .join(positions, on="event_id")
        .join(sources, on="article_id", how="left")
        .sort(
            "event",
            pl.col("reprint").fill_null(False),
            "date",
            "article_id",
            pl.col("field") != "title",
            "start",
            "mention_id",
            nulls_last=True,
        )
        .select("event", "mention_id", "article_id", "source")
        .collect(engine="streaming")
    )


def event_sources(mentions: pl.DataFrame, events: int) -> pl.DataFrame:
    """For each event in order, its `sources` and how many `sentences` report it."""
    found = mentions.group_by("event").agg(
        sources=pl.col("source").drop_nulls().unique(maintain_order=True), sentences=pl.len()
    )
    every = pl.select(event=pl.int_range(events).cast(mentions.schema["event"]))
    return every.join(found, on="event", how="left", maintain_order="left").drop("event")


def evidence(
    mentions: pl.DataFrame, tables: Mapping[str, pl.LazyFrame], most: int, events_per_block: int
) -> Iterator[tuple[int, pl.DataFrame]]:
    """Yield numbered blocks of sentences, with their articles and spans.

    Beyond `most` sentences in all, the events with the most lose their last ones.
    `start`, `end` and `role` list the spans, in code points from the start of the sentence.
    """
    rank = pl.int_range(pl.len()).over("event")
    kept = mentions.with_row_index("order").sort(rank, "order").head(most).drop("source").lazy()
    sentences = (
        tables["mentions"]
        .select("mention_id", "field", "sentence", "score", offset="start")
        .join(kept, on="mention_id")
    )
    spans = (
        tables["spans"]
        .join(kept, on="mention_id", how="semi")
        .sort("start", "end", "role")
        .group_by("mention_id")
        .agg("start", "end", "role")
    )
    articles = (
        tables["articles"]
        .select("article_id", "title", "source", "date", "url", "duplicate_of")
        .join(kept, on="article_id", how="semi", maintain_order="left")
        .unique("article_id", keep="first")
    )
    table = (
        sentences.join(spans, on="mention_id", how="left")
        .join(articles, on="article_id", how="left")
        .with_columns(
            pl.col("start", "end") - pl.col("offset"),
            # Anything else might be a script, or a path on the writer's disk.
            url=pl.when(pl.col("url").str.contains(r"^\s*(?i:https?)://")).then("url"),
            block=pl.col("event") // events_per_block,
        )
        .sort("order")
        .drop("order", "offset")
        .collect(engine="streaming")
    )
    for block in table.partition_by("block", maintain_order=True):
        yield block["block"][0], block.drop("block")
