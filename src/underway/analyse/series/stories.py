"""The articles that a series counts: one for each story, however often it was reprinted."""

import polars as pl

from underway.errors import InputError

# Articles at either end are strays beyond a gap of so many days, if they are at most this share.
_GAP, _SHARE = 366, 0.01
_WIDE_GAP, _WIDE_SHARE = 3_653, 0.1


def choose_articles(articles: pl.LazyFrame, test: pl.Expr | None = None) -> pl.DataFrame:
    """Those that pass the test: article (the row's number), article_id, date, story, reprint."""
    return (
        articles.select(
            "article_id",
            "date",
            story=pl.coalesce("duplicate_of", "article_id"),
            reprint=pl.col("duplicate_of").is_not_null(),
            chosen=pl.lit(True) if test is None else test,
        )
        .with_row_index("article")
        .filter("chosen")
        .drop("chosen")
        .collect(engine="streaming")
    )


def dated_stories(chosen: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """A row for each story with a credible date. Adds to `notes` what was left out."""
    stories = one_per_story(chosen)
    dated = stories.drop_nulls("date")
    if dated.is_empty():
        raise InputError(
            "None of the articles to count has a date. Run `underway extract` again with"
            " --date-column or --date-format."
        )
    if undated := len(stories) - len(dated):
        notes.append(f"Articles left out for having no date: {undated:,}.")
    credible = _credible(dated["date"])
    if len(strays := dated.filter(~credible).sort("date", "article")):
        first = strays.row(0, named=True)
        notes.append(
            f"Articles left out for a date far from all others: {len(strays):,}, such as"
            f" {first['article_id']!r} of {first['date']}. Correct their dates to count them."
        )
    return dated.filter(credible)


def one_per_story(chosen: pl.DataFrame) -> pl.DataFrame:
    """The earliest reprint stands in for an original that is undated or was not chosen."""
    ranked = chosen.sort(pl.col("date").is_null(), "reprint", "date", "article")
    return ranked.unique("story", keep="first").sort("article")


def _credible(dates: pl.Series) -> pl.Series:
    """False for a stray at either end, as the 1900 or 1970 that software gives a blank date."""
    date = pl.col("date")
    gap = date.diff().dt.total_days().fill_null(0)
    runs = (
        dates.value_counts()
        .sort("date")
        .with_columns(gap=gap)
        .group_by(run=(pl.col("gap") > _GAP).cum_sum(), maintain_order=True)
        .agg(pl.first("gap"), first=date.min(), last=date.max(), share=pl.sum("count") / len(dates))
        .rows(named=True)
    )

    def stray(end: int, gap: int) -> bool:
        run = runs[end]
        few = run["share"] <= _WIDE_SHARE or (run["first"] == run["last"] and run["share"] < 0.5)
        return bool(run["share"] <= _SHARE or (gap > _WIDE_GAP and few))

    while len(runs) > 1 and stray(0, runs[1]["gap"]):
        del runs[0]
    while len(runs) > 1 and stray(-1, runs[-1]["gap"]):
        del runs[-1]
    if sum(run["share"] for run in runs) <= 0.5:  # then the dates are sparse, not wrong
        return dates.is_not_null()
    return dates.is_between(runs[0]["first"], runs[-1]["last"])
