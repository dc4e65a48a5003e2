"""Narrow a name by the area that stands beside it: "Paris, Texas", "the Ohio city of Toledo"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from underway.resolve.passage import Passage
from underway.resolve.patterns import pattern
from underway.resolve.places.gazetteer import Entry, Gazetteer, Level, Naming, Place
from underway.resolve.places.toponyms import Toponym, find_toponyms

_AREA_FOLLOWS = pattern(
    r"""(?: (?:city|town|village|district|county|province|region))?(?:,| in|, in|) (?:the )?
    (?:(?:(?:north|south|east|west)[\w-]*|central|(?:state|province|region) of) ){0,2}"""
)
_AREA_LEADS = pattern(
    r"""(?:'s)? (?:[a-z-]+ ){0,2}(?:city|town|village|capital|port|province|state|region)(?: of|,)?
    \ |'s """
)
_CITY, _LARGE_CITY = 50_000, 500_000
_FORMER_REGION_KM = 400


def qualified_toponyms(passage: Passage, gazetteer: Gazetteer) -> list[Toponym]:
    names = find_toponyms(passage, gazetteer)
    for left, right in pairwise(range(len(names))):
        gap = names[left].end, names[right].start
        if _AREA_LEADS.fullmatch(passage.text, *gap):
            names[right], names[left] = _narrow_both(names[right], names[left])
        elif _AREA_FOLLOWS.fullmatch(passage.text, *gap) and not passage.touches(*gap, "trigger"):
            names[left], names[right] = _narrow_both(names[left], names[right])
    return names


def addressed(town: str, areas: Iterable[str], gazetteer: Gazetteer) -> Toponym:
    """A town with the areas that hold it, which may be abbreviated or given by code."""
    entries = tuple(entry for entry in gazetteer.find(town) if entry.naming <= Naming.ALTERNATE)
    for area in areas:
        entries = inside(entries, areas_named(area, gazetteer))
    return Toponym(0, 0, town.strip(), entries)


def areas_named(name: str, gazetteer: Gazetteer) -> list[Place]:
    return [entry.place for entry in gazetteer.find(name) if entry.place.level > Level.TOWN]


def inside(entries: Sequence[Entry], areas: Sequence[Place]) -> tuple[Entry, ...]:
    """The entries in any of the areas, or else just past a border that may have moved."""
    held = tuple(e for e in entries if any(a != e.place and a.holds(e.place) for a in areas))
    return held or tuple(
        entry
        for entry in entries
        for area in areas
        if area.level == Level.REGION and area.country == entry.place.country != "USA"
        if entry.naming == Naming.MAIN and area.km_to(entry.place) < _FORMER_REGION_KM
    )


def _lies_abroad(city: Place, areas: Sequence[Place]) -> bool:
    """Paris, Wisconsin is no list of places."""
    largest = max(areas, key=lambda area: area.population, default=city)
    return largest.level == Level.REGION >= city.level and largest.country != city.country


def _narrow_both(name: Toponym, area: Toponym) -> tuple[Toponym, Toponym]:
    if name.is_nationality or _are_two_cities(name, area):
        return name, area
    areas = [entry.place for entry in area.entries if entry.naming != Naming.ALTERNATE]
    if held := inside(name.entries, areas):
        around = tuple(entry for entry in area.entries if inside(held, [entry.place]))
        return replace(name, entries=held), area if name.embedded else replace(area, entries=around)
    if not area.is_area or area.is_nationality:
        return name, area
    # It is a village that the gazetteer lacks, unless this is a list: "in Paris, Italy and Spain".
    large = tuple(
        entry
        for entry in name.entries
        if entry.place.level >= Level.REGION or entry.place.population > _LARGE_CITY
        if not _lies_abroad(entry.place, areas)
    )
    is_village = name.kind == "town" and not large
    return replace(name, entries=large), replace(area, kind="area") if is_village else area


def _are_two_cities(first: Toponym, second: Toponym) -> bool:
    """Such as "Cherkasy, Lviv", though Lviv is also a region with a village of that name."""
    cities, others = (
        [
            e.place
            for e in name.entries
            if e.naming == Naming.MAIN
            and e.place.level == Level.TOWN
            and e.place.population > _CITY
        ]
        for name in (first, second)
    )
    regions = [entry.place for entry in second.entries if entry.place.level == Level.REGION]
    if any(region.holds(city) for region in regions for city in cities):
        return False
    seats = [other for other in others if any(region.holds(other) for region in regions)]
    return any(city.country == seat.country != "USA" for city in cities for seat in seats)
