"""Sentences that show what a series' variables count, found by the variables' names alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from underway.analyse.series.phrases import Topic
from underway.analyse.series.protests import column_name
from underway.analyse.series.stories import choose_articles, one_per_story
from underway.analyse.series.table import TERM, TOPIC
from underway.analyse.series.terms import pattern, term_stories
from underway.analyse.series.triggers import lemma_families, scan_triggers, with_modifiers
from underway.detect.sentences import split_sentences

_EXAMPLES = 5
_SCHEMA = {"variable": pl.String, "date": pl.Date, "source": pl.String, "sentence": pl.String}

# The variable, the article's number, and for a topic its trigger's field and start.
_Pick = tuple[str, int, tuple[str, int] | None]


def example_sentences(tables: Mapping[str, pl.LazyFrame], variables: Sequence[str]) -> pl.DataFrame:
    """Rows of variable, date, source and sentence: a few for each, from first day to last."""
    names = list(dict.fromkeys(variables))
    stories = one_per_story(choose_articles(tables["articles"])).drop_nulls("date")
    picks = [*_topic_picks(tables, stories, names), *_term_picks(tables, stories, names)]
    rows = [*_sentences(tables["articles"], picks), *_protest_rows(tables, stories, names)]
    rows.sort(key=lambda row: (names.index(row["variable"]), row["date"]))
    return pl.DataFrame(rows, _SCHEMA)


def _spread(rows: pl.DataFrame) -> pl.DataFrame:
    """The first row of each of a few days, evenly spaced among the days that have any."""
    days = rows.unique("date", keep="first").sort("date")
    steps = {round(n * (len(days) - 1) / (_EXAMPLES - 1)) for n in range(_EXAMPLES)}
    return days[sorted(steps)] if len(days) else days


def _topic_picks(
    tables: Mapping[str, pl.LazyFrame], stories: pl.DataFrame, names: Sequence[str]
) -> Iterator[_Pick]:
    # Beside "topic: inflation", the plain name is a joined series.
    free = (name for name in names if TOPIC + name not in names)
    topics = {name: topic for name in free if (topic := Topic.named(name.removeprefix(TOPIC)))}
    wanted = {topic.family for topic in topics.values()}
    families = {k: v for k, v in lemma_families(tables["ongoing"]).items() if v in wanted}
    found = scan_triggers(tables["ongoing"], stories, families)
    triggers = with_modifiers(found, tables["articles"]).drop_nulls("start")
    for name, topic in topics.items():
        own = triggers.filter(topic.matches()).join(stories.select("article", "date"), on="article")
        for row in _spread(own.sort("in_title", "start", "article")).iter_rows(named=True):
            yield name, row["article"], ("title" if row["in_title"] else "text", row["start"])


def _term_picks(
    tables: Mapping[str, pl.LazyFrame], stories: pl.DataFrame, names: Sequence[str]
) -> Iterator[_Pick]:
    terms = {name: name.removeprefix(TERM) for name in names if name.startswith(TERM)}
    terms = {name: term for name, term in terms.items() if term.strip()}
    found = term_stories(tables["articles"], stories, list(terms.values()))
    for name, articles in zip(terms, found, strict=True):
        for article in _spread(stories.filter(pl.col("article").is_in(articles.implode())))[
            "article"
        ]:
            yield name, article, None


def _sentences(articles: pl.LazyFrame, picks: Sequence[_Pick]) -> Iterator[dict[str, Any]]:
    picked = (
        articles.select("date", "source", "title", "text")
        .with_row_index("article")
        .filter(pl.col("article").is_in([article for _, article, _ in picks]))
        .collect(engine="streaming")
        .rows_by_key("article", named=True, unique=True)
    )
    for name, number, trigger in picks:
        article = picked[number]
        if trigger:
            text, at = article[trigger[0]] or "", trigger[1]
            found = [text[start:end] for start, end in split_sentences(text) if start <= at < end]
        else:
            texts = filter(None, (article["text"], article["title"]))
            every = pl.Series([t[start:end] for t in texts for start, end in split_sentences(t)])
            found = every.filter(every.str.contains(pattern(name.removeprefix(TERM)))).to_list()
        if found:
            yield {"variable": name, "sentence": found[0]} | article


def _protest_rows(
    tables: Mapping[str, pl.LazyFrame], stories: pl.DataFrame, names: Sequence[str]
) -> list[dict[str, Any]]:
    """Of each event, the best sentence of its first report."""
    events = (
        tables["events"]
        .select("event_id", column_name(), "score", date="first_reported")
        .filter(pl.col("variable").is_in(names), pl.col("date").is_not_null())
        .sort("score", "event_id", descending=[True, False], nulls_last=True)
        .collect(engine="streaming")
    )
    if events.is_empty():
        return []
    picked = pl.concat(map(_spread, events.partition_by("variable")))
    mentions = (
        tables["mentions"]
        .join(picked.lazy().select("event_id", "variable"), on="event_id")
        .join(stories.lazy().select("article_id", "date"), on="article_id")
        .join(tables["articles"].select("article_id", "source"), on="article_id")
        .sort("date", pl.col("field") == "title", -pl.col("score"), "mention_id")
        .collect(engine="streaming")
    )
    return mentions.unique("event_id", keep="first", maintain_order=True).to_dicts()
