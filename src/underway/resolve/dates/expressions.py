"""Find time expressions, and resolve them against the day of publication."""

import calendar
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from underway.resolve.counts.numbers import NUMBER, SMALL, read_number
from underway.resolve.dates.period import Period, Precision
from underway.resolve.patterns import lower_pattern


class Expression(NamedTuple):
    start: int
    end: int
    period: Period | None  # None if it is in the future, or can't be told


_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth
    nineteenth""".split()
_SEASONS = ("spring", "summer", "autumn", "fall", "winter")
_CENTURIES = ("18", "19", "20")
_HOLIDAYS = {
    "new year's day": (1, 1),
    "valentine's day": (2, 14),
    "international women's day": (3, 8),
    "may day": (5, 1),
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
}
_DAYS_IN: dict[Precision, int] = {"day": 1, "week": 7, "month": 31, "year": 366}
# A day and month this soon after publication is a plan, and not last year's event.
_PLANNED_WITHIN = timedelta(31)

_TENS = "|".join(list(SMALL)[20:])
ORDINAL = rf"""(?:\d{{1,3}}(?:st|nd|rd|th)|(?:{_TENS})[- ](?:{"|".join(_ORDINALS[:9])})
    |(?:twen|thir|for|fif|six|seven|eigh|nine)tieth|{"|".join(_ORDINALS)})"""
_WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})"
_FULL_MONTH = (
    "january|february|march|april|may|june|july|august|september|october|november|december"
)
_MONTH = rf"(?P<month>(?:{_FULL_MONTH})\b|(?:sept|{'|'.join(_MONTHS)})\b\.?)"
_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{ORDINAL})\b(?![:,.]\d| ?(?:%|[ap]\.?m\b))"
_TO = "(?: ?[-–] ?| (?:to|and|through|until) )"
_YEAR = r"(?:1[89]|20)\d\d\b(?![:,.]\d)"
_OF_YEAR = rf"(?:,? (?:of |in )?(?P<year>{_YEAR}|(?:last|this) year))?"
_ON_WEEKDAY = rf"(?:{_WEEKDAY},? \(?(?:the )?)?"
_PART_OF_DAY = "(?:morning|afternoon|evening|night)"

_EARLIER = lower_pattern(
    rf"the previous (?:day|night)|(?P<count>{NUMBER}|a|the) days? (?:earlier|before)"
)

_DATING = "|".join(
    rf"(?<=\b{word})" for word in ("in ", "since ", "during ", "early ", "late ", "mid-", "of ")
)

_Resolver = Callable[[re.Match[str], date | None], Period | None]
_FORMS: list[tuple[tuple[str, ...], re.Pattern[str], _Resolver]] = []


def find_expressions(text: str, published: date | None) -> list[Expression]:
    """Where two forms overlap, the one that is listed first below wins."""
    found: list[Expression] = []
    lower = text.lower()
    for hints, form, resolve in _FORMS:
        for match in form.finditer(lower) if any(map(lower.__contains__, hints)) else ():
            if not any(e.start < match.end() and match.start() < e.end for e in found):
                found.append(Expression(*match.span(), _resolve(resolve, match, published)))
    found.sort(key=lambda expression: expression.start)
    return [*found[:1], *(_relative(lower, later, prior) for prior, later in pairwise(found))]


def _relative(text: str, expression: Expression, prior: Expression) -> Expression:
    """Count "the previous day" from the day that the sentence has just named."""
    found = _EARLIER.fullmatch(text, expression.start, expression.end)
    if not (found and prior.period and prior.period.precision == "day"):
        return expression
    days = read_count(found["count"] or "a")
    return expression._replace(period=before(prior.period.first, days, "day"))


def read_count(text: str) -> int:
    """The value of "a", a NUMBER or an ORDINAL."""
    text = text.lower()
    if digits := re.match(r"\d+(?=st|nd|rd|th)", text):
        return int(digits[0])
    *tens, unit = re.split("[- ]", text.replace("tieth", "ty"))
    if unit in _ORDINALS:
        return sum(SMALL.get(ten, 0) for ten in tens) + _ORDINALS.index(unit) + 1
    return read_number(text) or 1


def before(day: date, count: int, unit: str) -> Period | None:
    """The day, week, month or year that lies so many of them before the day."""
    precision = next(name for name in _DAYS_IN if name == unit.lower())
    if count * _DAYS_IN[precision] > day.toordinal() - 366:
        return None
    if precision in ("month", "year"):
        months = day.year * 12 + day.month - 1 - count * (12 if precision == "year" else 1)
        return Period.around(date(months // 12, months % 12 + 1, 1), precision)
    return Period.around(day - timedelta(count * _DAYS_IN[precision]), precision)


def _resolve(resolve: _Resolver, match: re.Match[str], published: date | None) -> Period | None:
    try:
        period = resolve(match, published)
    except (ValueError, OverflowError):  # 30 February, or a million years ago
        return None
    if not period or not published:
        return period
    return replace(period, last=min(period.last, published)) if period.first <= published else None


def _form(hints: Iterable[str], wrapped: str) -> Callable[[_Resolver], _Resolver]:
    """A text without any of the hints can't hold the form, and is not searched."""

    def register(resolve: _Resolver) -> _Resolver:
        _FORMS.append((tuple(hints), lower_pattern(rf"\b(?:{wrapped})"), resolve))
        return resolve

    return register


@_form(
    "tomorrow next coming later earlier before previous following ago recent".split(),
    rf"""tomorrow|(?:next|coming) (?:{_WEEKDAY}|week(?:end)?|month|year|{_FULL_MONTH})\b
    |{_WEEKDAY} next week|later this (?:week|month|year)
    |(?:(?:{NUMBER}|a|the) )?(?:day|week|month|year|decade)s?
    \ (?:later|earlier|previously|before\b(?= ?[,.]))
    |the (?:following|previous|next) (?:day|morning|night|week|month|year|{_WEEKDAY})
    |(?:few|several|many|some) (?:days|weeks|months|years) ago|decades? ago
    |(?:in )?recent (?:days|weeks|months|years)""",
)
@_form(
    ["that", "0s", "0's", *_SEASONS],
    rf"that (?:week|month|year)\b|the (?:19|20)\d0'?s|(?:last|this) (?:{'|'.join(_SEASONS)})\b",
)
@_form(_WEEKDAYS, rf"(?:black|bloody|good|easter|palm|ash|holy|super) {_WEEKDAY}")
def _unknown(match: re.Match[str], published: date | None) -> None:
    return None


@_form(["-0", "-1"], r"\d{4}-\d\d-\d\d\b")
def _iso(match: re.Match[str], published: date | None) -> Period:
    return Period.around(date.fromisoformat(match[0]), "day")


@_form(
    _MONTHS,
    rf"""{_ON_WEEKDAY}{_MONTH} (?:the )?(?P<day>{_DAY})
    (?:{_TO}(?P<to>{_DAY})(?! [a-z]+s\b| people))?{_OF_YEAR}""",
)
@_form(
    _MONTHS,
    rf"""{_ON_WEEKDAY}(?<![\d,.:])(?P<day>{_DAY})(?:{_TO}(?P<to>{_DAY}))?
    \ (?:of |(?<![a-z]{{3}} )){_MONTH}(?! \d\d?\b){_OF_YEAR}""",
)
def _day_of_month(match: re.Match[str], published: date | None) -> Period | None:
    day = _latest(_month(match), read_count(match["day"]), match["year"], published)
    if day and match["to"] and read_count(match["to"]) > day.day:
        return Period(day, day.replace(day=read_count(match["to"])), lasts=True)
    return Period.around(day, "day") if day else None


@_form(_CENTURIES, r"(?<![\d/.-])(?P<a>\d\d?)([/.-])(?P<b>\d\d?)\2(?P<year>\d{4})\b")
def _in_figures(match: re.Match[str], published: date | None) -> Period | None:
    """04/03/2024 is whichever of March and April is not in the future, if only one is."""
    a, b, year = map(int, match.group("a", "b", "year"))
    days = {date(year, month, day) for month, day in ((a, b), (b, a)) if month <= 12}
    past = [day for day in days if not published or day <= published]
    return Period.around(past[0], "day") if len(past) == 1 else None


@_form(_HOLIDAYS, rf"(?P<name>{'|'.join(_HOLIDAYS)}){_OF_YEAR}")
def _holiday(match: re.Match[str], published: date | None) -> Period | None:
    day = _latest(*_HOLIDAYS[match["name"]], match["year"], published)
    return Period.around(day, "day") if day else None


@_form(
    _MONTHS,
    rf"""(?:(?P<last>last )|{_DATING}|(?<=this )|(?<=the )(?!ma[ry])
    |(?<=from )|(?<=until )|(?<=between )
    |(?=\w+\.?,? (?:of )?(?:{_YEAR}|(?:last|this) year))){_MONTH}{_OF_YEAR}""",
)
def _whole_month(match: re.Match[str], published: date | None) -> Period | None:
    month = _month(match)
    year = _year(match["year"], published)
    if not year and published:
        gone_by = month < published.month or (month == published.month and not match["last"])
        year = published.year - (not gone_by)
    return Period.around(date(year, month, 1), "month") if year else None


@_form(
    [day[:3] for day in _WEEKDAYS],
    rf"""(?P<week>last week,? (?:on )?)?(?P<last>last |past )?
    (?P<weekday>{_WEEKDAY}\b|(?<=\bon )(?:mon|tues?|weds?|thur?s?|fri|sat|sun)\b)
    (?: {_PART_OF_DAY})?(?P<of_week>,? (?:of )?last week\b)?""",
)
def _weekday(match: re.Match[str], published: date | None) -> Period | None:
    if not published:
        return None
    ago = published.weekday() - [day[:3] for day in _WEEKDAYS].index(match["weekday"][:3])
    if match["week"] or match["of_week"]:
        return before(published, ago + 7, "day")
    return before(published, ago % 7 or (7 if match["last"] else 0), "day")


@_form(["week ago"], r"a week ago (?P<day>today|yesterday)")
def _same_day_last_week(match: re.Match[str], published: date | None) -> Period | None:
    return before(published, 7 + (match["day"] != "today"), "day") if published else None


@_form(
    ["yesterday", "today", "night", "morning", "afternoon", "evening", "ago"],
    rf"""(?P<two>(?:the )?day before yesterday)|(?P<one>yesterday|last (?:night|evening))
    |today|tonight|this {_PART_OF_DAY}|(?:hours?|minutes) ago""",
)
def _near_day(match: re.Match[str], published: date | None) -> Period | None:
    return (
        before(published, 2 if match["two"] else bool(match["one"]), "day") if published else None
    )


@_form(["weekend"], r"(?:the|last|this(?: past)?|the past) weekend\b|weekend(?= \w+s\b| \w+ence\b)")
def _weekend(match: re.Match[str], published: date | None) -> Period | None:
    if not published:
        return None
    ago = (published.weekday() - calendar.SATURDAY) % 7
    saturday = published - timedelta(ago + 7 * (ago < 2 and "last" in match[0]))
    return Period(saturday, saturday + timedelta(1))


@_form(
    [" ago", " back"],
    rf"(?P<count>{NUMBER}|an?) (?P<unit>day|week|month|year|fortnight)s? (?:ago|back)\b",
)
def _ago(match: re.Match[str], published: date | None) -> Period | None:
    count, unit = read_count(match["count"]), match["unit"]
    if unit == "fortnight":
        count, unit = 2 * count, "week"
    return before(published, count, unit) if published else None


@_form(
    ["week", "month", "year"],
    r"(?:(?<!the )(?P<last>last)|this|(?<=earlier )in the) (?P<unit>week|month|year)\b",
)
def _calendar_unit(match: re.Match[str], published: date | None) -> Period | None:
    return before(published, bool(match["last"]), match["unit"]) if published else None


@_form(_CENTURIES, rf"(?:{_DATING}|(?<=\bthe )|(?<=\ba )|^){_YEAR}(?! (?:people|\w+ers|of)\b)")
def _whole_year(match: re.Match[str], published: date | None) -> Period:
    return Period.around(date(int(match[0]), 1, 1), "year")


@_form(["overnight"], r"overnight\b")
def _overnight(match: re.Match[str], published: date | None) -> Period | None:
    return Period(published - timedelta(1), published) if published else None


def _month(match: re.Match[str]) -> int:
    return _MONTHS.index(match["month"][:3]) + 1


def _year(stated: str | None, published: date | None) -> int | None:
    if stated and stated.isdigit():
        return int(stated)
    return published.year - stated.startswith("last") if stated and published else None


def _latest(month: int, day: int, stated_year: str | None, published: date | None) -> date | None:
    """The last such day up to publication, unless the year is stated."""
    if year := _year(stated_year, published):
        return date(year, month, day)
    if not published:
        return None
    horizon = published + _PLANNED_WITHIN
    return date(horizon.year - ((month, day) > (horizon.month, horizon.day)), month, day)
