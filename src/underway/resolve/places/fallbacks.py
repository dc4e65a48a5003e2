"""Where an event happened when its own sentences name no town."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from underway.resolve.places.gazetteer import Level, Place
from underway.resolve.places.geography import Geography
from underway.resolve.places.location import Location
from underway.resolve.places.sites import known_locations

_HUB = 1_000_000  # people: reporters in such a city, or in a capital, cover a whole country
_OPENING, _MOST_READ = 4, 60  # sentences


@dataclass(frozen=True, kw_only=True)
class Hints:
    sentences: Sequence[int]  # the event's own
    following: Sequence[int]  # those that go on about it without naming it
    lead: Sequence[int]  # the first sentence, if it tells of this event and the model missed it
    here: bool  # "here", "in the city"
    afar: bool  # "in a remote village"
    nationwide: bool
    local: bool  # this week's news, and in one place
    # Both of these are often reported from the capital, wherever they are.
    strike: bool
    violent: bool


def fall_back(stated: Location | None, geography: Geography, hints: Hints) -> Location | None:
    if stated and stated.name:
        return replace(stated, place=stated.place or geography.implied_country(hints.sentences))
    origin = _origin(geography)
    if origin and hints.here and not hints.nationwide and _may_be_here(stated, origin, hints):
        return origin
    scene = _only_town(geography, hints.lead)
    if scene and not hints.nationwide and (not stated or not stated.firm or stated.holds(scene)):
        return scene
    if stated and stated.level == Level.TOWN:
        return stated
    country = None if stated else geography.implied_country(hints.sentences)
    area = stated or (Location(country, firm=False) if country else None)
    if hints.nationwide:
        return area or _country_of(origin, geography)
    if origin and (hints.afar or (stated and not stated.holds(origin))):
        origin = None
    return (hints.local and _town(stated, area, origin, geography, hints)) or area


def _origin(geography: Geography) -> Location | None:
    name, place = geography.dateline_name, geography.origin
    if name:
        return Location(place, None if place else name.text, basis="dateline")
    return Location(place, basis="source") if place else None


def _may_be_here(stated: Location | None, origin: Location, hints: Hints) -> bool:
    if not stated or origin.holds(stated):
        return not stated
    return not stated.firm or (stated.holds(origin) and not hints.violent)


def _country_of(origin: Location | None, geography: Geography) -> Location | None:
    if not (origin and origin.place) or geography.is_foreign(origin.place):
        return None
    return Location(geography.gazetteer.country(origin.place.country), basis=origin.basis)


def _town(
    stated: Location | None,
    area: Location | None,
    origin: Location | None,
    geography: Geography,
    hints: Hints,
) -> Location | None:
    if origin and origin.place and geography.is_foreign(origin.place):
        origin = None
    # Reporters file from a small town because the event is there.
    small = origin and origin.place and not _is_hub(origin.place, geography)
    if origin and origin.basis == "dateline" and small and not (hints.violent and stated):
        return origin
    sentences = hints.sentences
    national = hints.strike and (geography.homelands(sentences) or geography.areas(sentences))
    nearby = _only_town(geography, hints.following) or (None if stated else _scene(geography))
    if nearby and (not area or (area.holds(nearby) and not national)):
        return nearby
    if not origin or national or (stated and stated.firm) or _names_elsewhere(geography, origin):
        return None
    return None if hints.violent and (area or origin.basis == "dateline") else origin


def _is_hub(place: Place, geography: Geography) -> bool:
    return place.population > _HUB or place == geography.gazetteer.capital(place.country)


def _only_town(geography: Geography, sentences: Iterable[int]) -> Location | None:
    named = (location for index in sentences for location in known_locations(geography, index))
    towns = {location for location in named if location.level == Level.TOWN}
    return towns.pop() if len(towns) == 1 else None


def _scene(geography: Geography) -> Location | None:
    """The town in which the article opens, if it never moves."""
    town = _only_town(geography, range(len(geography.passages))[:_OPENING])
    return None if not town or _names_elsewhere(geography, town) else town


def _names_elsewhere(geography: Geography, town: Location) -> bool:
    sentences = range(len(geography.passages))[:_MOST_READ]
    return not all(town.fits(at) for index in sentences for at in known_locations(geography, index))
