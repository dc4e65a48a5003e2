"""Whether a sentence with no time reports news, or only recalls an event."""

from underway.findings import Span
from underway.models.lemmas import lemmas_by_class
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern

_RECALLS = lower_pattern(
    r"""\b(?:anniversary|commemorat\w+|convict\w+|sentenc\w+|trial|guilty|acquit\w+|charged|indict\w+
    |inquiry|inquest|investigat\w+|in connection with|role in|accused|previous(?:ly)?|recent(?:ly)?
    |in the past|once|earlier|similar|followed|(?:weeks|months|years|decades) (?:after|since))\b"""
)
_PERFECT = lower_pattern(r"\bhad(?: \w+){0,2} $")
_DEFINITE = lower_pattern(
    r"(?:\bthe|\bthose|\btheir|'s)(?: (?!(?:a|an|in|of|by|at|as|to|and)\b)[\w'-]+){0,3} $"
)
_BACKGROUND = lower_pattern(rf"\b(?:after|following|since|behind|from) {_DEFINITE.pattern}")
_PROGRESSIVE = lower_pattern(
    r"""\b(?:is|are|ha(?:s|ve) been) (?:still |now |currently )?(?:\w+ing|on(?: \w+)? strike)\b
    |\bstriking\b"""
)
_CONTINUING = lower_pattern(
    r"\b(?:continu(?:es?|ing)|ongoing|unfolding|current|remains?|under ?way)\b"
)
_BESIDE = 30  # characters
_PRESENT = lower_pattern(
    r"""\b(?:(?:is|are) (?:\w+ly |reported )?(?:killed|injured|wounded|arrested|detained|shot|dead)
    |kills|injures|explodes|detonates|erupts|occurs?|takes? place|claims? responsibility)\b"""
)
_AFTERWARDS = lower_pattern(
    r"\b(?:after|following|from|over|for|with|despite|of)(?: [\w'-]+){0,3} $"
)
ENDS = lower_pattern(
    r"""\b(?:end(?:s|ed|ing)?|call(?:s|ed)? off|suspend(?:s|ed)?|(?:return\w*|back) to work|lifted
    |abandoned|settled|settlement)\b"""
)
_UNSETTLED = lower_pattern(r"\b(?:to|help) (?:end|settle|resolve)\b|\bstill out\b")
_HAPPENED = pattern(r"[^.;]{0,40}?\b(?:was|were|ha[ds]|have|came|took|left|\w+ed)\b")
_NEXT_VERB = pattern(r"(?: in [\w-]+(?:, (?-i:[A-Z])\w+,?)?)? (\w+)")
_SAME_IN_THE_PAST = ("set", "hit", "put", "cut", "shut", "beat", "spread", "near", "like", "last")
_LASTING = pattern(
    r"""strik|stoppage|walk\w*.?(?:out|off)|sit.?in|occup|blockad|siege|fast|camp\b|boycott|shutdown
    |action|dispute|picket|struck|tools|work\b|stay|\bout\b|dharna|bandh|hartal"""
)


def is_under_way(passage: Passage) -> bool:
    """As in "are protesting" and "the protests continue", but not "are investigating the riot"."""
    verbs = (found.span() for found in _PROGRESSIVE.finditer(passage.lowered))
    words = (
        (f.start() - _BESIDE, f.end() + _BESIDE) for f in _CONTINUING.finditer(passage.lowered)
    )
    return any(passage.touches(start, end + 2, "trigger") for start, end in (*verbs, *words))


def is_running(passage: Passage) -> bool:
    """Whether a strike is spoken of as a known fact, with no word of its end."""
    known = any(
        _DEFINITE.search(passage.before(t.start, 50)) and can_last(t.text) for t in passage.triggers
    )
    return bool(_UNSETTLED.search(passage.lowered) or (known and not ENDS.search(passage.lowered)))


def can_last(triggers: str) -> bool:
    """Whether these words are for something that runs for days, as a march does not."""
    return bool(_LASTING.search(triggers))


def is_present(passage: Passage) -> bool:
    """Whether it is in the present tense of a headline or digest: "Protesters demand answers"."""
    for actor in passage.tagged("participant"):
        verb = _NEXT_VERB.match(passage.text, actor.end)
        if verb and actor.text.endswith("s") and verb[1].lower() not in _SAME_IN_THE_PAST:
            lemmas = lemmas_by_class(verb[1].lower(), "VERB").get("VERB", ())
            if verb[1].lower() in lemmas:
                return True
    return bool(_PRESENT.search(passage.lowered))


def is_secondhand(passage: Passage) -> bool:
    """Whether the news is what came of the event, as in "she fled after riots"."""
    return any(_AFTERWARDS.search(passage.before(t.start, 50)) for t in passage.triggers[:1])


def is_recalled(passage: Passage, *, brief: bool) -> bool:
    """`brief`: the event is over in a moment, so "the bombing" is one already reported."""
    triggers = passage.triggers
    if not triggers or is_under_way(passage):
        return False
    if _RECALLS.search(passage.lowered, passage.body, triggers[0].start):
        return True
    return all(_is_background(passage, trigger, brief) for trigger in triggers)


def _is_background(passage: Passage, trigger: Span, brief: bool) -> bool:
    before = passage.before(trigger.start, 50)
    if _PERFECT.search(before):
        return not is_present(passage)
    word = trigger.text.lower().split()[0]
    is_noun = not word.endswith("ed") and "NOUN" in (lemmas_by_class(word) or ["NOUN"])
    found = (_DEFINITE if brief else _BACKGROUND).search(before)
    is_subject = found and trigger.start - passage.body == len(found[0])  # "The Taliban attacks"
    return (
        is_noun
        and bool(found)
        and not (is_subject and not _HAPPENED.match(passage.text, trigger.end))
    )
