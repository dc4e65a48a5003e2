"""The place columns of an event whose place, region, country or coordinates were set."""

from contextlib import suppress
from typing import Any

from underway.errors import InputError
from underway.resolve.places.gazetteer import Entry, Gazetteer, Level, Naming, Place
from underway.resolve.places.home_towns import find_place
from underway.resolve.places.location import Location
from underway.resolve.places.qualifiers import addressed, areas_named
from underway.tables.corrections.values import Values
from underway.tables.events import location_cells

_NAMES = ("place", "admin1", "country")
_POINT = ("latitude", "longitude", "geonames_id", "place_precision")
PLACE_COLUMNS = (*_NAMES, "latitude", "longitude")


def place_cells(
    row: dict[str, Any], values: Values, gazetteer: Gazetteer, where: str
) -> dict[str, object]:
    """Raises InputError, which starts with `where`, if the values are unclear or at odds."""
    cells: dict[str, object] = {}
    if any(name in values for name in _NAMES):
        area = _area(values, row.get("country"), gazetteer, where)
        if "place" in values:
            location = _named(values["place"], area, gazetteer, where)
            cells = _replacing(location)
        elif area and not _lies_in(row, area):
            cells = _replacing(_moved(row, area, gazetteer))
    if "latitude" in values or "longitude" in values:
        point = {name: values.get(name) for name in ("latitude", "longitude")}
        if len({degrees is None for degrees in point.values()}) > 1:
            raise InputError(f"{where}: latitude and longitude go together. Set both.")
        precision = None if point["latitude"] is None else "city"
        cells |= point | {"geonames_id": None, "place_precision": precision}
    return cells | {"place_basis": "corrected"}


def _replacing(location: Location | None) -> dict[str, object]:
    return dict.fromkeys((*_NAMES, *_POINT)) | (location_cells(location) if location else {})


def _area(values: Values, usual: str | None, gazetteer: Gazetteer, where: str) -> Place | None:
    """The region that was set, or else the country. Of namesakes, that in the `usual` country."""
    country: Place | None = values.get("country")
    if not (name := values.get("admin1")):
        return country
    regions = _regions(name, gazetteer)
    own = [area for area in regions if area.country == (country.country if country else usual)]
    regions = own if own or country else regions
    if not regions:
        problem = f"the gazetteer has no region {name!r}{f' in {country.name}' if country else ''}"
        raise InputError(f"{where}: {problem}. Spell it as admin1 does elsewhere.")
    if len({region.country for region in regions}) > 1:
        raise InputError(f"{where}: several countries have a region {name!r}. Set the country too.")
    return max(regions, key=lambda region: (region.name == name, region.population))


def _named(
    name: str | None, area: Place | None, gazetteer: Gazetteer, where: str
) -> Location | None:
    if name is None:
        return Location(area) if area else None
    town, *around = filter(None, map(str.strip, name.split(",")))
    if around and not area:  # as the table has them: "Omari, SYR", and "Ohio, Ohio" for the state
        if around[-1].isupper() and (area := gazetteer.country(around[-1])):
            around.pop()
        if around == [town] and _regions(town, gazetteer):
            area = _area({"admin1": around.pop(), "country": area}, None, gazetteer, where)
    name = ", ".join([town, *around])
    entries = _entries(name, area, gazetteer)
    has_town = any(e.place.level == Level.TOWN and e.naming == Naming.MAIN for e in entries)
    if area in areas_named(name, gazetteer) and not has_town:
        return Location(area)
    if entries:
        return Location(find_place(_address(name, area), gazetteer, where))
    # A village that the gazetteer lacks, though it may have a namesake elsewhere.
    if around:
        area = find_place(_address(", ".join(around), area), gazetteer, where)
    return Location(area, town)


def _regions(name: str, gazetteer: Gazetteer) -> list[Place]:
    return [area for area in areas_named(name, gazetteer) if area.level == Level.REGION]


def _moved(row: dict[str, Any], area: Place, gazetteer: Gazetteer) -> Location:
    """The old name's namesake in the area. A town that is known to lie elsewhere must go."""
    name = row.get("place")
    if name and _entries(name, area, gazetteer):
        with suppress(InputError):
            return Location(find_place(_address(name, area), gazetteer, ""))
        return Location(area, name)
    return Location(area, None if gazetteer.find(name or "") else name)


def _lies_in(row: dict[str, Any], area: Place) -> bool:
    in_country = row.get("country") == area.country
    return in_country and (area.level == Level.COUNTRY or row.get("admin1") == area.admin1)


def _address(name: str, area: Place | None) -> str:
    if not area:
        return name
    return ", ".join([name, *[area.name] * (area.level == Level.REGION), area.country])


def _entries(name: str, area: Place | None, gazetteer: Gazetteer) -> tuple[Entry, ...]:
    town, *areas = _address(name, area).split(",")
    return addressed(town, filter(str.strip, areas), gazetteer).entries
