"""What one article says of one event."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from underway.resolve.actors import Actors
from underway.resolve.counts.sizes import Size
from underway.resolve.dates.period import Period
from underway.resolve.places.location import Location


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    category: str
    period: Period | None
    date_is_stated: bool
    secondhand: bool  # it tells of what followed the event
    continues: bool  # it tells of an event that had begun earlier
    ongoing: bool
    location: Location | None
    nationwide: bool
    actors: Actors
    words: frozenset[str]  # the telling ones, of its first sentences
    names: frozenset[str]  # those of its words that name people and bodies
    sizes: tuple[Size, ...]
    tolls: Mapping[str, int]
    phrases: Mapping[str, tuple[str, ...]]  # by role
    score: float
    sentence: str  # the best evidence
    wording: frozenset[int]  # a hash of each sentence, by which a reprint's accounts are known


@dataclass(frozen=True, slots=True)
class Report:
    """An account, and where it was published."""

    id: str
    article: str  # its key
    published: datetime.date | None
    source: str | None
    account: Account

    @property
    def order(self) -> tuple[datetime.date, str]:
        """First published first, whatever the order of the input."""
        return self.published or datetime.date.max, self.id
