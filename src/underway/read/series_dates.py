"""The dates of a series. A label such as 2020-03 or 2020Q1 stands for its period's first day."""

import datetime
import re

import polars as pl

from underway.read.cells import as_text, cell_date
from underway.read.dates import Order, parse_date, possible_orders, settle_order
from underway.read.periods import period_numbers, period_of
from underway.read.series_column import Column

_YEAR = r"(?P<year>[12]\d{3})"
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(?:[-/]|[- ]?m)(?P<month>\d\d?)",
        rf"{_YEAR}\.?(?P<month>\d\d)",
        rf"(?P<month>\d\d?)[-/.]{_YEAR}",
        rf"(?P<month>[a-z]{{3,9}})\W*{_YEAR}",
        rf"{_YEAR}\W*(?P<month>[a-z]{{3,9}})\.?",
        rf"{_YEAR}\W*q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])\W*{_YEAR}",
        _YEAR,
    )
]
_SHORT_LABEL = re.compile(r"(?P<month>[a-z]{3,9})\W{1,2}(?P<year>\d\d)", re.IGNORECASE)
_ISO_WEEK = re.compile(r"\d{4}-W\d\d")  # not Stata's 2020w10, whose weeks start on 1 January
_PANDAS_WEEK = re.compile(r"(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d")
_LEAP_YEAR = 2000


def read_dates(column: Column, date_format: str | None) -> list[datetime.date]:
    texts = [(as_text(cell) or "").strip() for cell in column.cells]
    order = None if date_format else _order(column, texts)
    dates = []
    for index, (cell, text) in enumerate(zip(column.cells, texts, strict=True)):
        if not text:
            raise column.error(index, "the date is missing. Fill it in, or delete the row")
        date = cell_date(cell, text, date_format) or _first_day(text)
        if order and not date:
            date = parse_date(text, order, None)
        if not date:
            raise column.error(index, f"{column.shown(index)} {_unread(date_format)}")
        dates.append(date)
    told = date_format and parse_date(texts[0], None, date_format)
    if not told and all(map(_SHORT_LABEL.fullmatch, texts)) and _may_be_days(dates):
        advice = "Write the years in full, or give --date-format, as in %b-%y"
        raise column.error(0, f"{column.shown(0)} may be a month or a day with no year. {advice}")
    return dates


def _order(column: Column, texts: list[str]) -> Order | None:
    examples: dict[frozenset[Order], str] = {}
    for index, text in enumerate(texts):
        if orders := possible_orders(text):
            examples.setdefault(frozenset(orders), column.cited(index))
    return settle_order(examples, column.file)


def _unread(date_format: str | None) -> str:
    if date_format:
        return f"does not fit --date-format {date_format}. Correct one or the other"
    return "is not a date. Write it as in 2020-03-31, delete the row, or give --date-format"


def _first_day(label: str) -> datetime.date | None:
    if _ISO_WEEK.fullmatch(label):
        return parse_date(f"{label}-1", None, "%G-W%V-%u")
    if week := _PANDAS_WEEK.fullmatch(label):
        return parse_date(week[1], None, None)
    for found in filter(None, (form.fullmatch(label) for form in (*_LABELS, _SHORT_LABEL))):
        parts = found.groupdict()
        month = parts.get("month") or 3 * int(parts.get("quarter", 1)) - 2
        return parse_date(f"1/{month}/{parts['year']}", "day first", None)
    return None


def _may_be_days(months: list[datetime.date]) -> bool:
    """Mar-20 is a month if some such label is no day, or if they line up best as months."""
    try:
        days = [datetime.date(_LEAP_YEAR, month.month, month.year % 100) for month in months]
    except ValueError:
        return False
    numbers = period_numbers(months, "month")
    closer = max(numbers) - min(numbers) < (max(days) - min(days)).days
    return not (closer and period_of(pl.Series(months)) in ("month", "quarter"))
