"""Where a sentence puts its event: at one site, or at each of those that it lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.places.cues import Cue, names_event
from underway.resolve.places.gazetteer import Level, Place, name_key
from underway.resolve.places.geography import Geography
from underway.resolve.places.location import Location
from underway.resolve.places.toponyms import Toponym

_CONJUNCTION = pattern(r"\b(?:and|while|as well as|but also)\b|;")
_COMMA = pattern(r", (?:the |(?:\S+ )?(?:in|at) )?")
_AFTER = pattern(r"\bafter\b")
_ROUTE = lower_pattern(r"\bbetween (?:the )?(?:\w+ of )?$")
_GRIEVANCE = lower_pattern(
    r"\b(?:against|over(?! the weekend)|to (?:protest|demand|oppose|mark)|demanding|solidarity)\b"
)
_THE_CAPITAL = lower_pattern(
    r"""\b(?:in|through|(?<!th )(?<!st )of|across|on) (?:the |(?=\w+'s))
    (?:(?!state|provinc|region|commerc|financ|econom|local)[\w']+ )?capital\b
    (?! (?:of|punishment|gains))"""
)
_THE_SEAT = lower_pattern(r"\b(?:state ?house|state capitol|the (?:state|provincial) capital)\b")
_INSTITUTION = pattern(r" (?:\w+ )?(?:university|airport|cathedral|police|port)\b")
_SCHOOL = pattern(r" (?:\w+ )?(?:school|elementary|academy|park|memorial|cent(?:er|re))\b")
_SAME_CITY_KM = 30
_PART_OF = pattern(r"(?: (?:republic|province|region|state|district))?,? (?:of|in) (?:the )?")
_ADJECTIVE = pattern(r"(?:ian|ese|ish)$")
_RESPELT = range(6, 40)  # letters: a shorter name has too many look-alikes
_PROMINENT = 200_000  # people


class Site(NamedTuple):
    location: Location
    start: int
    end: int
    cue: Cue


@lru_cache(maxsize=128)  # each of an article's events may ask about its opening sentences
def find_sites(geography: Geography, index: int) -> Sequence[Site]:
    passage = geography.passages[index]
    named = [*_named_sites(geography, index), *_capitals(geography, index)]
    sites = _finest(passage, _without_grievance(passage, named))
    if not sites:
        return []
    first = min(sites, key=lambda site: _rank(passage, site))
    if _is_bare_country(first) and len({area.country for area in geography.areas([index])}) > 1:
        return []  # "Peru cuts ties with Libya over the unrest"
    known = [site for site in sites if not site.location.name]
    listed = _listed(passage, first, sites)
    if len(listed) > 1:
        listed = [site._replace(location=replace(site.location, firm=True)) for site in listed]
    elif first.location.name:  # "in Kibera, Nairobi"
        listed = [next((site for site in known if site.location.level == Level.TOWN), first)]
    return [_with_area(site, known) for site in listed]


def known_locations(geography: Geography, index: int) -> list[Location]:
    """The places in the gazetteer at which a sentence plainly puts something."""
    sites = find_sites(geography, index)
    return [site.location for site in sites if site.cue >= Cue.NEAR and not site.location.name]


def _named_sites(geography: Geography, index: int) -> Iterator[Site]:
    passage = geography.passages[index]
    for name, said in geography.names(index):
        if said < Cue.MODIFIER or (
            said < Cue.AT and not name.entries and _ADJECTIVE.search(name.text)
        ):
            continue
        place = geography.place(name)
        tagged = passage.touches(name.start, name.end, "place", "country")
        if (
            not place
            and tagged
            and len(name.text) in _RESPELT
            and not _in_a_town(geography, index, name)
        ):
            place = geography.respelt(name, index)
        if (
            place
            and name.embedded
            and not _is_named_after_its_town(name, place, geography, passage)
        ):
            continue
        if place and (said > Cue.MODIFIER or _is_prominent(place, geography)):
            location = Location(place, firm=said in (Cue.AT, Cue.NEAR))
            yield Site(location, name.start, name.end, said)
        elif not name.embedded and (tagged or said == Cue.AT):
            location = Location(geography.country_of(name), name.text, firm=said == Cue.AT)
            yield Site(location, name.start, name.end, said)


def _is_named_after_its_town(
    name: Toponym, place: Place, geography: Geography, passage: Passage
) -> bool:
    """As Kabul University is, unlike Lincoln High School or Columbia University."""
    if place.level > Level.TOWN:
        return name_key(place.name).startswith(name_key(name.text))
    origin = geography.origin
    if _INSTITUTION.match(passage.text, name.end) or not origin:
        return not _SCHOOL.match(passage.text, name.end)
    return origin.km_to(place) < _SAME_CITY_KM


def _in_a_town(geography: Geography, index: int, name: Toponym) -> bool:
    """As in "Jatinegara, Jakarta"."""
    after = (
        other for other, _ in geography.names(index) if 0 < other.start - name.end <= len(" in ")
    )
    return any((place := geography.place(other)) and place.level == Level.TOWN for other in after)


def _is_prominent(place: Place, geography: Geography) -> bool:
    """Whether a bare name is safely this place, and not a firm's or a person's."""
    if place.population > _PROMINENT or place.level >= Level.REGION:
        return True
    return any(other != place and other.country == place.country for other in geography.named)


def _capitals(geography: Geography, index: int) -> Iterator[Site]:
    text, gazetteer = geography.passages[index].lowered, geography.gazetteer
    if found := _THE_CAPITAL.search(text):
        countries = {area.country for area in geography.areas([index]) or geography.named}
        if len(countries) == 1 and (capital := gazetteer.capital(*countries)):
            yield Site(Location(capital), *found.span(), Cue.NEAR)
    if found := _THE_SEAT.search(text):
        regions = {place for place in geography.named if place.level == Level.REGION}
        if len(regions) == 1 and (seat := gazetteer.seat(*regions)):
            yield Site(Location(seat), *found.span(), Cue.MODIFIER)


def _without_grievance(passage: Passage, sites: list[Site]) -> list[Site]:
    """Given a place before "against ...", one after it that lies elsewhere is what is opposed."""
    triggers = passage.triggers
    grievance = len(sites) > 1 and triggers and _GRIEVANCE.search(passage.lowered, triggers[0].end)
    if not grievance:
        return sites
    start = grievance.start()
    end = next((t.start for t in triggers if t.start > grievance.end() + 20), len(passage.text))
    ahead = [s.location for s in sites if passage.body <= s.start < start and s.cue != Cue.TAGGED]
    return [
        site
        for site in sites
        if not (ahead and start < site.start < end) or any(map(site.location.fits, ahead))
    ]


def _finest(passage: Passage, sites: list[Site]) -> list[Site]:
    """Drop areas that hold another site, and mere modifiers unless they are finer."""
    firmest = max(sites, key=lambda site: site.cue, default=None)
    if firmest and firmest.cue > Cue.MODIFIER:
        sites = [site for site in sites if site.cue > Cue.MODIFIER or _refines(site, firmest)]
    return [
        site
        for site in sites
        if not any(_refines(other, site) or _is_part_of(passage, other, site) for other in sites)
    ]


def _is_part_of(passage: Passage, area: Site, unknown: Site) -> bool:
    """As in "the Dagestan Republic of the North Caucasus"."""
    named = unknown.location.name and not area.location.name
    return bool(named and _PART_OF.fullmatch(passage.text, area.end, unknown.start))


def _refines(site: Site, other: Site) -> bool:
    return site.location != other.location and other.location.holds(site.location)


def _is_bare_country(site: Site) -> bool:
    return site.location.level == Level.COUNTRY and site.cue < Cue.AT


def _rank(passage: Passage, site: Site) -> tuple[bool, bool, bool, int]:
    if site.location.level == Level.TOWN and names_event(passage, site.end):
        return False, False, False, -1
    is_subject = site.cue < Cue.AT and any(site.start < t.start for t in passage.triggers[:1])
    is_region = Level.TOWN < site.location.level < Level.COUNTRY
    return site.cue < Cue.NEAR, is_subject or _is_bare_country(site), is_region, site.start


def _listed(passage: Passage, first: Site, sites: Sequence[Site]) -> list[Site]:
    """`first`, with the sites that commas and a conjunction join it to."""
    later = (site for site in sites if site.start > first.start and site.cue >= Cue.TAGGED)
    listed = [first]
    waiting: list[Site] = []  # after a comma, until a conjunction shows that this is a list
    if _ROUTE.search(passage.before(first.start)):
        return listed
    for site in later:
        previous = (waiting or listed)[-1]
        if any(site.location == other.location for other in (*listed, *waiting)):
            continue
        if _is_joined(passage, previous, site):
            listed += [*waiting, site]
            waiting = []
        elif _COMMA.fullmatch(passage.text, previous.end, site.start):
            waiting.append(site)
    return listed


def _is_joined(passage: Passage, left: Site, right: Site) -> bool:
    gap = passage.text[left.end : right.start]
    acts = passage.touches(left.end, right.start, "trigger")
    if _CONJUNCTION.search(gap):
        alike = right.location.level < Level.REGION or left.location.level >= Level.REGION
        return alike or len(gap) < 12
    return acts and bool(_AFTER.search(gap)) and passage.touches(0, left.end, "trigger")


def _with_area(site: Site, known: Sequence[Site]) -> Site:
    """A name that could not be resolved still lies in the area that its sentence names."""
    areas = [s.location.place for s in known if s.location.place and s.location.level > Level.TOWN]
    if not site.location.name or not areas:
        return site
    finest = min(areas, key=lambda area: area.level)
    return site._replace(location=replace(site.location, place=finest))
