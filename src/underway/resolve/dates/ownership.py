"""Tell the event's own time from that of a speech, a plan, a cause or a comparison."""

import re
from datetime import date

from underway.resolve.dates.expressions import Expression
from underway.resolve.dates.freshness import is_present, is_recalled
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern

_SPEECH = """(?:said|says?|saying|told|tells?|announce[ds]?|report(?:s|ed)|confirm(?:s|ed)|state[ds]
    |claim(?:s|ed)|denie[ds]|added|warn(?:s|ed)|condemn(?:s|ed)|speaking|spoke|wrote|tweeted
    |statement|interview|conference|briefing)"""
_SPOKEN_BEFORE = lower_pattern(
    rf"""\b(?:{_SPEECH}|told(?: [\w'.-]+){{1,4}}?|claimed responsibility)
    \ (?:(?:on|late|early|earlier|here|in an? \w+|to \w+) )*$"""
)
_SPEAKS_NEXT = pattern(rf"(?:,(?: [\w'.-]+){{1,8}}?)? {_SPEECH}\b(?![.,;]|$)")
_OTHER_BEFORE = lower_pattern(
    r"""\b(?:(?:until|till|by|ahead of|before|for|due|anniversary of(?: the)?|in power since
    |elected(?: in)?)
    |(?:\w+est|worst|most|first|not seen|such|unseen)\b[^,;]{0,70} since(?: the)?
    |(?:will|would|plans? to|planned|scheduled|expected to|due to (?=start|begin|end|resume))\b
    [^,;]{0,60}) (?:(?:on|in|early|late) )?$"""
)
_BEGAN = lower_pattern(r"\b(?:beg[au]n|started|launched|erupted)\b[^,;]{0,25}$")
_OWNS_NOUN = pattern(r"'s (?:[\w'-]+ ){0,3}[\w'-]+")
_BACKDROP = pattern(
    r"\b(?:after|following|inspired by|in (?:support of|solidarity with)|who|whose|because)\b"
)
_ASIDE = pattern(r", (?:who|whose)\b")
_OTHER_VERB = lower_pattern(
    r"""\b(?:(?P<court>sentenced|convicted|charged|jailed|acquitted|buried|released|freed|appeared
    \ in court|guilty)|(?!started|continued|launched)[a-z]+ed|(?:un)?paid|laid off)
    \ (?:(?:on|in|since) )?$"""
)
_RESUMES = pattern(r" (?:for|of|over|in connection|is|are|was|were|ha(?:ve|s)|\w+ed)\b")
_NEW_CLAUSE = pattern(
    r"""\b(?:after|following|when|who|which|whose|that|because|over|against|since|before|but
    |demand\w*|protest\w* (?=the)|anniversary)\b(?! the $| $)"""
)
_YEARS = re.compile(r"(\d{4})(?:[-–](\d{4}))?")
_DATING_A_YEAR = ("in ", "since ", "early ", "late ", "mid-")
_OTHER_ROLES = ("claim", "target", "organizer", "fname", "size", "participant")
_ADJACENT, _CLOSE, _FURTHEST = 20, 40, 90  # characters between a time and its trigger


def is_spoken(passage: Passage, time: Expression) -> bool:
    if passage.after(time.end).startswith("'s"):
        return False
    if _SPOKEN_BEFORE.search(passage.before(time.start, 60)):
        return True
    speaks = _SPEAKS_NEXT.match(passage.text, time.end)
    return bool(speaks and not passage.touches(0, speaks.end(), "trigger"))


def is_start(passage: Passage, time: Expression) -> bool:
    return bool(_BEGAN.search(passage.before(time.start, 40)))


def own_times(passage: Passage, times: list[Expression], today: date | None) -> list[Expression]:
    """The likeliest first: one that the model tagged, nearest to the sentence's first trigger."""

    def rank(time: Expression) -> tuple[bool, int]:
        return not _is_tagged(passage, time), next(map(len, _gaps(passage, time)), 0)

    own = (t for t in times if not is_spoken(passage, t) and _is_own(passage, t, today))
    return sorted(own, key=rank)


def _is_own(passage: Passage, time: Expression, today: date | None) -> bool:
    if _is_in_other_clause(passage, time) or _is_only_a_name(passage, time, today):
        return False
    tagged = _is_tagged(passage, time)
    if not tagged and not time.period:
        return not is_present(passage) and any(len(gap) < 30 for gap in _gaps(passage, time))
    if noun := _OWNS_NOUN.match(passage.text, time.end):  # "Monday's march"
        return passage.touches(*noun.span(), "trigger")
    named = _CLOSE if tagged and passage.before(time.start).endswith("the ") else 1
    if any(0 <= trigger.start - time.end <= named for trigger in passage.triggers[:1]):
        return True
    if _OTHER_BEFORE.search(passage.before(time.start)):
        return False
    return tagged or _is_beside_trigger(passage, time)


def _is_in_other_clause(passage: Passage, time: Expression) -> bool:
    if not passage.triggers:
        return False
    text, trigger = passage.text, passage.triggers[0]
    if time.start < trigger.start:
        aside = _ASIDE.search(text, 0, time.start) and "," in text[time.end : trigger.start]
        verb = _OTHER_VERB.search(passage.before(time.start, 40))
        return bool(aside or (verb and (verb["court"] or _RESUMES.match(text, time.end))))
    return bool(_BACKDROP.search(text, trigger.end, time.start)) and not is_start(passage, time)


def _is_only_a_name(passage: Passage, time: Expression, today: date | None) -> bool:
    """As in a protest "march", or in "the 2011 protests spread" when it is 2011."""
    words = passage.text[time.start : time.end]
    if words.lower() == "march":
        return passage.touches(time.start, time.end, "trigger")
    years = words.isdigit() and _YEARS.match(passage.text, time.start)
    if not years or passage.before(time.start).endswith(_DATING_A_YEAR):
        return False
    triggers = passage.triggers
    if not any(0 <= trigger.start - time.end < _CLOSE for trigger in triggers):
        return True
    this_year = bool(today and int(years[2] or years[1]) >= today.year)
    return (this_year or triggers[0].start < time.start) and not is_recalled(passage, brief=False)


def _is_beside_trigger(passage: Passage, time: Expression) -> bool:
    opens = time.start - passage.body < len("Since ")
    if opens and not is_recalled(passage, brief=True):
        return True
    if passage.touches(time.start, time.end, *_OTHER_ROLES) or not passage.triggers:
        return False
    if time.end < (trigger := passage.triggers[0]).start:  # not "Police on Friday freed strikers"
        linked = passage.after(time.end).startswith((" when ", " as "))
        return linked or trigger.start - time.end < _ADJACENT
    return any(len(gap) < _FURTHEST and not _NEW_CLAUSE.search(gap) for gap in _gaps(passage, time))


def _is_tagged(passage: Passage, time: Expression) -> bool:
    return passage.touches(time.start - 2, time.end, "etime")  # it may have tagged just the "on"


def _gaps(passage: Passage, time: Expression) -> list[str]:
    """The text between the time and each trigger."""
    return [
        passage.text[min(trigger.end, time.end) : max(trigger.start, time.start)]
        for trigger in passage.triggers
    ]
