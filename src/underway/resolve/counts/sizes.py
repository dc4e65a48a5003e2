"""How many took part. docs/events.md gives the rule that turns words into a range."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from underway.resolve.counts.casualties import find_tolls
from underway.resolve.counts.numbers import HEDGE, HEDGES, NUMBER, SCALES, SMALL, read_number
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern


class Size(NamedTuple):
    text: str
    low: int
    high: int


_VAGUE = {
    "dozens": (24, 99),
    "scores": (40, 199),
    "hundreds": (200, 999),
    "thousands": (2000, 9999),
    "tens of thousands": (20_000, 99_999),
    "hundreds of thousands": (200_000, 999_999),
    "lakhs": (200_000, 999_999),
    "millions": (2_000_000, 9_999_999),
    "tens of millions": (20_000_000, 99_999_999),
    "hundreds of millions": (200_000_000, 999_999_999),
    "crores": (20_000_000, 99_999_999),
}
_SIZE = lower_pattern(
    rf"""\b(?:(?P<hedge>{HEDGE}) )?(?:
    (?P<vague>{"|".join(sorted(_VAGUE, key=len, reverse=True))})\b
    |(?P<few>several|(?:a )?few|a couple(?: of)?) (?P<scale>{"|".join(SCALES)})s?\b
    |between (?P<from>{NUMBER}) and (?P<to>{NUMBER})
    |(?P<number>{NUMBER})(?:(?: to | or | ?[-–] ?)(?P<upper>{NUMBER}))?
    (?P<more>\+|-plus| or more)?(?P<or_so>-odd| or so)?)"""
)
_HINT = lower_pattern(rf"\d|dozen|score|{'|'.join([*SCALES, *list(SMALL)[2:]])}")
_NOT_PEOPLE = pattern(
    r""" ?(?:%|per ?cent|pct|-(?!strong|odd)|(?:[\w-]+ )?(?:years?|months?|weeks?|days?|km
    |hours?|minutes?|miles|cities|towns|countries|states|police\w*|officers|troops
    |dollars|dlrs|euros|pounds|guilders|marks|francs|rupees|rand|naira|tonnes|tons|barrels
    |jobs|passengers|travell?ers|commuters|customers|patients|homes|families|vehicles|flights)\b)"""
)
_VICTIMS_AFTER = pattern(
    r"""(?: of)?(?: [\w'-]+){0,4}? (?:were|was|are|is|been|being) (?:\w+ly |also )?
    (?:evacuated|displaced|held|charged|sentenced|stranded|killed|injured|wounded|arrested)\b"""
)
_VICTIMS_BEFORE = lower_pattern(
    r"\b(?:kill|injur|wound|arrest|detain|kidnap|abduct|leav|left|death|displac|charg)\w*(?: of)? $"
)
_BYSTANDERS = lower_pattern(
    r"""\b(?:(?:strand|affect|employ|expect|predict|represent|hop\w+ for)\w*|has|membership of
    |(?:town|city|village|population|workforce|staff) of|out of|of (?:the|its|their)(?: [\w']+){0,2}
    |(?:handed|delivered|presented|submitted)\b.{0,40} signed by)(?: an?)? $"""
)
_CROWD_BEFORE = lower_pattern(
    r"""\b(?:(?:crowds?|turnout|attendance|mob|(?:put|estimated?) the (?:number|figure)[\w ]{0,25}?)
    \ (?:of|at|was|numbered|numbering|(?:was )?(?:estimated|put) at|swelled to|grew to)
    |drew|attracted|attended by) $"""
)
_ATTENDED = pattern(
    r"""(?: of)?(?: [\w'-]+){0,4}? (?:attended|t(?:ook|aken?|aking) part|participated|obeyed|joined
    |turned (?:out|up)|marched|gathered|rallied|demonstrated)\b"""
)
_ESTIMATE = lower_pattern(
    r"""\b(?:organi[sz]ers|police|unions?|officials|authorities|ministry)
    \ (?:said|say|claim\w*|estimat\w+|counted|put it at|reported)(?: that)?(?: there were)? $"""
)
_ENDS_CLAUSE = pattern(r"(?: people)?(?:[.,;]|$)")
_SUBJECT = lower_pattern(r"(?:^|[,:] |\b(?:as|when|after|where|while|said|that) )$")
_ADJECTIVES = pattern(r"(?: of(?: the(?: [\w',]+){0,2})?)? (?:[\w'-]+ ){0,2}")
_ATTRIBUTED = pattern(r",? according to (?:the )?(?:organi[sz]ers|police|unions?|\w+ ministry)")
_YEAR = pattern(r"(?:(?<=\bin )|(?<=\bthe ))(?:19|20)\d\d\b")
_SMALLEST_CROWD = 20


def find_sizes(passage: Passage) -> Iterator[Size]:
    """Figures that the model tagged, that count those who act, or that are plainly a turnout."""
    may_be_estimate = not passage.tagged("participant")
    for found in _SIZE.finditer(passage.lowered) if _HINT.search(passage.lowered) else ():
        start, end = found.span()
        if _NOT_PEOPLE.match(passage.text, end) or _YEAR.match(passage.text, start):
            continue
        if _BYSTANDERS.search(passage.before(start, 70)):
            continue
        size = Size(passage.text[start:end], *_range(found))
        tagged = passage.touches(start, end, "size")
        crowd = size.high >= _SMALLEST_CROWD and _is_turnout(passage, start, end, may_be_estimate)
        counts = tagged or crowd or (size.high > 1 and _counts_actors(passage, start, end))
        if counts and not _counts_victims(passage, start, end):
            may_be_estimate = True
            yield size


def _is_turnout(passage: Passage, start: int, end: int, may_be_estimate: bool) -> bool:
    before = passage.before(start, 70)
    if _CROWD_BEFORE.search(before) or any(
        p.match(passage.text, end) for p in (_ATTENDED, _ATTRIBUTED)
    ):
        return True
    return may_be_estimate and bool(
        _ESTIMATE.search(before) and _ENDS_CLAUSE.match(passage.text, end)
    )


def _counts_actors(passage: Passage, start: int, end: int) -> bool:
    actors = passage.tagged("participant")
    counted = any(_ADJECTIVES.fullmatch(passage.text, end, actor.start) for actor in actors)
    acts = any(trigger.start > end for trigger in passage.triggers)
    return counted and acts and bool(_SUBJECT.search(passage.before(start)))


def _counts_victims(passage: Passage, start: int, end: int) -> bool:
    """In "200 marchers who blocked the road were arrested", they took part as well."""
    victims = _VICTIMS_AFTER.match(passage.text, end)
    ends = [toll.end for toll in find_tolls(passage) if toll.start < end and start < toll.end]
    ends += [victims.end()] if victims else []
    if _VICTIMS_BEFORE.search(passage.before(start, 20)):
        return True
    return any(not passage.touches(end, last, "trigger") for last in ends)


def _range(found: re.Match[str]) -> tuple[int, int]:
    if found["vague"]:
        return _VAGUE[found["vague"]]
    if found["few"]:
        scale = SCALES[found["scale"]]
        return 2 * scale, (3 if "couple" in found["few"] else 9) * scale
    low = read_number(found["from"] or found["number"])
    if upper := found["to"] or found["upper"]:
        high = read_number(upper)
        scale = SCALES.get(upper.split()[-1], 1)  # "two to three thousand"
        low = low * scale if low * scale <= high else low
        return min(low, high), max(low, high)
    hedge = found["hedge"] or ("over" if found["more"] else "about" if found["or_so"] else "")
    factors = (f for words, f in HEDGES.items() if re.fullmatch(words, hedge))
    down, up = next(factors, (1, 1))
    return round(low * down), round(low * up)
