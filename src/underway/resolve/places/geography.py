"""The places that one article names, each read in the light of the others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from underway.resolve.passage import Passage
from underway.resolve.patterns import pattern
from underway.resolve.places.cues import Cue, cue
from underway.resolve.places.gazetteer import Gazetteer, Level, Place
from underway.resolve.places.namesakes import Clues, choose, likely
from underway.resolve.places.qualifiers import inside, qualified_toponyms
from underway.resolve.places.toponyms import Toponym
from underway.resolve.words import is_ordinary, stems

_AT_HOME = pattern(
    r""" (?:[\w-]+ )?(?:police|riot|authorities|security|capital|city|town|ports?|village|government
    |unions?|people|president)\b"""
)
_NEXT_WORDS = pattern(r"(?: \S+){0,2}")
_FAIR_TOWN = 50_000  # people: a smaller one's bare name is more often a person's or a firm's
_MOST_CLUES = 60
_OPENING = 3  # sentences


class Geography:
    def __init__(
        self,
        passages: Sequence[Passage],
        gazetteer: Gazetteer,
        dateline: Toponym | None,
        home: Place | None,
    ) -> None:
        self.passages = passages
        self.gazetteer = gazetteer
        self.dateline_name = dateline
        self.home = home
        self._names: dict[int, list[tuple[Toponym, Cue]]] = {}
        self._chosen: dict[tuple[object, ...], Place | None] = {}

    def names(self, index: int) -> list[tuple[Toponym, Cue]]:
        if index not in self._names:
            passage = self.passages[index]
            found = qualified_toponyms(passage, self.gazetteer)
            self._names[index] = [(name, cue(passage, name)) for name in found]
        return self._names[index]

    def name_stems(self, index: int) -> frozenset[str]:
        names = (n for n, said in self.names(index) if n.is_area or said > Cue.MODIFIER)
        return stems(" ".join(name.text for name in names if name.entries))

    def place(self, name: Toponym) -> Place | None:
        key = (name.text.lower(), name.kind, len(name.entries), name.entries[:1])
        if key not in self._chosen:
            clues = Clues(self._clues, self.dateline, self.home)
            self._chosen[key] = choose(name, clues, self.gazetteer)
        return self._chosen[key]

    def country_of(self, name: Toponym) -> Place | None:
        """The country that all the large places of this name are in, as both of Sinai's halves."""
        places = likely(name, self.gazetteer)
        countries = {place.country for place in places}
        large = any(place.population > _FAIR_TOWN for place in places)
        return self.gazetteer.country(*countries) if large and len(countries) == 1 else None

    def respelt(self, name: Toponym, index: int) -> Place | None:
        """Try other transcriptions of a name, in the one country that the article speaks of."""
        country = self.implied_country([index])
        if not country or any(entry.place.country == country.country for entry in name.entries):
            return None
        alike = self.gazetteer.find_alike(name.text, country.country)
        if regions := [area for area in self.areas([index]) if area.level == Level.REGION]:
            alike = inside(alike, regions)
        return self.place(replace(name, entries=alike)) if len(alike) <= 2 else None

    @cached_property
    def dateline(self) -> Place | None:
        if not self.dateline_name:
            return None
        return choose(self.dateline_name, Clues(self._clues, home=self.home), self.gazetteer)

    @cached_property
    def named(self) -> list[Place]:
        """The places that the article speaks of, but not a "Clinton" who may be a person."""
        read = (
            pair for index in range(len(self.passages))[:_MOST_CLUES] for pair in self.names(index)
        )
        sure = {name.text.lower() for name, said in read if name.is_area or said >= Cue.MODIFIER}
        return [place for name, place in self._clues if name in sure]

    def areas(self, indexes: Iterable[int]) -> list[Place]:
        """The regions and countries that these sentences name, or name the people of."""
        names = (name for i in indexes for name, said in self.names(i) if said > Cue.ASIDE)
        places = (self.place(name) for name in names if name.is_area)
        return [place for place in places if place and place.level >= Level.REGION]

    def homelands(self, indexes: Sequence[int]) -> list[Place]:
        """As in "Greek police" and "Brazilian seamen", but not "a Swiss firm"."""
        peoples = [
            (self.passages[index], name)
            for index in indexes
            for name, said in self.names(index)
            if said > Cue.ASIDE and name.is_nationality
        ]
        for roles in (("trigger",), ("participant", "organizer")):
            at_home = (name for passage, name in peoples if _is_at_home(passage, name, roles))
            if homes := [name.entries[0].place for name in at_home]:
                return homes
        return []

    def implied_country(self, indexes: Sequence[int]) -> Place | None:
        """The one country that the sentences, or else the whole article, speak of."""
        opening = range(len(self.passages))[:_OPENING]
        areas = self.homelands(indexes) or self.areas(indexes) or self.homelands(opening)
        countries = {area.country for area in areas or self.named}
        if self.dateline and self.dateline.country in countries:
            countries = {self.dateline.country}
        return self.gazetteer.country(*countries) if len(countries) == 1 else None

    @property
    def origin(self) -> Place | None:
        """Where the story was written. One with a dateline was not written at home."""
        return self.dateline if self.dateline_name else self.home

    def is_foreign(self, place: Place) -> bool:
        """Whether the article names countries, and not this place's."""
        return bool(self.named) and all(other.country != place.country for other in self.named)

    @cached_property
    def _clues(self) -> list[tuple[str, Place]]:
        clues: dict[tuple[str, Place], None] = {}
        seen = set()
        for index in range(len(self.passages))[:_MOST_CLUES]:
            for name, said in self.names(index):
                key = (name.text.lower(), len(name.entries), said >= Cue.NEAR)
                if (
                    said > Cue.OPPOSED
                    and not _is_landmark(name)
                    and key not in seen
                    and len(clues) < _MOST_CLUES
                ):
                    seen.add(key)
                    meant = (p for p in likely(name, self.gazetteer) if _is_clue(name, said, p))
                    clues |= dict.fromkeys((key[0], place) for place in meant)
        return list(clues)


def _is_landmark(name: Toponym) -> bool:
    return name.embedded and not name.is_area


def _is_clue(name: Toponym, said: Cue, place: Place) -> bool:
    if said >= Cue.NEAR or place.level >= Level.REGION:
        return True
    return not (name.is_area or is_ordinary(name.text)) and place.population > _FAIR_TOWN


def _is_at_home(passage: Passage, people: Toponym, roles: Sequence[str]) -> bool:
    noun = _NEXT_WORDS.match(passage.text, people.end)
    acts = noun and passage.touches(people.start, noun.end(), *roles)
    return bool(acts or _AT_HOME.match(passage.text, people.end))
