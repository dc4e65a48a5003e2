"""Choose between places of one name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from underway.resolve.places.gazetteer import Entry, Gazetteer, Level, Naming, Place
from underway.resolve.places.toponyms import Toponym
from underway.resolve.words import is_ordinary

# Weights are powers of ten of population: a named region outweighs a namesake 3,000 times larger.
_FAR_THE_LARGEST = math.log10(4)
_BY_LEVEL = {Level.TOWN: 0.0, Level.DISTRICT: -1.2, Level.REGION: -0.3, Level.COUNTRY: 0.3}
_ALTERNATE_NAME, _CAPITAL = -1.5, 0.5
_SAME_PLACE, _IN_REGION, _NEARBY, _IN_COUNTRY, _SAME_COUNTRY = 5.0, 3.5, 2.4, 1.6, 1.2
_KNOWN_AT_HOME = 2.0
_NEARBY_KM = 120
_WORLD_CITY = 8_000_000  # people: it is named beside towns anywhere, as London is beside Toronto
_WELL_KNOWN = 100_000  # people


@dataclass(frozen=True, slots=True)
class Clues:
    """The places that an article names, each with the name that it has there."""

    named: Sequence[tuple[str, Place]] = ()
    dateline: Place | None = None
    home: Place | None = None


def choose(toponym: Toponym, clues: Clues, gazetteer: Gazetteer) -> Place | None:
    """The place meant, by the article, the dateline, the home town, and last by population."""
    weights = weigh(toponym, gazetteer)
    named = [place for name, place in clues.named if name != toponym.text.lower()]
    tiers: list[tuple[list[Place], Callable[[Place, Place], float]]] = [(named, _support)]
    for town in filter(None, (clues.dateline, clues.home)):
        tiers += [([town], _local_support), ([town], _home_support)]
    supported: set[Place] = set()
    for places, measure in tiers:
        weights = _narrow(weights, places, measure, supported)
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    if not ranked:
        return None
    best = ranked[0]
    rivals = (p for p in ranked[1:] if p.level != best.level or p.km_to(best) > 30)
    if (rival := next(rivals, None)) and weights[best] - weights[rival] < _FAR_THE_LARGEST:
        return None
    main = Entry(best, Naming.MAIN) in toponym.entries
    distinctive = main and not is_ordinary(toponym.text)
    if (
        best in supported
        or (main and best.population >= _WELL_KNOWN)
        or (distinctive and best.level >= Level.REGION)
    ):
        return best
    # The gazetteer lacks most villages, so a small place abroad is more likely a namesake.
    countries = {place.country for places, _ in tiers for place in places}
    plausible = distinctive or best.population >= _WELL_KNOWN
    return best if plausible and len(countries) not in (1, 2) else None


def weigh(toponym: Toponym, gazetteer: Gazetteer) -> dict[Place, float]:
    """How likely each place is to be meant, before any clue."""
    weights = {}
    for place, naming in _distinct(toponym, gazetteer):
        weights[place] = (
            math.log10(max(place.population, 200))
            + _BY_LEVEL[place.level]
            + _ALTERNATE_NAME * (naming == Naming.ALTERNATE)
            + _CAPITAL * (place == gazetteer.capital(place.country))
        )
    return weights


def likely(toponym: Toponym, gazetteer: Gazetteer) -> list[Place]:
    """The places that no namesake is far larger than."""
    weights = weigh(toponym, gazetteer)
    least = max(weights.values(), default=0) - _FAR_THE_LARGEST
    return [place for place, weight in weights.items() if weight >= least]


def _narrow(
    weights: dict[Place, float],
    clues: Sequence[Place],
    measure: Callable[[Place, Place], float],
    supported: set[Place],
) -> dict[Place, float]:
    """Drop the places with less support than the one that leads on weight and support together."""
    if not weights or not clues:
        return weights
    support = {place: max(measure(place, clue) for clue in clues) for place in weights}
    supported.update(place for place in weights if support[place])
    leader = max(weights, key=lambda place: weights[place] + support[place])
    return {place: weights[place] for place in weights if support[place] >= support[leader]}


def _support(place: Place, clue: Place) -> float:
    if place.country != clue.country:
        return _SAME_COUNTRY * (clue.level == Level.TOWN and place.population > _WORLD_CITY)
    if clue.level == Level.COUNTRY:
        return _IN_COUNTRY
    if clue.level > Level.TOWN and clue.holds(place):
        return _IN_REGION
    near = clue.level < Level.REGION and place.km_to(clue) < _NEARBY_KM
    return _NEARBY if near or place.admin1 == clue.admin1 else _SAME_COUNTRY


def _local_support(place: Place, town: Place) -> float:
    """Readers take a bare name for the nearest place that has it."""
    if place == town:
        return _SAME_PLACE
    near = place.level == town.level == Level.TOWN and place.km_to(town) < _NEARBY_KM / 2
    return _IN_REGION if near else _support(place, town)


def _home_support(place: Place, town: Place) -> float:
    """Failing that, for their own country's well-known one."""
    known = place.country == town.country and place.population > _WELL_KNOWN
    return _KNOWN_AT_HOME if known else min(_support(place, town), _SAME_COUNTRY)


def _distinct(toponym: Toponym, gazetteer: Gazetteer) -> list[Entry]:
    """One entry for a town and the area that is named after it."""
    towns = [entry for entry in toponym.entries if entry.place.level == Level.TOWN]
    areas = [entry for entry in toponym.entries if entry.place.level != Level.TOWN]
    if toponym.kind == "town" and towns:
        return towns
    areas = [a for a in areas if not any(b != a and b.place.holds(a.place) for b in areas)]
    seats = [town for town in towns if any(_is_seat(town, area.place) for area in areas)]
    if toponym.kind == "area" and areas:
        named = (town for town in towns if town.naming == Naming.MAIN)
        return areas + [t for t in named if not any(a.place.holds(t.place) for a in areas)]
    if any(
        t.naming == Naming.MAIN and t.place == gazetteer.capital(t.place.country) for t in towns
    ):
        areas = [area for area in areas if area.place.level == Level.COUNTRY]
    areas = [area for area in areas if not any(area.place.holds(seat.place) for seat in seats)]
    return areas + [t for t in towns if not any(area.place.holds(t.place) for area in areas)]


def _is_seat(town: Entry, area: Place) -> bool:
    """Whether the bare name means the town, as "Kandahar" does and "Oklahoma" does not."""
    if not area.holds(town.place):
        return False
    if area.level == Level.DISTRICT:
        return True
    share = town.place.population / max(area.population, 1)
    if town.naming == Naming.ALTERNATE:
        return area.level == Level.REGION and share > 0.2 and "City" not in town.place.name
    return share > (0.8 if area.level == Level.COUNTRY else 0.01)
