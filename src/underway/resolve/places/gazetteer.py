"""Look places up by name."""

import math
import re
from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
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
_SOUNDS = str.maketrans("eyoqw", "iiuku")
_DOUBLED = re.compile(r"(.)(?=\1)")
_EARTH_KM = 6371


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
        if self == other or self.country != other.country or other.level > self.level:
            return self == other
        if self.level == Level.COUNTRY:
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


def _sound(key: str) -> str:
    return _DOUBLED.sub("", key.removeprefix("al").removesuffix("h").translate(_SOUNDS))


class Gazetteer:
    """`names` is sorted by key, and its `row` points into `places`."""

    def __init__(self, places: pl.DataFrame, names: pl.DataFrame) -> None:
        self.places = places
        self.names = names
        self._keys = names["key"]
        self.find = lru_cache(maxsize=100_000)(self._find)
        self._sounds = lru_cache(maxsize=64)(self._find_sounds)

    def _find(self, name: str) -> tuple[Entry, ...]:
        key = name_key(name)
        entries = []
        index = bisect_left(self._keys, key)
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
        keys = self._sounds(country).get(_sound(name_key(name)), ())
        entries = (entry for key in keys for entry in self.find(key))
        places = {
            e.place for e in entries if e.place.country == country and e.naming <= Naming.ALTERNATE
        }
        return tuple(Entry(place, Naming.ALTERNATE) for place in sorted(places, key=repr))

    def _find_sounds(self, country: str) -> dict[str, list[str]]:
        rows = (self.places["country"] == country).arg_true()
        sounds: dict[str, list[str]] = {}
        for key in self.names.filter(pl.col("row").is_in(rows.implode()))["key"].to_list():
            sounds.setdefault(_sound(key), []).append(key)
        return sounds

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
