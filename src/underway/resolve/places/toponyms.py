"""Find the names of places in a sentence, and tell them from the names of people and things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from underway.findings import Span
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.places.gazetteer import Entry, Gazetteer, Level, Naming
from underway.resolve.words import FUNCTION_WORDS, is_ordinary

_LONGEST_NAME = 6  # words
_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|\b(?:St|Ft|Mt)\.|[^\W\d_]+(?:'(?!s\b|S\b)[^\W\d_]+)*")
_JOINERS = frozenset(
    """of the and de del da do dos la las los le am an upon on al el es ez ad ar e i""".split()
)
_NOT_IN_NAMES = FUNCTION_WORDS - {"the"}
_AREA = pattern(
    """(?:province|state|region|governorate|district|county|oblast|prefecture|department|division
    |upazila|territory|valley|peninsula|agency|republic|island|krai)s?"""
)
_AREA_AFTER = pattern(rf" (?:tribal |autonomous )?{_AREA.pattern}\b(?! (?:of|university|police))")
_PLAINLY_AREA = pattern(r" (?:province|state|region|governorate|district|county)\b(?! of)")
_AREA_BEFORE = lower_pattern(rf"\b(?:{_AREA.pattern} of|across|throughout) (?:the )?$")
_TOWN_AFTER = pattern(r" (?:city|town|village|township)\b")
_TOWN_BEFORE = lower_pattern(
    r"\b(?:city|cities|town|towns|village|capital|port|suburb|downtown),? (?:of )?$"
)
_PARTS = pattern(
    "(?:north|south)?(?:east|west)?(?:ern)?|central|downtown|greater|upper|lower|old|inner|metro|mid"
)
_TITLES = pattern(
    """mr|mrs|ms|dr|sir|lord|lady|president|minister|senator|sen|governor|gov|mayor|general|gen|judge
    |king|queen|prince|princess|chief|leader|secretary|spokesman|spokeswoman|professor|prof|father
    |rev|officer|captain|colonel|sergeant|sheikh|councillor|chairman|commissioner"""
)
_NO_SETTLEMENT = pattern(
    r"""\b(?:yard|square|plaza|park|gardens?|street|road|avenue|bridge|gate|hall|house|centre|center
    |market|station|junction|circle|grounds?|maidan|chowk|stadium|campus|university|college|sea|ocean
    |river|africa|asia|europe|(?:latin|north|south|central) america|middle east)$"""
)
_LANDMARK = pattern(r" (?:park|gardens?|square|street)$")  # every country has a Hyde Park
_CONTINENT = pattern(r"\b(?:(?:latin|north|south|central) american?|indian ocean|persian gulf)$")
_PLACED = lower_pattern(r"\b(?:in|at|of|near|through|across|to|and|,) (?:the )?$")
_IN_A_NAME = re.compile(r" in ([A-Z][a-z]+(?: (?![A-Z][a-z]+day)[A-Z][a-z]+){0,2})\b(?!['-])")
_SPEAKS = pattern(r",? (?:said|says|told|added|who)\b")


@dataclass(frozen=True, slots=True)
class Toponym:
    """`entries` is empty for a name that the model tagged and the gazetteer lacks."""

    start: int
    end: int
    text: str
    entries: tuple[Entry, ...]
    kind: Literal["town", "area"] | None = None  # as the words around it say
    embedded: bool = False  # in a longer name, as in "Kabul University"

    @property
    def is_nationality(self) -> bool:
        return any(entry.naming == Naming.NATIONALITY for entry in self.entries)

    @property
    def is_area(self) -> bool:
        return any(entry.place.level >= Level.REGION for entry in self.entries)


def find_toponyms(passage: Passage, gazetteer: Gazetteer) -> list[Toponym]:
    found = list(_Scanner(passage, gazetteer))
    for span in passage.tagged("place", "country"):
        if not _is_known(passage, span, found) and (name := _tagged(passage, span, gazetteer)):
            found = [*(other for other in found if not _overlap(other, name)), name]
    for name in _untagged(passage):
        taken: list[Toponym | Span] = [*found, *passage.spans]
        if not any(_overlap(other, name) for other in taken):
            found.append(name)
    return sorted(found, key=lambda toponym: toponym.start)


def _overlap(a: Toponym | Span, b: Toponym | Span) -> bool:
    return a.start < b.end and b.start < a.end


def _is_known(passage: Passage, span: Span, names: list[Toponym]) -> bool:
    """Whether these names account for the span, as "Khan" does not for "Khan Bani Saad"."""
    describes = span.text.islower()  # the name before it: "Rotterdam port"
    inside = [n for n in names if _overlap(n, span) or (describes and n.end + 1 == span.start)]
    inside = [name for name in inside if not name.embedded]
    words = _WORD.finditer(passage.text, span.start, span.end)
    rest = (w[0] for w in words if not any(n.start <= w.start() < n.end for n in inside))
    return bool(inside) and all(is_ordinary(word) or _PARTS.fullmatch(word) for word in rest)


def _tagged(passage: Passage, span: Span, gazetteer: Gazetteer) -> Toponym | None:
    name = _whole_name(passage, span.start, span.end)
    text = passage.text[name]
    is_surname = name.start < span.start and not _PLACED.search(passage.before(name.start))
    is_facility = _NO_SETTLEMENT.search(text) and (" " in text or not gazetteer.find(text))
    everyday = text.islower() or not has_case(passage.text)
    words = re.split("[ -]", text)
    is_no_name = all(_PARTS.fullmatch(word) or (everyday and is_ordinary(word)) for word in words)
    is_acronym = text.isupper() and not everyday
    if is_surname or is_facility or is_no_name or is_acronym or len(text) < 3:
        return None
    kind = _kind(passage, name.start, name.stop)
    return Toponym(name.start, name.stop, text, _usable(gazetteer.find(text)), kind)


def _untagged(passage: Passage) -> Iterator[Toponym]:
    """A name that both the model and the gazetteer miss: "protested in Upper Dribbleton"."""
    for trigger in passage.triggers if has_case(passage.text) else ():
        found = _IN_A_NAME.match(passage.text, trigger.end)
        if found and found[1].lower() not in FUNCTION_WORDS and not _NO_SETTLEMENT.search(found[1]):
            yield Toponym(*found.span(1), found[1], (), "town")


def has_case(text: str) -> bool:
    """Whether capitals mark names here, as they don't in a headline or in all lower case."""
    small = (word for word in text.split() if len(word) > 3 and word[0].islower())
    return text != text.lower() and any(word not in FUNCTION_WORDS for word in small)


class _Scanner:
    """Takes the longest known name at each capital letter."""

    def __init__(self, passage: Passage, gazetteer: Gazetteer) -> None:
        self._passage = passage
        self._text = passage.text
        self._gazetteer = gazetteer
        self._words = list(_WORD.finditer(passage.text))
        self._cased = has_case(passage.text)

    def __iter__(self) -> Iterator[Toponym]:
        names = list(self._names())
        # "Kenyan Nairobi" and "Austin Texas" are two names, and "Victoria Washington" is one.
        joints = {a[1] for a, b in pairwise(names) if b[0] == a[1] + 1 and _are_two(a[2], b[2])}
        for first, last, entries in names:
            start, end = self._words[first].start(), self._words[last].end()
            if _CONTINENT.search(self._text, max(0, start - 8), end):
                continue
            kind = _kind(self._passage, start, end)
            left = "" if first - 1 in joints else self._neighbour(first, first - 1)
            right = "" if last in joints or kind else self._neighbour(last, last + 1)
            if _PARTS.fullmatch(left) or (first == 1 and is_ordinary(left) and left != "New"):
                left = "Mr" if _TITLES.fullmatch(left) else ""
            text = self._text[start:end]
            embedded = bool(left or right or (last > first and _LANDMARK.search(text) and not kind))
            toponym = Toponym(start, end, text, entries, kind, embedded)
            if toponym.is_nationality or not self._is_person(toponym, left, right):
                yield toponym

    def _names(self) -> Iterator[tuple[int, int, tuple[Entry, ...]]]:
        resume = 0
        for first, word in enumerate(self._words):
            if first < resume or not (word[0][0].isupper() or not self._cased):
                continue
            for last in reversed(self._possible_ends(first)):
                if entries := self._look_up(word.start(), self._words[last].end()):
                    yield first, last, entries
                    resume = last + 1
                    break

    def _possible_ends(self, first: int) -> list[int]:
        ends = [first]
        for index in range(first + 1, min(first + _LONGEST_NAME, len(self._words))):
            word = self._words[index][0]
            if self._gap(index - 1, index) not in (" ", "-"):
                break
            if word[0].isupper() if self._cased else word.lower() not in FUNCTION_WORDS:
                ends.append(index)
            elif word.lower() not in _JOINERS and self._gap(index - 1, index) != "-":
                break
        return ends

    def _look_up(self, start: int, end: int) -> tuple[Entry, ...]:
        name = self._text[start:end]
        lower, find = name.lower(), self._gazetteer.find
        if name == "US":
            return find("United States")
        if lower in FUNCTION_WORDS or lower == "us":
            return ()
        entries = find(name)
        if not entries:  # "Kenyans"
            singular = find(name[:-1]) if lower.endswith("s") else ()
            return tuple(entry for entry in singular if entry.naming == Naming.NATIONALITY)
        if lower.split()[0] in _NOT_IN_NAMES:  # "In Salah" is a town, and "In Gaza" not
            return tuple(entry for entry in entries if entry.place.name.lower() == lower)
        if peoples := tuple(entry for entry in entries if entry.naming == Naming.NATIONALITY):
            places = tuple(entry for entry in entries if entry.naming == Naming.MAIN)
            return places if places and _PLAINLY_AREA.match(self._text, end) else peoples
        if lower.endswith(" city") and all(entry.naming != Naming.MAIN for entry in entries):
            return ()  # "Gaza City" is Gaza, with a word that says it is the town
        abbreviated = name.isupper() == self._cased or self._text.startswith(".", end)
        if abbreviated and self._text.endswith(", ", 0, start):
            return _usable(entries, also=Naming.ABBREVIATION)
        if name.isupper() and len(lower.replace(".", "")) <= (4 if self._cased else 2):
            return tuple(filter(_has_initials, _usable(entries)))  # the EU is not Eu in Normandy
        return self._unless_everyday(_usable(entries), start, end)

    def _unless_everyday(
        self, entries: tuple[Entry, ...], start: int, end: int
    ) -> tuple[Entry, ...]:
        """A word such as "Mobile" or "Western" needs more than its capital to be a place."""
        name = self._text[start:end]
        if _PLAINLY_AREA.match(self._text, end):
            return entries
        if _PARTS.fullmatch(name.replace(" ", "").replace("-", "")):
            return ()
        placed = self._cased and self._text.endswith((" in ", " near ", " of "), 0, start)
        tagged = self._passage.touches(start, end, "place", "country")
        if placed or tagged or not all(map(is_ordinary, name.split())):
            return entries
        return tuple(entry for entry in entries if _is_famous(entry, name))

    def _gap(self, left: int, right: int) -> str:
        return self._text[self._words[left].end() : self._words[right].start()]

    def _neighbour(self, own: int, other: int) -> str:
        """The word next to a name, if it belongs to the same proper name."""
        if not 0 <= other < len(self._words):
            return ""
        word, gap = self._words[other][0], self._gap(min(own, other), max(own, other))
        if other < own and gap in (" ", ". ") and _TITLES.fullmatch(word) and word[0].isupper():
            return word if gap == " " or len(word) <= 4 else ""
        joined = self._cased and gap == " " and word[0].isupper()
        return word if joined and word.lower() not in FUNCTION_WORDS else ""

    def _is_person(self, name: Toponym, left: str, right: str) -> bool:
        if _TITLES.fullmatch(left) or any(word and not is_ordinary(word) for word in (left, right)):
            return True
        placed = self._passage.before(name.start).endswith(("in ", "of ", "at ", ", "))
        return not placed and bool(_SPEAKS.match(self._passage.after(name.end)))


def _are_two(left: tuple[Entry, ...], right: tuple[Entry, ...]) -> bool:
    if any(entry.naming == Naming.NATIONALITY for entry in (*left, *right)):
        return True
    areas = [entry.place for entry in right if entry.place.level >= Level.REGION]
    towns = [entry.place for entry in left if entry.naming == Naming.MAIN]
    return any(area.holds(town) for area in areas for town in towns)


def _usable(entries: tuple[Entry, ...], also: Naming | None = None) -> tuple[Entry, ...]:
    return tuple(e for e in entries if e.naming <= Naming.NATIONALITY or e.naming == also)


def _has_initials(entry: Entry) -> bool:
    return entry.place.level >= Level.REGION or entry.place.population > 1_000_000


def _is_famous(entry: Entry, name: str) -> bool:
    """An everyday word that is first of all a place, such as "Turkey" or "New Zealand"."""
    place = entry.place
    named = entry.naming != Naming.ALTERNATE and place.population > 500_000
    return named and (place.level in (Level.TOWN, Level.COUNTRY) or " " in name)


def _kind(passage: Passage, start: int, end: int) -> Literal["town", "area"] | None:
    before, after = passage.before(start, 24), passage.after(end)
    if _AREA_AFTER.match(after) or _AREA_BEFORE.search(before):
        return "area"
    return "town" if _TOWN_AFTER.match(after) or _TOWN_BEFORE.search(before) else None


def _whole_name(passage: Passage, start: int, end: int) -> slice:
    """The model may tag just "York" of "Little York", which is another place."""
    if has_case(passage.text):
        for found in reversed(list(_WORD.finditer(passage.text, 1, start))):
            word = found[0]
            joined = passage.text[found.end() : start] in (" ", "-") and word[0].isupper()
            if not joined or word.lower() in FUNCTION_WORDS or _PARTS.fullmatch(word):
                break
            start = found.start()
    while (
        (side := _WORD.match(passage.text, start, end))
        and side.end() < end
        and side[0].islower()
        and _PARTS.fullmatch(side[0])
    ):
        start = side.end() + 1
    return slice(start, end)
