"""The counts that belong to one event, from its sentences and those next to them."""

from collections.abc import Iterable, Sequence

from underway.resolve.counts.casualties import Toll, find_tolls
from underway.resolve.counts.sizes import Size, find_sizes
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern

_CUMULATIVE = lower_pattern(
    r"""\b(?:since(?! (?:the )?\w+ (?:began|started)| \w+'s| then)|so far this|this year|in recent
    |(?:over|in) the (?:past|last)|(?:years|months|decades) of|each year|annually|worldwide
    |ha(?:ve|s) (?:been )?(?:killed|died|claimed)\b[^.;]{0,40}\b(?:conflict|war|insurgency)
    |ha[sd] claimed(?: \w+ than| about| some| at least)? [\d,]{5,}
    |(?:conflict|war|insurgency|uprising|campaign)\b[^.;]{0,30}\b(?:ha[sd]|have) (?:\w+ )?
    (?:killed|left|claimed))\b"""
)
_CAUSE = lower_pattern(
    r"""\b(?:after|follow(?:s|ed|ing)|anniversary of|mourn\w*|funeral|(?:justice|revenge) for
    |memory of|(?:sparked|triggered|prompted|angered|caused) by|in (?:response|retaliation)
    |angry)\b[^,;]*$"""
)
_GRIEVANCE = lower_pattern(
    r"\b(?:against|over|protest(?:ing)?|demand\w*|release of|for the)\b[^,;]*$"
)
_RELATIVE = lower_pattern(r"\b(?:which|that|who|whose|where)\b")
_AS_A_NOUN = pattern(r"\w+ of\b")
_VIOLENT = pattern(r"riot|clash|violen|unrest|attack|bomb|fight")
_OTHER_NEWS = lower_pattern(
    r"""^(?:separately|meanwhile|elsewhere|in (?:an?|other) (?:unrelated|separate|news))
    |^(?!.*\b(?:said|says?|told|according)\b).*\bhad (?:\w+ )?(?:been |died|killed)
    |\b(?:angry|anger|outrage|sparked|triggered|prompted)\b"""
)
_UPDATE = lower_pattern(
    r"""\b(?:toll|total|in all|altogether|later|ris(?:en|es|ing)|rose|put the
    |(?:other|some) (?:reports|sources)|number of|as many as|up to)\b"""
)
_HISTORY = lower_pattern(
    r"\b(?:once|previous\w*|earlier|similar|another|other (?:attack|bomb|blast))"
)
_ALSO = pattern(r"\balso\b")  # "five attackers also died"
_OPENING = 3  # sentences
_CROWD = 1000  # people: from here on, a much smaller figure is a rival estimate
_CLAUSE_END = lower_pattern(r";|, (?:and|while|but|as) ")


def gather_sizes(passages: Iterable[Passage]) -> tuple[Size, ...]:
    """Every estimate of the turnout. "Two men" in a crowd of thousands is none."""
    sizes = [size for passage in passages for size in find_sizes(passage)]
    largest = max((size.low for size in sizes), default=0)
    return tuple(size for size in sizes if size.high >= min(largest / 8, _CROWD))


def gather_tolls(passages: Sequence[Passage], *, lasts: bool) -> dict[str, int]:
    """The highest figure of each kind in the opening or in an update. Others are often history.

    A total "since January" counts only in the first sentence on an event that `lasts`.
    """
    tolls: dict[str, int] = {}
    besides: dict[str, int] = {}
    for number, passage in enumerate(passages):
        if not (found := find_tolls(passage)):
            continue
        early = number < _OPENING and not _HISTORY.search(passage.lowered)
        told = set() if early or _UPDATE.search(passage.lowered) else set(tolls)
        for toll in sorted(found, key=lambda toll: toll.start):
            cumulative = not (lasts and number == 0) and _is_cumulative(passage, toll)
            if toll.kind in told or cumulative or _is_cause(passage, toll):
                continue
            others = (
                early
                and tolls.get(toll.kind, toll.number) != toll.number
                and _ALSO.search(passage.text, toll.start, toll.end)
            )
            figures = besides if others else tolls
            figures[toll.kind] = max(toll.number, figures.get(toll.kind, 0))
            if "toll" in passage.lowered:
                besides.pop(toll.kind, None)
    return {kind: count + besides.get(kind, 0) for kind, count in tolls.items()}


def _is_cause(passage: Passage, toll: Toll) -> bool:
    """In "a march against the killing of three students", nobody died at the march."""
    if passage.touches(toll.start, toll.end, "claim"):
        return True
    if not passage.triggers:
        return bool(_OTHER_NEWS.search(passage.lowered, 0, toll.end))
    trigger = passage.triggers[0]
    between = passage.lowered[trigger.end : toll.start]
    if between.endswith(("and ", "killing ", "leaving ", "left ", "with ")):
        return False
    if _VIOLENT.search(trigger.text) and "in which" in between:
        return False
    grievance = _GRIEVANCE.search(between)
    is_object = _AS_A_NOUN.match(passage.text, toll.start) or (
        grievance and _RELATIVE.search(grievance[0])
    )
    acts = passage.touches(toll.start, toll.end, "trigger") and _VIOLENT.search(trigger.text)
    return bool((grievance and is_object) or (_CAUSE.search(between) and not acts))


def _is_cumulative(passage: Passage, toll: Toll) -> bool:
    text = passage.lowered
    earlier = (found.end() for found in _CLAUSE_END.finditer(text, 0, toll.start))
    later = (found.start() for found in _CLAUSE_END.finditer(text, toll.end))
    clause = max(earlier, default=passage.body), min(toll.end + 60, next(later, len(text)))
    return bool(_CUMULATIVE.search(text, *clause))
