"""Choose and name the leading topics. A word is counted whole or by its modifiers, never both."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

import polars as pl

from underway.analyse.series.triggers import (
    DIRECTIONS,
    lemma_families,
    scan_triggers,
    with_modifiers,
)
from underway.analyse.series.words import family, modifier
from underway.analyse.topics import EMPTY_LEMMAS, REPORTING_LEMMAS

# Alone they say little: a crisis of what? The price of what?
_BROAD = frozenset(
    """
    agree ban bill collapse crisis deal deficit demand dispute negotiate outbreak pact plan pressure
    problem programme program reform scandal shortage surplus talk war

    cost export import index market output price production rate sale share stock supply
    """.split()
)
# More than the report leaves out, since a series goes further down the ranks.
_REPORTING = REPORTING_LEMMAS | frozenset(
    "allege argue disclose interview predict publish reiterate stress urge warn".split()
)
_EMPTY = EMPTY_LEMMAS | frozenset(
    """
    act action affect aim allow available complete contribute decide due enter exclude force form
    help hit intend name place point prepare propose provide reflect represent seek send total
    """.split()
)
_VAGUE = DIRECTIONS | _BROAD
_FEWEST_ARTICLES = 3  # for a phrase to be a topic
_TELLING_SHARE = 0.1  # of a broad word's articles, that its leading modifier must have
_RULING_SHARE = 0.75  # the same, for any other word
_PHRASE_WEIGHT = 5  # a vague word's phrases are rarer than plain words, and tell more
_LEVELS = ("family", "near", "far")


class Topic(NamedTuple):
    """As (rise, price, oil). One without a modifier takes in the triggers that have any."""

    family: str
    near: str | None = None
    far: str | None = None

    @classmethod
    def named(cls, name: str) -> Self | None:
        """The topic that a column of this name would hold."""
        *before, lemma = name.split(" ")
        modifiers = [modifier(word) for word in reversed(before)]
        if len(modifiers) >= len(_LEVELS) or not all([lemma, *modifiers]):
            return None
        return cls(family(lemma), *modifiers)

    def matches(self) -> pl.Expr:
        """Picks its rows among those of `with_modifiers`."""
        words = zip(_LEVELS, self, strict=True)
        return pl.all_horizontal(pl.col(level) == word for level, word in words if word)


def topic_stories(
    tables: Mapping[str, pl.LazyFrame], stories: pl.DataFrame, top: int, *, reporting_verbs: bool
) -> dict[str, pl.Series]:
    """The `top` topics by name, in order of rank, each with the numbers of its articles."""
    ongoing = tables["ongoing"]
    empty = _EMPTY - _REPORTING if reporting_verbs else _EMPTY | _REPORTING
    families = {k: v for k, v in lemma_families(ongoing).items() if not {k, v} & empty}
    leading = _contenders(scan_triggers(ongoing, stories, families), top)
    families = {lemma: word for lemma, word in families.items() if word in leading}
    triggers = with_modifiers(scan_triggers(ongoing, stories, families), tables["articles"])
    ranked = sorted(
        (-count * _weight(topic), topic.family, topic.near or "", topic.far or "", topic)
        for (word,), own in triggers.group_by("family")
        for topic, count in _topics((str(word),), own)
    )
    topics = {}
    for *_, topic in ranked[:top]:
        own = triggers.filter(topic.matches())
        topics[_name(topic, own)] = own["article"].unique()
    return topics


def _weight(topic: Topic) -> int:
    return _PHRASE_WEIGHT if topic.near and topic.family in _VAGUE else 1


def _contenders(triggers: pl.LazyFrame, top: int) -> set[str]:
    """The families that may give one of the `top` topics. Only their modifiers need reading."""
    counts = dict(_articles_by(triggers, "family"))
    # Each of these gives a topic that keeps most of its articles, even with two modifiers.
    sure = [count for word, count in counts.items() if word not in _VAGUE]
    least = sure[top - 1] * _RULING_SHARE**2 if len(sure) >= top else 0
    return {word for word, count in counts.items() if word in _VAGUE or count >= least}


def _topics(words: tuple[str, ...], triggers: pl.DataFrame) -> Iterator[tuple[Topic, int]]:
    """The topics that the triggers of one word or phrase make, and how many articles each has."""
    count = triggers["article"].n_unique()
    if len(words) == len(_LEVELS):
        yield Topic(*words), count
        return
    level = _LEVELS[len(words)]
    longer = [pair for pair in _articles_by(triggers.lazy(), level) if pair[1] >= _FEWEST_ARTICLES]
    share = longer[0][1] / count if longer else 0
    vague = words[-1] in _BROAD and words[0] in _VAGUE
    needed = _TELLING_SHARE if vague else _RULING_SHARE
    if share < needed and not (level == "near" and words[0] in DIRECTIONS):
        yield Topic(*words), count
        return
    kept = triggers.filter(pl.col(level).is_in([word for word, _ in longer]))
    for (word,), own in kept.group_by(level):
        yield from _topics((*words, str(word)), own)


def _articles_by(triggers: pl.LazyFrame, column: str) -> list[tuple[str, int]]:
    """The column's values and how many articles each is in, the commonest first."""
    counts = triggers.select(column, "article").drop_nulls().unique().group_by(column).len()
    return sorted(counts.collect(engine="streaming").rows(), key=lambda row: (-row[1], row[0]))


def _name(topic: Topic, triggers: pl.DataFrame) -> str:
    """In the commonest of its forms. `Topic.named` reads it back."""
    near = topic.near and _articles_by(triggers.lazy(), "near_as_written")[0][0]
    return " ".join(filter(None, (topic.far, near, _articles_by(triggers.lazy(), "lemma")[0][0])))
