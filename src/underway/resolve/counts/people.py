"""Lists of counted people, as in "3 soldiers and a guard", and where they start and end."""

from underway.resolve.patterns import lower_pattern

WORD = r""" (?!\d|(?:and|or|in|at|on|of|to|as|by|with|from|when|while|after|during|near|for|who
    |that|which|but|including|were|was|are|is|have|has|had|be|been|being|reported\w*|said|killed
    |kill|dead|held|into|died?|injur\w+|wound\w*|hurt|arrest\w*|detained|shot|deaths?|lives|lost|suffered)\b)
    [\w'.-]+"""
_PERSON = r"""(?:\w*m[ae]n|person|boy|girl|child|baby|teenager|youth|civilian|bystander|soldier|cop
    |officer|guard|protest[eo]r|demonstrator|student|worker|farmer|activist|journalist|reporter
    |driver|leader|member|official|resident|villager|constable|priest|tourist|teacher|minister|chief
    |commander|militant|supporter|passer-?by|photographer|cleric|doctor|governor|mayor|judge)"""
_GROUP = rf"""(?:(?<![\w.,:$£€-])\d+\b(?![-%:]| per ?cent)(?: of (?:the|them|its|their))?
    (?:{WORD}){{0,6}}
    |\b(?:an?|his|her)(?: [\d-]+year-old)?(?:(?:{WORD}){{0,3}}? {_PERSON}\b(?!')
    |(?:{WORD}){{1,4}}(?= and \d+ other))|\banother\b(?:{WORD}){{0,4}})
    \x00*(?: (?:of|from|in|with)(?:{WORD}){{1,6}})?"""
ITEM = lower_pattern(r", and |, | and | as well as ")
GROUPS = rf"(?P<who>{_GROUP}(?:(?:{ITEM.pattern}){_GROUP}){{0,4}})"

_PEOPLE = rf"(?:{_PERSON}s|people|\w*men|children|others|police|staff|\w+(?:er|or|ist|ee)s)"
# These describe more often than they tell: "two men suspected of arson".
_DESCRIBING = """suspected|accused|alleged|involved|linked|connected|affiliated|(?:un)?armed|dressed
    |believed|(?:un)?identified|named|charged|wanted|employed|stationed|deployed|based|trapped"""
_PAST = rf"""(?!(?:{_DESCRIBING})\b)(?:\w{{2,}}ed|took|went|came|ran|met|sat|stood|threw|sang|began
    |fought|broke|blew|struck|set|left|rose|spoke|drove|made|fell|got|beat|shut|hit|kept)"""
_PRESENT = """(?:rally|march|protest|strike|demonstrate|gather|join|attend|riot|clash|block|storm
    |occupy|picket|stage|hold|take|walk|turn|go|sit|flee|remain|demand|defy|boycott|attack|escape
    |die|explode|open|return)(?:e?s)?"""
_AFTER_VERB = r"""(?:$|[,.;]| (?:the|an?|their|his|her|and|in|at|on|to|from|with|for|near|out|up|off
    |past|through|into|over|against|outside|peacefully|fire)\b)"""
# A verb follows its subject, or has no noun after it as "3 masked men" and "2 strike leaders" do.
_CLAUSE = lower_pattern(
    rf"""\w+(?: of (?:the|them|its|their))?(?:(?! (?:until|before|where|because)){WORD})*?
    (?: {_PEOPLE}(?: \w+ly)? (?:{_PAST}|{_PRESENT})\b(?! leader| organi)
    |(?<! the)(?<! a) (?:{_PAST}|{_PRESENT})(?={_AFTER_VERB})
    |\ (?:were|was|are|is|have|has|had|held)\b)"""
)
_WITHOUT_NOUN = lower_pattern(r"\d+(?: of them| w(?:ere|as)| are| is| ha(?:ve|s|d))\b")
_BEFORE_OBJECT = lower_pattern(
    rf"""\b(?!(?:{_DESCRIBING}|reported|confirmed|announced|stated|added|claimed|feared|estimated
    |indicated|revealed|admitted|showed|noted|denied)\b)(?:\w{{2,}}ed(?: by)?|drew|draws) $"""
)


def subject_start(text: str, start: int, end: int) -> int:
    """Where the list before a verb really starts: at 12 in "300 marched and 12 men were hurt"."""
    breaks = list(ITEM.finditer(text, start, end))
    if not breaks:
        return start
    last = breaks[-1]
    if _WITHOUT_NOUN.match(text, last.end()):
        return last.end()
    starts = [start, *(found.end() for found in breaks)]
    for item, following in reversed(list(zip(starts, breaks, strict=False))):
        if _CLAUSE.match(text, item, following.start()):
            return following.end()
    # In "the march drew 300 people and 12 men were hurt", the first are another verb's.
    if len(breaks) == 1 and _BEFORE_OBJECT.search(text, max(0, start - 25), start):
        return last.end()
    return start


def object_end(text: str, start: int, end: int) -> int:
    """Where the list after a verb really ends: after 12 in "arrested 12 and 300 marched on"."""
    breaks = ITEM.finditer(text, start, end)
    return next((found.start() for found in breaks if _CLAUSE.match(text, found.end())), end)
