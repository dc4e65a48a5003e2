"""Publication dates as people write them. A timestamp keeps its local day."""

import datetime
import re
from collections.abc import Mapping
from typing import Literal

from underway.errors import InputError

Order = Literal["day first", "month first"]

_LONGEST = 100  # characters that are looked at
_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b"
_CLOCK = r"(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d?(?:\.\d\d)? ?[ap]\.?m\b\.?)"
_ZONE = r"(?: ?(?:utc|z|(?!sat|sept|oct)[a-z]{1,3}t)\b)?(?: ?[+-]\d\d:?\d\d\b(?![-/.]))?"
_LEAD_IN = re.compile(
    rf"(?:(?:{_WEEKDAY}|{_CLOCK}{_ZONE}|published|posted|on|at|the)[\s,.:|·–-]+)+"
)
_TIME_AFTER = re.compile(r"[T, ]+\d\d?:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?:[t\s,]|(?:z|[+-]\d\d:\d\d)?$)")
# 24-03-04 is left unread, as its year may be at either end.
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?:[t\s,]|$)")
_RUN_TOGETHER = re.compile(
    r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}"
)
_EXCEL_SERIAL = re.compile(r"([1-5]\d{4})(?:[.,]\d+)?")  # 1927 to 2064
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_UNIX_TIME = re.compile(r"(-?([1-9]\d{8,18}))(?:\.\d+)?")
_UNIX_EPOCH = datetime.date(1970, 1, 1)
_TICKS_A_SECOND = {9: 1, 10: 1, 11: 10**3, 12: 10**3, 13: 10**3}  # by the number of digits
_TICKS_A_SECOND |= {15: 10**6, 16: 10**6, 18: 10**9, 19: 10**9}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})"
_YEAR = r"(?P<year>\d{4}|(?<=-)\d\d|\d\d$|\d\d(?= \d\d:\d\d))(?![\d:])"
_SPELT = [
    re.compile(pattern)
    for pattern in (
        rf"(?:[a-z]+\W+)?{_DAY}\W+(?:of )?{_MONTH}\W+{_YEAR}",
        rf"(?:[a-z]+\W+)?{_MONTH}\W+{_DAY}\W+{_YEAR}",
        rf"{_MONTH} {_DAY},? {_CLOCK}{_ZONE},? (?P<year>\d{{4}})$",  # ctime and Twitter
        rf"{_DAY}{_MONTH}(?P<year>\d{{4}})(?!\d)",  # Stata and SAS
        rf"(?P<year>\d{{4}})\W+{_MONTH}\W+{_DAY}(?:[\s,]|$)",
    )
]


def parse_date(text: str, order: Order | None, date_format: str | None) -> datetime.date | None:
    """The date in `text`, or None if it is not a whole, valid date."""
    try:
        if date_format:
            return _formatted(text.strip(), date_format)
        text = _bare(text)
        if (found := _YEAR_FIRST.match(text)) and (found[2] or len(found[3] + found[4]) == 4):
            return datetime.date(int(found[1]), int(found[3]), int(found[4]))
        if found := _YEAR_LAST.match(text):
            day, month = (found[1], found[3]) if order == "day first" else (found[3], found[1])
            return datetime.date(_year(found[4]), int(month), int(day))
        return _counted(text) or _spelt(text)
    except (ValueError, re.error):  # strptime lets out the latter for a repeated directive
        return None


def possible_orders(text: str) -> set[Order]:
    """The orders in which a date such as 03/04/2021 is valid. Empty if order makes no odds."""
    if not _YEAR_LAST.match(_bare(text)):
        return set()
    orders: tuple[Order, Order] = ("day first", "month first")
    dates = {order: parse_date(text, order, None) for order in orders}
    return {order for order in orders if dates[order]} if len(set(dates.values())) > 1 else set()


def settle_order(examples: Mapping[frozenset[Order], str], where: str) -> Order | None:
    """A column's order, given an example to show for each set of `possible_orders` in it."""
    certain = {min(orders): shown for orders, shown in examples.items() if len(orders) == 1}
    advice = "Say which with --date-format, as in %d/%m/%Y or %m/%d/%Y"
    if len(certain) > 1:
        dates = " and ".join(certain.values())
        raise InputError(f"{where}: {dates} mix day first with month first. {advice}.")
    if not certain and (unsure := list(examples.values())):
        raise InputError(f"{where}: {unsure[0]} may be day first or month first. {advice}.")
    return next(iter(certain), None)


def _formatted(text: str, date_format: str) -> datetime.date:
    """A time after the date need not be in the format."""
    if not re.search("%[HIcXT]", date_format):
        text = _TIME_AFTER.sub("", text[:_LONGEST])
    date = datetime.datetime.strptime(text, date_format).date()
    return date.replace(year=_year(f"{date:%y}")) if "%y" in date_format else date


def _bare(text: str) -> str:
    """In lower case, and without a weekday or time before the date."""
    text = " ".join(text.strip()[:_LONGEST].lower().split())
    return text[found.end() :] if (found := _LEAD_IN.match(text)) else text


def _counted(text: str) -> datetime.date | None:
    """A date that is one number. Unix time has no zone, so it gives the day in UTC."""
    if found := _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + datetime.timedelta(int(found[1]))
    if found := _RUN_TOGETHER.fullmatch(text):
        return datetime.date(*map(int, found.groups()))
    if (found := _UNIX_TIME.fullmatch(text)) and (ticks := _TICKS_A_SECOND.get(len(found[2]))):
        date = _UNIX_EPOCH + datetime.timedelta(int(found[1]) // (86_400 * ticks))
        return date if 1800 <= date.year <= datetime.date.today().year + 1 else None
    return None


def _spelt(text: str) -> datetime.date | None:
    for found in filter(None, (pattern.match(text) for pattern in _SPELT)):
        for number, month in enumerate(_MONTHS, 1):
            if month.startswith(found["month"]):
                return datetime.date(_year(found["year"]), number, int(found["day"]))
    return None


def _year(digits: str) -> int:
    """News is never from the future, so "87" is the latest such year that has begun."""
    if len(digits) == 4:
        return int(digits)
    this_year = datetime.date.today().year
    return this_year - (this_year - int(digits)) % 100
