"""Where an event happened, as far as it is known."""

from dataclasses import dataclass, field
from typing import Literal

from underway.resolve.places.gazetteer import Level, Place, name_key


@dataclass(frozen=True, slots=True)
class Location:
    """With a `name`, the gazetteer lacks the spot, and `place` is the area known to hold it."""

    place: Place | None
    name: str | None = None
    basis: Literal["text", "dateline", "source"] = "text"
    firm: bool = field(default=True, compare=False)  # "in Leeds", and not just "Leeds nurses"

    @property
    def level(self) -> Level:
        return self.place.level if self.place and not self.name else Level.TOWN

    def holds(self, other: "Location") -> bool:
        if not (self.place and other.place):
            return self._same_name(other)
        if self.name:
            return self._same_name(other) and self.place.country == other.place.country
        return self.place.holds(other.place)

    def fits(self, other: "Location") -> bool:
        return self.holds(other) or other.holds(self)

    def _same_name(self, other: "Location") -> bool:
        own, others = (place.name or (place.place and place.place.name) for place in (self, other))
        return bool(self.name and own and others and name_key(own) == name_key(others))
