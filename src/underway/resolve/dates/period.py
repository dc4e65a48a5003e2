"""When an event happened, as far as it is known."""

import calendar
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

Precision = Literal["day", "week", "month", "year"]
PRECISIONS: tuple[Precision, ...] = ("day", "week", "month", "year")


@dataclass(frozen=True, slots=True)
class Period:
    """`lasts` says that the event fills the period. Otherwise it lies somewhere in it."""

    first: date
    last: date
    precision: Precision = "day"
    lasts: bool = False

    @classmethod
    def around(cls, day: date, precision: Precision) -> "Period":
        """The day itself, or its calendar week from Monday, month or year."""
        if precision == "week":
            monday = day - timedelta(day.weekday())
            return cls(monday, monday + timedelta(6), precision)
        if precision == "month":
            length = calendar.monthrange(day.year, day.month)[1]
            return cls(day.replace(day=1), day.replace(day=length), precision)
        if precision == "year":
            return cls(date(day.year, 1, 1), date(day.year, 12, 31), precision)
        return cls(day, day)

    @property
    def vagueness(self) -> tuple[int, int]:
        return PRECISIONS.index(self.precision), 0 if self.lasts else (self.last - self.first).days

    @property
    def is_long(self) -> bool:
        """Marches or attacks that go on for so long are a movement, and not an event."""
        return self.lasts and (self.last - self.first).days >= 14

    def days_from(self, other: "Period") -> int:
        """0 if the two overlap."""
        if self.first > other.last:
            return (self.first - other.last).days
        return (other.first - self.last).days if other.first > self.last else 0

    def until(self, day: date) -> "Period":
        return replace(self, last=max(self.first, day), lasts=True)


def combine(periods: Iterable[Period]) -> Period | None:
    """One event's period: the most precise of these, or all the days that it is said to run."""
    known = list(periods)
    if not known:
        return None
    best = min(known, key=lambda period: period.vagueness)
    parts = [best, *(p for p in known if p.lasts or p.days_from(best))]
    if len(set(parts)) == 1:
        return best
    start = min(parts, key=lambda period: (period.first, period.vagueness))
    # A start that is known to the day beats "since March".
    unit = Period.around(start.first, start.precision)
    days = [p for p in parts if p.precision == "day" and p.lasts and p.first <= unit.last]
    start = min(days, key=lambda period: period.first, default=start)
    return Period(start.first, max(period.last for period in parts), start.precision, lasts=True)
