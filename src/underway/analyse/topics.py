"""What the news is about: the lemmas of ongoing-event triggers, counted in articles."""

import polars as pl

# These are ongoing events too, but they would lead every collection and tell nothing about it.
_REPORTING = """
    accord acknowledge add announce announcement ask believe call cite claim comment confirm
    declare describe estimate expect explain express hope indicate insist know mention note quote
    remark reply report respond reveal say speak state statement suggest tell think want write
"""
_LIGHT = """
    appear attempt be become begin bring carry case cause come consider continue do effort end
    event face feel find follow get give go happen have hold incident include involve issue keep
    lead leave let look make move need occur put reach receive remain result see seem set show
    start take try turn use
"""
REPORTING_LEMMAS = frozenset(_REPORTING.split())
EMPTY_LEMMAS = REPORTING_LEMMAS | frozenset(_LIGHT.split())


def topic_articles(ongoing: pl.LazyFrame, articles: pl.LazyFrame) -> pl.LazyFrame:
    """A row of `lemma` and `date` for each lemma and article that has it, without reprints."""
    originals = articles.filter(pl.col("duplicate_of").is_null()).select("article_id", "date")
    return (
        ongoing.select("article_id", pl.col("lemma").cast(pl.Categorical))
        .join(originals.with_row_index("article"), on="article_id")
        .select("lemma", "article", "date")  # numbers only, as there may be many millions of rows
        .unique()
        .select(pl.col("lemma").cast(pl.String), "date")
    )


def leading_topics(ongoing: pl.LazyFrame, articles: pl.LazyFrame, top: int) -> pl.DataFrame:
    """The `top` lemmas that are in the most articles: lemma, articles. Ties go by the alphabet."""
    telling = ongoing.filter(~pl.col("lemma").is_in(sorted(EMPTY_LEMMAS)))
    return (
        topic_articles(telling, articles)
        .group_by("lemma")
        .agg(articles=pl.len().cast(pl.Int64))
        .sort("articles", "lemma", descending=[True, False])
        .head(top)
        .collect(engine="streaming")
    )
