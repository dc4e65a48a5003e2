"""Which words are forms of one word, and which can say what an event is about."""

import re
from functools import lru_cache

from underway.models.lemmas import lemmas_by_class

# A noun's ending and its verb's. The first that gives a verb of the dictionary is taken.
_ENDINGS = [
    pair.split(">")
    for pair in """
    ication>y ation>ate ation>e ation> ition>e ition> uction>uce ption>e ssion>t ssion>de sion>de
    sion>d ion>e ion> ment> ial>y al>e al> ure>e ure> iance>y ance>e ance> ence> ery>er ing>e ing>
    """.split()
]
_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    acquisition>acquire application>apply cancellation>cancel complaint>complain criticism>criticize
    death>die dead>die
    destruction>destroy explanation>explain growth>grow intervention>intervene loss>lose
    merger>merge prevention>prevent receipt>receive redemption>redeem response>respond sale>sell
    resolution>resolve speech>speak stoppage>stop theft>steal threat>threaten expulsion>expel
    rebellion>rebel demolition>demolish abolition>abolish conversion>convert determination>determine
    """.split()
)
# They look like a verb's noun, and mean something else.
_APART = frozenset(
    """
    commission conference contraction conversation department depression formation foundation
    generation government impression installation mission movement opinion passion plantation
    population procession profession recession relation reservation session situation version
    """.split()
)
_SHORTEST_STEM = 3
# Writers vary these for style, and apart each would be too rare to count.
_SYNONYMS = {
    "rise": "climb gain grow higher increase jump soar surge",
    "fall": "decline decrease dip drop plummet plunge sink slide slip slump tumble",
    "raise": "boost hike",
    "cut": "lower reduce slash",
}
_PLAINEST = {word: plain for plain, words in _SYNONYMS.items() for word in words.split()}

_UNTELLING = frozenset(
    """
    a about above across after again against ago all almost along already also although amid among
    an and another any are around as at back be because been before behind being below between both
    but by can could despite did do does down due during each earlier either even ever every few
    following for from further had has have having he her here him his how however i if in
    including into is it its just last late later latest least less like many may me might more
    most much must my near nearly neither never next no nor not now of off on once only onto or
    other others our out over own per rather same several shall she should since so some still such
    than that the their them then there these they this those though through to too toward towards
    under unless until up upon us versus very via vs was we well were what when where whether which
    while who whom whose why will with within without would yet you your

    one two three four five six seven eight nine ten dozen dozens hundred hundreds thousand
    thousands million millions billion billions mln bln pct percent cent cents cts dlr dlrs point
    points first second third fourth half quarter number total amount level levels

    today yesterday tomorrow day days week weeks month months year years time annual daily weekly
    monthly quarterly monday tuesday wednesday thursday friday saturday sunday january february
    march april june july august september october november december

    actual additional bad big broad continuing critical current deep deepening dramatic drastic
    eventual final fresh full good gradual great growing heavy high higher historic huge initial
    large little long low lower major marginal massive modest net new ongoing original overall
    possible potential present previous real recent record serious severe sharp short similar slight
    small steady steep strong substantial sudden worse worsening worst

    co company corp inc ltd plc spokesman spokeswoman faces gets makes says sees takes
    """.split()
)
_RELATIONAL = re.compile(r"(al|ic|ar|ary|an|ese|civil|foreign)$")  # economic, but not severe
_WORD = re.compile(r"[^\W\d_][\w-]+")  # neither a number nor a possessive


@lru_cache(maxsize=100_000)
def family(lemma: str) -> str:
    """The verb that a lemma comes from: devalue for devaluation, and rise for growth."""
    if lemma in _APART:
        return lemma
    derived = singular(lemma) and not _is_verb(lemma)
    verb = _IRREGULAR.get(lemma) or (_verb_of(lemma) if derived else lemma)
    verb = _PLAINEST.get(verb, verb)
    american = re.sub(r"is(e|ation)$", r"iz\1", verb)
    return family(american) if american != verb and _is_verb(family(american)) else verb


def _verb_of(noun: str) -> str:
    for ending, verb_ending in _ENDINGS:
        stem = noun.removesuffix(ending)
        if stem != noun and len(stem) >= _SHORTEST_STEM and _is_verb(stem + verb_ending):
            return stem + verb_ending
    return noun


def _is_verb(word: str) -> bool:
    return word in lemmas_by_class(word).get("VERB", ())


@lru_cache(maxsize=100_000)
def singular(word: str) -> str | None:
    """None if the word can't be a noun. One that is not in the dictionary is taken for a name."""
    classes = lemmas_by_class(word)
    return min(classes["NOUN"], key=len) if "NOUN" in classes else None if classes else word


@lru_cache(maxsize=100_000)
def modifier(word: str) -> str | None:
    """A lower-case word's form for counting, if it can say what an event is about."""
    if word in _UNTELLING or not _WORD.fullmatch(word):
        return None
    if "ADJ" in lemmas_by_class(word) and _RELATIONAL.search(word):
        return word
    return singular(word)
