"""Publication dates as people write them. A timestamp keeps its local day."""

import datetime
import re
from typing import Literal

Order = Literal["day first", "month first"]

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?:[T\s,]|$)")
# 24-03-04 is left unread, as its year may be at either end.
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?:[T\s,]|$)")
_EXCEL_SERIAL = re.compile(r"([1-5]\d{4})(?:[.,]\d+)?")  # 1927 to 2064
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})"
_YEAR = r"(?P<year>\d{4}|(?<=-)\d\d|\d\d$)(?![\d:])"
_SPELT = [
    re.compile(rf"(?:[a-z]+\W+)?{first}\W+(?:of )?{second}\W+{_YEAR}")
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]


def parse_date(text: str, order: Order | None, date_format: str | None) -> datetime.date | None:
    """The date in `text`, or None if it is not a whole, valid date."""
    text = text.strip()
    try:
        if date_format:
            return datetime.datetime.strptime(text, date_format).date()
        if (found := _YEAR_FIRST.match(text)) and (found[2] or len(found[3] + found[4]) == 4):
            return datetime.date(int(found[1]), int(found[3]), int(found[4]))
        if found := _YEAR_LAST.match(text):
            day, month = (found[1], found[3]) if order == "day first" else (found[3], found[1])
            return datetime.date(_year(found[4]), int(month), int(day))
        if found := _EXCEL_SERIAL.fullmatch(text):
            return _EXCEL_EPOCH + datetime.timedelta(int(found[1]))
        return _spelt(text.lower())
    except (ValueError, re.error):  # strptime lets out the latter for a repeated directive
        return None


def possible_orders(text: str) -> set[Order]:
    """The orders in which a date such as 03/04/2021 is valid. Empty if order makes no odds."""
    if not _YEAR_LAST.match(text.strip()):
        return set()
    orders: tuple[Order, Order] = ("day first", "month first")
    dates = {order: parse_date(text, order, None) for order in orders}
    return {order for order in orders if dates[order]} if len(set(dates.values())) > 1 else set()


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
