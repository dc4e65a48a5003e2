"""How many a sentence says were killed, injured and arrested."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from underway.resolve.counts.numbers import HEDGE, NUMBER, read_number
from underway.resolve.counts.people import GROUPS, ITEM, WORD, object_end, subject_start
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern


class Toll(NamedTuple):
    kind: str  # killed, injured or arrested
    number: int
    start: int
    end: int


_DONE = {
    "killed": r"""killed|dead|slain|murdered|shot (?:dead|and killed)|assassinated|beheaded|executed
        |(?:shot|beaten|hacked|burn\w+|stabbed) to death|lynched|massacred|gunned down""",
    "injured": "injured|wounded|hurt|hospitali[sz]ed|treated for",
    "arrested": r"""arrested|detained|(?:taken into|in) (?:police )?custody|nabbed|rounded up
        |held(?= (?:as|for|after|over|during) (?!hours|days)|$)""",
}
_DOES = {
    "killed": r"""kill(?:s|ed|ing)?|murder(?:s|ed|ing)?|(?:shot|shoots?|shooting) dead|behead\w*
        |gun(?:s|ned|ning)? down|execut(?:es?|ed|ing)|massacre[sd]?|lynch\w*|claim\w* the lives of
        |(?:bodies|deaths?|killings?|murders?) of""",
    "injured": "injur(?:es?|ed|ing)|wound(?:s|ed|ing)?|hurt(?:s|ing)?|injur(?:y|ies) (?:of|to)",
    "arrested": r"""arrest(?:s|ed|ing)?|detain(?:s|ed|ing)?|(?:arrests?|detention) of
        |nab(?:s|bed)|round(?:s|ed) up
        |(?:took|takes?)(?= \d[\w ]{0,40} into (?:police )?custody)""",
}
_OUTCOMES = {
    "killed": """die[sd]?|dying|perish(?:ed)?|los[et] (?:their lives|his life|her life)|deaths?
        |fatalit(?:y|ies)|lives(?! in)""",
    "injured": r"injur(?:y|ies)|(?:suffer|sustain|receiv)\w* (?:\w+ )?(?:injuries|wounds)",
    "arrested": "arrests?|detentions",
}
_ANY_DONE, _ANY_DOES, _ANY_OUTCOME = ("|".join(t.values()) for t in (_DONE, _DOES, _OUTCOMES))
_KINDS = {k: lower_pattern(rf"\b(?:{_DONE[k]}|{_DOES[k]}|{_OUTCOMES[k]})\b") for k in _DONE}
_HINT = lower_pattern(
    r"""\b(?:kill|dead|death|die|dying|injur|wound|hurt|arrest|det[ae]|custody|toll|fatal|casualt
    |murder|slain|li[fv]e|hospitali|behead|execut|lynch|massacr|gun|assassin|treated|nabbed|rounded
    |perish|sho+t|bodies|held|nab|claim)"""
)

# People are counted on a copy with each number in digits, and with ages and distances blanked.
_FIGURE = lower_pattern(rf"\b(?:(?:{HEDGE}|another|a further|a total of) )*({NUMBER})")
_AGE = lower_pattern(
    r""",? \(?(?:both |all )?aged? (?:between |from )?\d+(?:(?:,| and| to|-) ?\d+)*(?: years?)?\)?,?
    |, \d+,|(?:(?<=boy)|(?<=girl)|(?<=man)|(?<=youth)|(?<=child)) of \d+
    | \d+ (?:km|kilomet\w+|miles|met(?:re|er)s)\b"""
)
_LOW_END = lower_pattern(r"\b(?:between \d+ and |\d+(?:[-–]| to | or ))(?=\d+ [a-z])")
_ASIDE = r"(?:,? (?:including|among them|most(?:ly)?|many|all|mainly) [^.;]{1,80}?,?| \([^()]+\))?"
_BE = r"""(?: (?:were|was|are|is|have|has|had|been|being|also|\w+ly|reported|confirmed|feared|left
    |found|freed|said to|believed to|known to|to|be|so far|now|later|got|get|more|others?)){0,5}"""
_PASSIVE = lower_pattern(
    rf"""{GROUPS}{_ASIDE}{_BE}
    \ (?P<verb>(?:{_ANY_DONE})\b(?! (?:\d|an? |the |or |dozens|scores|several))
    |(?:{_ANY_OUTCOME})\b(?! of))"""
)
_ACTIVE = lower_pattern(
    rf"""\b(?P<verb>{_ANY_DOES})(?: (?:himself|herself|themselves|the \w+),?(?: and| along with)?)?
    \ {GROUPS}"""
)
_ENDS_IN_VERB = lower_pattern(rf"\b(?:{_ANY_DOES}|including) $")
_TOTALS = [
    lower_pattern(
        r"""\b(?P<verb>death)? ?\btoll\b[^.;]{0,140}?\b(?:to|at|reach\w*|is|was|of|exceed\w*|pass\w*
        |tops|hits) (?P<who>\d+)(?= people| dead|[.,;]|$| (?:and|as|in|on|with|after|while)\b)"""
    ),
    lower_pattern(
        rf"""\b(?:number|total) of (?:\w+ )?(?P<verb>{_ANY_DONE}|{_ANY_OUTCOME})\b[^.;]{{0,140}}?
        \ (?:to|at) (?P<who>\d+)\b"""
    ),
    lower_pattern(r"\bclaim\w* (?P<who>\d+) (?:people|(?P<verb>lives))\b(?! (?:w|ha|t|at))"),
    lower_pattern(
        rf"\b(?:sho|stab|beat|hack)\w* (?P<who>\d+(?:{WORD}){{0,4}}) (?P<verb>dead|to death)"
    ),
]
_NOBODY = lower_pattern(
    rf"""\b(?:no[ -]?one|nobody|no \w+) (?:was|were|is|has been) (?:reported )?(?:{_ANY_DONE})
    (?: or \w+)?
    |\bno (?:(?:immediate )?reports of |reported )?(?:any )?
    (?:injuries|arrests|deaths|fatalities|casualties)(?: or \w+)?"""
)
_ONE = lower_pattern(
    rf"""\b(?<!who )(?<!which )(?<!that )(?:is|was|has been)(?: (?:also|\w+ly|shot and|later))?
    \ (?P<verb>{_ANY_DONE})\b|\b(?:dies|fatally)\b
    |\bkilling (?:him|her)\b(?! \w)"""
)
_ONE_VICTIM = pattern(
    r"""(?:assassinat\w+|(?:murder|killing) of|(?:kill|shoot|murder)(?:s|ed)?(?: \w+){0,3}?
    \ (?-i:[A-Z]\w+ [A-Z]\w+\b(?<!s)))\b(?! attempt| bid| plot| (?-i:[a-z])+s\b)"""
)
_ONE_ARREST = pattern(
    r"""\bpolice (?:arrest|detain)(?:s|ed)?(?: [a-z]+(?<!s)){0,4} (?-i:[A-Z][a-z]+ [A-Z][a-z]+)\b
    (?<!s)(?! and| \w+s\b)"""
)
_DOUBT = lower_pattern(
    r"""\b(?:threat\w+ to|could|would|might|will|den(?:y|ie[ds])|rumou?rs?|false\w*|hoax|if|or to)
    \b[^,;]*$"""
)
_NOT_ONE = lower_pattern(
    r"\b(?:no|nobody|none|crowd|group|family|attempt\w*|failed|plot\w*|if|whether|anyone)\b"
)
_NOT_PEOPLE = lower_pattern(
    r"""\b(?:years?|months?|weeks?|days?|hours?|times|cattle|cows|animals|jobs
    |another (?:attack|bomb\w*|blast|incident))\b(?!-)"""
)
_YEAR = lower_pattern(r"(?:(?<=\bin )|(?<=\bof )|(?<=\bthe ))(?:19|20)\d\d\b")


@lru_cache(maxsize=16)  # sizes and tolls ask about the same sentences
def find_tolls(passage: Passage) -> tuple[Toll, ...]:
    if not _HINT.search(passage.lowered):
        return ()
    # Padded with zeros, a figure keeps the sentence's offsets.
    text = _FIGURE.sub(_in_digits, passage.lowered)
    text = _AGE.sub(lambda age: "\0" * len(age[0]), text)
    text = _LOW_END.sub(lambda low: "0" * len(low[0]), text)
    tolls = list(_passive(text))
    tolls += list(_active(text, tolls))
    for found in (found for form in _TOTALS for found in form.finditer(text)):
        tolls += _toll(found["verb"] or "death", found["who"], *found.span("who"))
    for found in _NOBODY.finditer(passage.lowered):
        words = found[0].replace("casualties", "deaths or injuries")
        tolls += [
            Toll(kind, 0, *found.span()) for kind, form in _KINDS.items() if form.search(words)
        ]
    kinds = {toll.kind for toll in tolls}
    tolls += [toll for toll in _individuals(passage) if toll.kind not in kinds]
    return tuple(toll for toll in tolls if not _is_doubted(passage, toll))


def _is_doubted(passage: Passage, toll: Toll) -> bool:
    return bool(_DOUBT.search(passage.before(toll.end, toll.end - toll.start + 50)))


def _in_digits(found: re.Match[str]) -> str:
    digits = str(read_number(found[1]))
    return digits.zfill(len(found[0])) if len(digits) <= len(found[0]) else found[0]


def _passive(text: str) -> Iterator[Toll]:
    for found in _PASSIVE.finditer(text):
        start, end = found.span("who")
        if _ENDS_IN_VERB.search(text, max(0, start - 25), start):
            # In "killed 3 and 5 were hurt", only the last group is this verb's.
            start = max((item.end() for item in ITEM.finditer(text, start, end)), default=end)
        if not _YEAR.match(text, start) and not text.endswith(("no ", "no-"), 0, start):
            start = subject_start(text, start, end)
            yield from _toll(found["verb"], text[start:end], start, found.end())


def _active(text: str, taken: list[Toll]) -> Iterator[Toll]:
    for found in _ACTIVE.finditer(text):
        start, end = found.span("who")
        end = min((toll.start for toll in taken if start < toll.start < end), default=end)
        if not found["verb"].endswith((" of", " to")):  # "the bodies of 2 and a boy were found"
            end = object_end(text, start, end)
        if not any(toll.start <= start < toll.end for toll in taken):
            verb = "arrest" if found["verb"].startswith("t") else found["verb"]  # "took"
            yield from _toll(verb, text[start:end], found.start(), end)


def _individuals(passage: Passage) -> Iterator[Toll]:
    """One person, known by name: "Ana Velt was arrested", "the assassination of the mayor"."""
    for found in _ONE_ARREST.finditer(passage.text):
        yield Toll("arrested", 1, *found.span())
    victims = (_ONE_VICTIM.match(passage.text, trigger.start) for trigger in passage.triggers)
    for found in (*_ONE.finditer(passage.lowered), *filter(None, victims)):
        if not _NOT_ONE.search(passage.before(found.start(), 40)):
            yield from _toll(found.groupdict().get("verb") or "death", "1", *found.span())


def _toll(verb: str, groups: str, start: int, end: int) -> list[Toll]:
    """Add up "3 soldiers and a civilian", but not "20 people, 15 men and 5 boys"."""
    people = (item for item in ITEM.split(groups) if item and not _NOT_PEOPLE.search(item))
    counts = [int(word) if (word := item.split()[0]).isdecimal() else 1 for item in people]
    total = counts[0] if len(counts) > 2 and counts[0] == sum(counts[1:]) else sum(counts)
    kinds = (kind for kind, form in _KINDS.items() if form.search(verb))
    return [Toll(kind, total, start, end) for kind in kinds if total][:1]
