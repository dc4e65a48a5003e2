"""Protest events by category and period."""

from collections.abc import Mapping
from typing import Literal

import polars as pl

from underway.analyse.series.periods import Periods, coarser_than
from underway.findings import CATEGORIES

Clock = Literal["reported", "event"]
PROTESTS = "protests: "
_NO_CATEGORY = "no category"  # not every model gives one


def column_name() -> pl.Expr:
    """The column in which an event is counted."""
    return (pl.lit(PROTESTS) + pl.col("category").fill_null(_NO_CATEGORY)).alias("variable")


def choose_events(events: pl.LazyFrame, test: pl.Expr | None) -> pl.DataFrame:
    chosen = events if test is None else events.filter(test)
    columns = ("event_id", "date", "date_precision", "first_reported", column_name())
    return chosen.select(columns).collect(engine="streaming")


def reported_in(
    events: pl.DataFrame, mentions: pl.LazyFrame, chosen: pl.DataFrame, stories: pl.DataFrame
) -> pl.DataFrame:
    """The events that the chosen articles report, with the day on which one of them first did."""
    days = chosen.select("article_id", "story").join(
        stories.select("story", "date"), on="story", how="left"
    )
    first = (
        mentions.select("event_id", "article_id")
        .join(days.lazy(), on="article_id")
        .group_by("event_id")
        .agg(first_reported=pl.min("date"))
        .collect(engine="streaming")
    )
    return events.drop("first_reported").join(first, on="event_id")


def protest_counts(
    tables: Mapping[str, pl.LazyFrame],
    events: pl.DataFrame,
    periods: Periods,
    clock: Clock,
    notes: list[str],
) -> dict[str, pl.Series]:
    """Count these events, in a column for each category that the run found, chosen or not."""
    day = pl.col("date" if clock == "event" else "first_reported")
    events = events.with_columns(period=periods.start_of(events.select(day).to_series()))
    period, freq = pl.col("period"), periods.freq
    faults = {"for having no date": day.is_null()}
    if clock == "event":
        coarse = pl.col("date_precision").is_in(coarser_than(freq))
        faults[f"for a date less exact than a {freq}"] = coarse.fill_null(False)
    faults["for a date outside the articles' span"] = ~period.is_in(periods.starts.implode())
    silent = periods.starts.filter(periods.articles == 0)
    faults[f"for falling in a {freq} with no articles"] = period.is_in(silent.implode())
    for reason, fault in faults.items():
        kept = events.filter(~fault)
        if lost := len(events) - len(kept):
            notes.append(f"Protests left out {reason}: {lost:,}.")
        events = kept

    found = set(tables["events"].select(column_name()).unique().collect().to_series())
    usual = [PROTESTS + category for category in CATEGORIES]
    names = [name for name in usual if name in found] + sorted(found.difference(usual))
    return {name: periods.count(events.filter(variable=name)["period"]) for name in names}
