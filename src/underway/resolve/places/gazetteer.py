"""Look places up by name."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl

from underway.resolve.words import plain_words

SHIPPED = Path(__file__).parent / "shipped"
_SPELLINGS = {
    "saint": "st",
    **{f"{side}ern": side for side in ("north", "south", "east", "west")},
    **dict.fromkeys(("el", "ad", "an", "ar", "as", "ash", "at", "az", "ed", "es", "ez"), "al"),
}
_SOUNDS = ("eiy", "ouw", "kq")
_EARTH_KM = 6371
_PAGE = 64  # names


class Level(IntEnum):
    TOWN = 0
    DISTRICT = 1
    REGION = 2
    COUNTRY = 3


class Naming(IntEnum):
    MAIN = 0
    ALTERNATE = 1
    NATIONALITY = 2
    ABBREVIATION = 3  # only ever after a town: "Springfield, Ill."
    CODE = 4  # a country's, of three letters
    CAPITAL = 5  # keyed by its country's code, and a region's by that and the region's name


@dataclass(frozen=True, slots=True)
class Place:
    level: Level
    name: str
    admin1: str | None
    country: str
    latitude: float | None
    longitude: float | None
    geonames_id: int | None
    population: int

    def km_to(self, other: "Place") -> float:
        if None in (self.latitude, other.latitude):
            return math.inf
        a, b = (math.radians(place.latitude or 0) for place in (self, other))
        across = math.radians((self.longitude or 0) - (other.longitude or 0))
        cosine = math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(across)
        return _EARTH_KM * math.acos(max(-1, min(1, cosine)))

    def holds(self, other: "Place") -> bool:
        """Whether the other place is this one or lies in it. Towns have no known borders."""
        if self.country != other.country or other.level > self.level:
            return False
        if self.level == Level.COUNTRY or self == other:
            return True
        if self.level == Level.REGION:
            return self.admin1 == other.admin1
        if self.level == Level.DISTRICT:
            near = self.admin1 == other.admin1 and self.km_to(other) < 60
            return near and other.level == Level.TOWN
        # A city takes in much smaller places as far out as its size suggests: 24 km for London.
        reach = min(25, math.sqrt(self.population) / 125)
        times = 3 if self.population > 5_000_000 else 5  # New York holds Brooklyn
        return self.population > times * other.population and self.km_to(other) < reach


class Entry(NamedTuple):
    place: Place
    naming: Naming


def name_key(name: str) -> str:
    """The same for "St. Petersburg" and "SAINT PETERSBURG", or "Ar Raqqah" and "al-Raqqah"."""
    words = plain_words(name)
    return "".join([*(_SPELLINGS.get(word, word) for word in words[:-1]), *words[-1:]])


def _transcriptions(key: str) -> str:
    """A pattern that allows for doubled letters, like sounds, a leading al- and a final h."""
    letters = key.removeprefix("al").removesuffix("h")
    sounds = (next((s for s in _SOUNDS if letter in s), letter) for letter in letters)
    return "^(?:al)?" + "".join(f"[{sound}]+" for sound, _ in groupby(sounds)) + "h?$"


class Gazetteer:
    """`names` is sorted by key, and its `row` points into `places`."""

    def __init__(self, places: pl.DataFrame, names: pl.DataFrame) -> None:
        self.places = places
        self.names = names
        self._keys = names["key"]
        # A list is far quicker to search than a column, but one of every key is slow to make.
        self._page_ends: list[str] = self._keys.gather_every(_PAGE, _PAGE - 1).to_list()
        self.find = lru_cache(maxsize=100_000)(self._find)
        self._keys_in = lru_cache(maxsize=256)(self._find_keys_in)

    def _find(self, name: str) -> tuple[Entry, ...]:
        key = name_key(name)
        start = bisect_left(self._page_ends, key) * _PAGE
        index = bisect_left(self._keys, key, start, min(start + _PAGE, len(self._keys)))
        entries = []
        while index < len(self._keys) and (found := self.names.row(index))[0] == key:
            level, *columns, _ = self.places.row(found[1])
            entries.append(Entry(Place(Level(level), *columns), Naming(found[2])))
            index += 1
        return tuple(entries)

    def capital(self, country: str) -> Place | None:
        return next((e.place for e in self.find(country) if e.naming == Naming.CAPITAL), None)

    def seat(self, region: Place) -> Place | None:
        return self.capital(f"{region.country} {region.admin1}")

    def find_alike(self, name: str, country: str) -> tuple[Entry, ...]:
        """A country's places whose names are this one in another transcription."""
        keys = self._keys_in(country)
        found = keys.filter(keys.str.contains(_transcriptions(name_key(name))))
        entries = (entry for key in found.to_list() for entry in self.find(key))
        named = (entry.place for entry in entries if entry.naming <= Naming.ALTERNATE)
        places = dict.fromkeys(place for place in named if place.country == country)
        return tuple(Entry(place, Naming.ALTERNATE) for place in places)

    def _find_keys_in(self, country: str) -> pl.Series:
        return self._keys.filter((self.places["country"] == country).gather(self.names["row"]))

    def country(self, code: str) -> Place | None:
        return next((e.place for e in self.find(code) if e.naming == Naming.CODE), None)

    def save(self, folder: Path, *, effort: int = 1) -> None:
        folder.mkdir(exist_ok=True)
        self.places.write_parquet(folder / "places.parquet", compression_level=effort)
        self.names.write_parquet(folder / "names.parquet", compression_level=effort)


@lru_cache(maxsize=2)
def load_gazetteer(folder: Path = SHIPPED) -> Gazetteer:
    places, names = ((folder / f"{name}.parquet").read_bytes() for name in ("places", "names"))
    return Gazetteer(pl.read_parquet(places), pl.read_parquet(names))
