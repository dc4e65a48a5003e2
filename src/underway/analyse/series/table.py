"""Put the variables side by side. docs/series.md describes the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import PurePath
from typing import get_args

import polars as pl

from underway.analyse.series.outside import averaged
from underway.analyse.series.periods import Freq, Periods
from underway.analyse.series.phrases import topic_stories
from underway.analyse.series.protests import Clock, choose_events, protest_counts, reported_in
from underway.analyse.series.stories import choose_articles, dated_stories
from underway.analyse.series.terms import term_stories
from underway.analyse.series.where import filters
from underway.errors import InputError

TERM = "term: "
TOPIC = "topic: "  # only where another column has the topic's name


@dataclass(frozen=True, kw_only=True)
class Request:
    freq: Freq
    top: int
    terms: Sequence[str]
    where: Sequence[tuple[str, str]]
    share: bool
    clock: Clock
    reporting_verbs: bool

    def __post_init__(self) -> None:
        for name, value, kind in (("freq", self.freq, Freq), ("clock", self.clock, Clock)):
            if value not in get_args(kind):
                raise InputError(f"--{name}: {value!r} is not one of {', '.join(get_args(kind))}.")
        if not isinstance(self.top, int) or self.top < 0:
            raise InputError(f"--top: {self.top!r} is not a whole number from 0.")
        if not all(isinstance(term, str) and term.strip() for term in self.terms):
            raise InputError("--term: give a word or a phrase.")


def build_table(
    tables: Mapping[str, pl.LazyFrame],
    only: str | None,
    request: Request,
    outside: Sequence[tuple[str, pl.DataFrame]],
) -> tuple[pl.DataFrame, list[str]]:
    """The table, and notes on it. `only` is the run's setting, and `outside` has files' names."""
    notes: list[str] = []
    tests = filters(tables, request.where)
    chosen = choose_articles(tables["articles"], tests.get("articles"))
    stories = dated_stories(chosen, notes)
    periods = Periods(stories["date"], request.freq)
    notes += periods.notes()
    joined = [(label, averaged(table, label, periods, notes)) for label, table in outside]

    events = choose_events(tables["events"], tests.get("events"))
    if "articles" in tests:
        events = reported_in(events, tables["mentions"], chosen, stories)
    if "events" in tests:
        if events.is_empty():
            raise InputError("--where: the chosen articles report none of the chosen events.")
        notes.append(
            "--where on a column of events narrows only the protests. Topics, terms and `articles`"
            " still count articles that report no such event."
        )
    protests = protest_counts(tables, events, periods, request.clock, notes)
    if not protests:
        notes.append(_lacking("protests", only))
    elif request.clock == "event":
        notes.append(
            "Protests have their own dates and all else the day of report, so protests would seem"
            " to lead. Use --clock reported for `underway causes`."
        )

    topics = {}
    if request.top:
        topics = topic_stories(
            tables, stories, request.top, reporting_verbs=request.reporting_verbs
        )
        if not topics:
            notes.append(_lacking("topics", only))
    terms = _terms(tables["articles"], stories, request.terms, notes)

    def counted(articles: pl.Series) -> pl.Series:
        return periods.count(stories["date"].gather(stories["article"].search_sorted(articles)))

    # The user's own columns keep their names before the topics do.
    names = _Names(["date", "articles", *protests, *terms])
    own = {
        names.claim(name, f"{PurePath(label).stem}: "): values
        for label, columns in joined
        for name, values in columns.items()
    }
    counts = {names.claim(name, TOPIC): counted(articles) for name, articles in topics.items()}
    counts |= protests | {name: counted(articles) for name, articles in terms.items()}
    if request.share:
        counts = {name: values / periods.articles for name, values in counts.items()}
    has_news = periods.articles > 0
    for name, values in own.items():
        if gaps := (values.is_null() & has_news).sum():
            notes.append(f"{request.freq.capitalize()}s with articles but no {name!r}: {gaps:,}.")
    variables = [values.set(~has_news, None).alias(name) for name, values in (counts | own).items()]
    return pl.DataFrame([periods.starts, periods.articles, *variables]), notes


def _terms(
    articles: pl.LazyFrame, stories: pl.DataFrame, terms: Sequence[str], notes: list[str]
) -> dict[str, pl.Series]:
    distinct: dict[str, str] = {}
    for term in (" ".join(term.split()) for term in terms):
        distinct.setdefault(term.lower(), term)
    wanted = list(distinct.values())
    found = dict(zip(wanted, term_stories(articles, stories, wanted), strict=True))
    notes += [f"No article has the term {term!r}." for term in wanted if found[term].is_empty()]
    return {TERM + term: numbers for term, numbers in found.items()}


def _lacking(kind: str, only: str | None) -> str:
    other = "ongoing" if kind == "protests" else "protests"
    reason = f"the run was made with --only {only}" if only == other else "none was found"
    return f"There are no columns of {kind}: {reason}."


class _Names:
    """Hands out column names that differ in more than case, which SQL and Excel ignore."""

    def __init__(self, taken: Sequence[str]) -> None:
        self._taken = {name.lower() for name in taken}

    def claim(self, name: str, prefix: str) -> str:
        choices = chain([name, prefix + name], (f"{prefix}{name} ({n})" for n in count(2)))
        free = next(choice for choice in choices if choice.lower() not in self._taken)
        self._taken.add(free.lower())
        return free
