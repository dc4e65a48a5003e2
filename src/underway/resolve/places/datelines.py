"""The dateline that opens a story: "SPRINGFIELD, Ill., March 4 (AP) -"."""

import re
from typing import NamedTuple

from underway.resolve.places.gazetteer import Gazetteer, Naming
from underway.resolve.places.qualifiers import addressed, areas_named
from underway.resolve.places.toponyms import Toponym
from underway.resolve.words import is_ordinary

_WORD = r"[^\W\d_a-z][\w'’.]{0,30}"
_NAME = rf"{_WORD}(?:[ -](?:(?:de|es|al|el|upon) )?{_WORD}){{0,3}}"
_DAY = r"(?:[A-Z][A-Za-z]{2,8}\.? \d\d?|\d\d? [A-Z][A-Za-z]{2,8})(?:,? \d{4})?"
_DATELINE = re.compile(
    rf"^[ \t]*(?P<town>{_NAME})(?:/{_NAME})?"
    rf"(?:(?:, | \((?=[^)]*\) \())(?!{_DAY})(?P<area>{_NAME})\)?)?"
    rf"(?:[,:]? \(?(?P<day>{_DAY})\)?)?,?"
    # The agency, a dash or colon, or after a day the end of the line.
    r"(?: ?\([^()\n]{2,30}\) ?[-–—:_]*| -+| ?(?:--|[–—:])|(?<=\d)(?=[ \t\r]*$))[ \t]*",
    re.MULTILINE,
)
_BYLINES = re.compile(r"\s*(?:[^\n.!?]{1,80}\n\s*){0,3}")
_LONGEST = 150
_WELL_KNOWN = 100_000  # people


class Dateline(NamedTuple):
    end: int
    town: Toponym  # with no entries if it is a village that the gazetteer lacks
    day: str | None


def find_dateline(text: str, gazetteer: Gazetteer) -> Dateline | None:
    """It may stand below a few short lines, such as a byline."""
    top = _BYLINES.match(text)
    below = top.end() if top else 0
    for found in _DATELINE.finditer(text, 0, below + _LONGEST):
        areas = [area for area in [found["area"]] if area and areas_named(area, gazetteer)]
        town = addressed(found["town"], areas, gazetteer)
        if found.start() <= below and (areas or _is_town(town)):
            return Dateline(found.end(), town, found["day"])
    return None


def _is_town(name: Toponym) -> bool:
    """Unlike "UPDATE:" or "POLICE:", though Poland has a town of that name."""
    if not all(map(is_ordinary, name.text.split())):
        return bool(name.entries)
    return any(e.place.population > _WELL_KNOWN and e.naming == Naming.MAIN for e in name.entries)
