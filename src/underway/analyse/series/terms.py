"""Find plain text in articles, as whole words and whatever the case."""

import re
from collections.abc import Sequence

import polars as pl

_APOSTROPHE = "['’]"


def pattern(term: str) -> str:
    """A regular expression for Polars. Any spacing will do, and either apostrophe."""
    words = r"\s+".join(pl.escape_regex(word) for word in term.split())
    words = re.sub(_APOSTROPHE, _APOSTROPHE, words)
    return rf"(?i)(?:^|\W){words}(?:\W|$)"


def term_stories(
    articles: pl.LazyFrame, stories: pl.DataFrame, terms: Sequence[str]
) -> list[pl.Series]:
    """For each term, the numbers of the stories' articles that have it in their title or text."""
    if not terms:
        return []
    tests = {
        str(number): pl.any_horizontal(pl.col("title", "text").str.contains(pattern(term)))
        for number, term in enumerate(terms)
    }
    found = articles.select(**tests).collect(engine="streaming")
    return [stories["article"].filter(has.gather(stories["article"])) for has in found]
