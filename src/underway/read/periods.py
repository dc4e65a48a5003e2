"""How often a series has a row."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

import polars as pl

# A little short, as a period may be dated by its first or last working day.
_FEWEST_DAYS = {"year": 350, "quarter": 84, "month": 25, "week": 6}
_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_SATURDAY = 5


def period_of(dates: pl.Series) -> str:
    """Day, weekday (Monday to Friday), week, month, quarter or year, by the usual step."""
    days: list[datetime.date] = dates.drop_nulls().unique().sort().to_list()
    if len(days) < 2:
        return "day"
    step = median_low((later - day).days for day, later in pairwise(days))
    for period, fewest in _FEWEST_DAYS.items():
        if step >= fewest:
            return period
    spans_weekend = days[0].weekday() + (days[-1] - days[0]).days > _SATURDAY
    return "weekday" if spans_weekend and all(d.weekday() < _SATURDAY for d in days) else "day"


def period_numbers(days: Sequence[datetime.date], period: str) -> list[int]:
    """Numbers that rise by one from each period to the next."""
    if period in _MONTHS:
        return [(12 * day.year + day.month - 1) // _MONTHS[period] for day in days]
    if period == "week":  # which may start on any day, and move for a holiday
        return [round((day - days[0]).days / 7) for day in days]
    if period == "weekday":
        return [5 * ((day.toordinal() - 1) // 7) + day.weekday() for day in days]
    return [day.toordinal() for day in days]
