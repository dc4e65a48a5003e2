"""How well two reports agree in date, place, category, actors and claims."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from underway.findings import ATTACK, STRIKE
from underway.resolve.accounts import Report
from underway.resolve.actors import Actors, telling
from underway.resolve.dates.freshness import can_last
from underway.resolve.dates.period import Period, combine
from underway.resolve.places.gazetteer import Level
from underway.resolve.places.location import Location

_LOOK_BACK = timedelta(5)  # an undated report is most likely of the last few days
_STRIKE_GAP, _CONTINUED_GAP = 2, 14  # days
_ROUTINE = telling(
    """kill killed injure injured wound wounded dead die arrested least others attack bomb bombing
    car suicide explosion blast demonstration march rally clash city capital town demand calling
    take place gather"""
)


@dataclass(frozen=True, slots=True)
class Profile:
    category: str
    window: Period | None
    dated: bool
    stated: bool
    lasting: bool
    continues: bool
    location: Location | None
    nationwide: bool
    actors: Actors
    words: frozenset[str]
    tolls: Mapping[str, int]

    @classmethod
    def of(cls, report: Report) -> "Profile":
        account = report.account
        window = account.period
        if not window and report.published:
            window = Period(
                report.published - min(_LOOK_BACK, report.published - report.published.min),
                report.published,
            )
        place = account.location.place if account.location else None
        names = f"{place.name} {place.admin1 or ''}" if place else ""
        triggers = " ".join(account.phrases.get("trigger", ()))
        return cls(
            account.category,
            window,
            dated=account.period is not None,
            stated=account.date_is_stated,
            lasting=account.category != ATTACK
            and bool(account.category == STRIKE or can_last(triggers)),
            continues=account.continues,
            location=account.location,
            nationwide=account.nationwide and account.category == STRIKE,
            actors=account.actors,
            words=account.words - telling(names) - _ROUTINE,
            tolls=account.tolls,
        )

    @property
    def vagueness(self) -> tuple[bool, int]:
        window = self.window if self.dated else None
        runs = window and window.lasts and (self.lasting or (window.last - window.first).days < 14)
        vague_time = not (runs or (window and window.precision == "day" and not window.lasts))
        if self.nationwide and self.location:  # its pickets in each town are parts of it
            return vague_time, Level.TOWN - 1
        return vague_time, self.location.level if self.location else Level.COUNTRY + 1

    def joined(self, other: "Profile") -> "Profile":
        """Only a report as precise as the first adds to what later ones are compared with."""
        window = self.window
        if self.lasting and other.lasting and other.dated:
            window = combine(filter(None, (self.window, other.window)))
        if other.vagueness > self.vagueness and not self.nationwide:
            return replace(self, window=window)
        actors = Actors(
            *(own or others for own, others in zip(self.actors, other.actors, strict=True))
        )
        return replace(
            self, window=window, actors=actors, continues=self.continues or other.continues
        )


def likeness(event: Profile, report: Profile) -> float:
    """Above 0 if they are one event."""
    when, where = _time_agreement(event, report), _place_agreement(event, report)
    striking = event.category == report.category == STRIKE
    if when is None or where is None:
        return 0
    if event.actors.differ(report.actors, striking=striking) and not _echo(event, report):
        return 0
    # One trade seldom has two strikes at once, and one city often has.
    if striking:
        where += 0.9 if _same_trade(event, report) else -0.3 * (when < 0)
    category = 0 if event.category == report.category else -1.5
    if category and STRIKE in (event.category, report.category):
        return 0
    common = len(event.words & report.words) / max(4, min(len(event.words), len(report.words)))
    return (
        when
        + where
        + category
        + 0.6 * event.actors.shared(report.actors)
        + 3 * common
        + _toll_agreement(event, report)
    )


def _echo(a: Profile, b: Profile) -> bool:
    """The model's spans differ, but each text still has the other's words for who and why."""
    roles = ((a.actors.people, b.actors.people), (a.actors.claims, b.actors.claims))
    compared = [(own, others) for own, others in roles if own and others]
    return bool(compared) and all(
        own & (others | b.words) or others & a.words for own, others in compared
    )


def _same_trade(a: Profile, b: Profile) -> bool:
    if a.actors.people and b.actors.people:
        return a.actors.share_people(b.actors)
    return bool(
        a.actors.share_people(b.actors) or a.actors.people & b.words or b.actors.people & a.words
    )


def _time_agreement(a: Profile, b: Profile) -> float | None:
    if not (a.window and b.window):
        return None
    gap = a.window.days_from(b.window)
    if a.lasting and b.lasting and a.dated and b.dated:
        later = max(a, b, key=lambda profile: profile.window.last if profile.window else 0)
        if gap <= (_CONTINUED_GAP if later.continues else _STRIKE_GAP):
            return (
                -0.3 if gap else 0.7 * (a.stated and b.stated and a.window.first == b.window.first)
            )
    if not (a.dated and b.dated) or a.vagueness[0] or b.vagueness[0]:
        return None if gap else -0.4 if a.window == b.window and a.stated else -0.8
    later = max(a, b, key=lambda profile: profile.window.last if profile.window else 0)
    if gap and gap <= _STRIKE_GAP and not later.stated:  # papers come out after the event
        return -0.5 * gap - (0.6 if a.stated or b.stated else 1.2 if a.category == ATTACK else 2.5)
    return None if gap else 0


def _place_agreement(a: Profile, b: Profile) -> float | None:
    if not (a.location and b.location):
        return -2.0
    if not a.location.fits(b.location):
        return None
    same = a.location.holds(b.location) and b.location.holds(a.location)
    widest = max(a.location.level, b.location.level)
    if widest == Level.TOWN:
        return 0.1 if same else -0.5
    if widest == Level.COUNTRY:
        return -0.7 if same else -0.9
    return -0.1 if same else -0.4


def _toll_agreement(a: Profile, b: Profile) -> float:
    if "killed" not in a.tolls or "killed" not in b.tolls:
        return 0
    fewer, more = sorted((a.tolls["killed"], b.tolls["killed"]))
    return 0.5 if 1 < more <= 1.5 * fewer else -1.0 if more > 3 * fewer + 3 else 0
