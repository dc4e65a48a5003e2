"""Give the value of each `set` the type of its column."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import Any

from underway.findings import CATEGORIES, distinct_phrases
from underway.read.dates import Order, parse_date, possible_orders
from underway.read.decisions import Action, Decision
from underway.resolve.dates.period import PRECISIONS, Period
from underway.resolve.places.gazetteer import Gazetteer, Level, Naming, Place
from underway.tables.events import LIST_COLUMNS
from underway.tables.schemas import SCHEMAS

Values = dict[str, Any]  # by column. None clears it

_DATES = ("date", "end_date")
_COUNTS = ("size", "size_low", "size_high", "killed", "injured", "arrested")
_LIMITS = {"latitude": 90, "longitude": 180}
_KEYWORDS = {"category": CATEGORIES, "date_precision": PRECISIONS}
_TEXTS = ("place", "admin1", "size_text")
_COLUMNS = (*_DATES, *_KEYWORDS, *_TEXTS, "country", *_LIMITS, *LIST_COLUMNS, *_COUNTS, "ongoing")
_CLEARED_WITH = {"date_precision": "date", "admin1": "place", "country": "place"}
_TOGETHER = {"size": ("size_low", "size_high")}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:[-/](\d\d?))?|([a-zA-Z]{3,9})\W+([12]\d{3})")
# Nobody counts people to three decimals, but 12.000 may be a program's way to write 12.
_COUNT = re.compile(r"(\d{1,12})(?:[.,]00?)?|(?!\d+\.000$)([1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,3})")
_DEGREES = re.compile(r"[-+]?\d{1,3}(?:\.\d+)?")


def typed_values(decisions: Sequence[Decision], gazetteer: Gazetteer) -> dict[Decision, Values]:
    """What each `set` and `clear` says. Raises InputError at the first that can't be read."""
    own = [decision for decision in decisions if decision.action in (Action.SET, Action.CLEAR)]
    order = _date_order([decision for decision in own if decision.column in _DATES])
    readers: dict[str, Callable[[Decision], object]] = {
        **dict.fromkeys(_DATES, lambda decision: _period(decision, order)),
        **dict.fromkeys(_KEYWORDS, _keyword),
        **dict.fromkeys(_TEXTS, _name),
        **dict.fromkeys(_LIMITS, _degrees),
        **dict.fromkeys(LIST_COLUMNS, _phrases),
        **dict.fromkeys(_COUNTS, _count),
        "country": lambda decision: _country(decision, gazetteer),
        "ongoing": _truth,
    }
    values = {}
    for decision in own:
        _check_column(decision)
        column = decision.column
        value = readers[column](decision) if decision.action == Action.SET else None
        values[decision] = dict.fromkeys(_TOGETHER.get(column, [column]), value)
    return values


def _check_column(decision: Decision) -> None:
    column = decision.column
    if column not in _COLUMNS:
        known = column in SCHEMAS["events"]
        problem = "follows from the others" if known else "is not a column of events"
        settable = [name for name in (*SCHEMAS["events"], *_TOGETHER) if name in _COLUMNS]
        raise decision.error(f"{column[:40]!r} {problem}. Use one of {', '.join(settable)}")
    if decision.action == Action.CLEAR and (whole := _CLEARED_WITH.get(column)):
        raise decision.error(f"{column} can't be cleared alone. Clear the {whole}")


def _refuse(decision: Decision, expected: str) -> Exception:
    return decision.error(f"{decision.column} is {decision.value[:40]!r}. Write {expected}")


def _date_order(decisions: Sequence[Decision]) -> Order | None:
    """Excel saves 03/04/2021 in the order of its locale, which another row may show."""
    doubtful = {d: orders for d in decisions if (orders := possible_orders(d.value))}
    if not doubtful:
        return None
    if len(fitting := set.intersection(*doubtful.values())) == 1:
        return fitting.pop()
    decision = max(doubtful, key=lambda decision: len(doubtful[decision]))
    raise decision.error(
        f"can't tell whether dates such as {decision.value!r} put the day or the month first."
        " Write them as in 2024-03-31, or save the sheet as XLSX"
    )


def _period(decision: Decision, order: Order | None) -> Period:
    if found := _YEAR_OR_MONTH.fullmatch(decision.value):
        year, month = found[1] or found[4], found[2] or found[3]
        if first := parse_date(f"1/{month or 1}/{year}", "day first", None):
            return Period.around(first, "month" if month else "year")
    elif (day := parse_date(decision.value, order, None)) and day.year < datetime.MAXYEAR:
        return Period(day, day)
    raise _refuse(decision, "a day, month or year, as in 2024-03-31, 2024-03 or 2024")


def _name(decision: Decision) -> str:
    if not any(map(str.isalnum, decision.value)):
        raise _refuse(decision, "it in words, or use the action clear")
    return " ".join(decision.value.split())


def _keyword(decision: Decision) -> str:
    keywords = _KEYWORDS[decision.column]
    if (word := " ".join(decision.value.lower().replace("_", " ").split())) not in keywords:
        raise _refuse(decision, f"one of {', '.join(keywords)}")
    return word


def _country(decision: Decision, gazetteer: Gazetteer) -> Place:
    named = {
        entry.place
        for entry in gazetteer.find(decision.value)
        if entry.place.level == Level.COUNTRY and entry.naming <= Naming.ALTERNATE
    }
    if country := gazetteer.country(decision.value) or (len(named) == 1 and named.pop()):
        return country
    raise _refuse(decision, "an ISO alpha-3 code such as GBR, or the country's name")


def _degrees(decision: Decision) -> float:
    text = decision.value.lstrip("'").replace(",", ".").replace("−", "-")
    limit = _LIMITS[decision.column]
    if not _DEGREES.fullmatch(text) or abs(float(text)) > limit:
        raise _refuse(decision, f"a number from -{limit} to {limit}")
    return float(text)


def _phrases(decision: Decision) -> list[str] | None:
    return list(distinct_phrases(filter(str.strip, decision.value.split(";")))) or None


def _count(decision: Decision) -> int:
    if not (found := _COUNT.fullmatch(decision.value)):
        raise _refuse(decision, "a whole number such as 1500")
    return int(found[1] or re.sub(r"\D", "", found[2]))


def _truth(decision: Decision) -> bool:
    if (truth := _TRUTHS.get(decision.value.lower())) is None:
        raise _refuse(decision, "true or false")
    return truth
