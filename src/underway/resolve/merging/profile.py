"""What reports are compared by."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from underway.findings import ATTACK, STRIKE
from underway.resolve.accounts import Report
from underway.resolve.actors import Actors, telling
from underway.resolve.dates.freshness import can_last
from underway.resolve.dates.period import Period, combine
from underway.resolve.places.gazetteer import Level
from underway.resolve.places.location import Location

_LOOK_BACK = 7  # days: an undated report is most likely of these
_SECONDHAND_DAYS = 2
_ROUTINE = telling(
    """kill injure wound dead die arrested others attack bomb car suicide explosion blast
    demonstration march rally clash city capital town demand calling take place gather"""
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    category: str
    published: date
    window: Period
    dated: bool
    exact: bool  # to the day
    stated: bool
    lasting: bool  # of a kind that runs for days
    continues: bool
    location: Location | None
    nationwide: bool  # a strike, of which the pickets in each town are parts
    actors: Actors
    words: frozenset[str]
    names: frozenset[str]
    size: int  # 0 if not reported
    tolls: Mapping[str, int]

    @classmethod
    def of(cls, report: Report) -> "Profile | None":
        """None if nothing says when it was."""
        account, period, published = report.account, report.account.period, report.published
        triggers = " ".join(account.phrases.get("trigger", ()))
        lasting = account.category != ATTACK and can_last(triggers)
        days = _LOOK_BACK
        if period and account.secondhand and not (account.date_is_stated or lasting):
            period, days = None, _SECONDHAND_DAYS
        if not (window := period or (_days_up_to(published, days) if published else None)):
            return None
        exact = (lasting or not window.is_long) if window.lasts else window.precision == "day"
        place = account.location.place if account.location else None
        routine = _ROUTINE | telling(f"{place.name} {place.admin1 or ''}" if place else "")
        return cls(
            category=account.category,
            published=published or window.last,
            window=window,
            dated=bool(period),
            exact=bool(period) and exact,
            stated=account.date_is_stated,
            lasting=lasting,
            continues=account.continues,
            location=account.location,
            nationwide=account.nationwide and account.category == STRIKE and bool(place),
            actors=account.actors,
            words=account.words - routine,
            names=account.names - routine,
            size=max((size.high for size in account.sizes), default=0),
            tolls=account.tolls,
        )

    @property
    def vagueness(self) -> tuple[bool, int]:
        level = self.location.level if self.location else Level.COUNTRY + 1
        return not self.exact, Level.TOWN - 1 if self.nationwide else level

    def joined(self, other: "Profile") -> "Profile":
        """Only a report as precise as the first adds to what later ones are compared with."""
        window = self.window
        if self.lasting and other.lasting and other.dated:
            window = combine((window, other.window)) or window
        if other.vagueness > self.vagueness and not self.nationwide:
            return replace(self, window=window)
        roles = zip(self.actors, other.actors, strict=True)
        actors = Actors(*(own or others for own, others in roles))
        return replace(
            self, window=window, actors=actors, continues=self.continues or other.continues
        )


def _days_up_to(day: date, days: int) -> Period:
    return Period(date.fromordinal(max(1, day.toordinal() - days)), day)
