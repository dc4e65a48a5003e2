"""How firmly the words around a name say that the event happened there."""

from enum import IntEnum

from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.places.toponyms import Toponym


class Cue(IntEnum):
    OPPOSED = 0  # a target, or an embassy's country
    ASIDE = 1  # where someone spoke or came from
    NONE = 2
    MODIFIER = 3  # "a Baghdad market", "Moscow's Red Square"
    NEAR = 4
    TAGGED = 5  # by the model, with no preposition
    AT = 6


_SIDE = "(?:(?:north|south)[- ]?(?:east|west)?|east|west)(?:ern)?"
_FILLER = lower_pattern(
    rf"(?:\b(?:the|a|{_SIDE}|central|downtown|greater|rural|remote|restive|occupied) |\b[ae]l-)$"
)
# These match the words before a name, less any filler.
_AT = lower_pattern(
    r"""\b(?:in|at|across|throughout|through|around|inside|within|all over|descended on
    |capital(?: city)?|(?:cit(?:y|ies)|towns?|villages?|capital|port|suburbs?|districts?|provinces?
    |states?|regions?|island|streets|cent(?:re|er)|heart|parts?|areas?|neighbou?rhood|outskirts
    |resort|county|governorate|territory|township|enclave|republic|camp)(?: of|,)) $"""
)
_NEAR = lower_pattern(
    r"""\b(?:near|outside(?: of)?|close to|off|into|on|front of
    |(?:spread|march\w*) (?:to|towards?)) $"""
)
_SOME_WAY_OFF = lower_pattern(rf"\b{_SIDE} of (?:the (?:\w+ )?capital,? )?$")
_FAR = lower_pattern(
    r"\b(?:\d{3,}|[5-9]\d) ?(?:km|kilomet\w+|miles?)\b[^,;]{0,45}(?:of|from)[\w ,']{0,25}$"
)
_OPPOSED = lower_pattern(
    r"""\b(?:against|anti-|pro-|(?<!march )(?<!marched )towards?|about|criticis\w+|condemn\w+
    |oppos\w+|denounc\w+|urg\w+|accus\w+|blam\w+|protest(?:ing)?|boycott\w*(?: of)?|call\w* on
    |(?:solidarity|sympathy) with
    |(?:embassy|embassies|consulate|ambassador|mission|flag|invasion|occupation|policy|support|ally)
    \ (?:of|to|on)) ?$"""
)
_ISSUE = lower_pattern(
    r"""\b(?:wars?|invasion|occupation|intervention|involvement|offensive|troops|genocide|conflict
    |presence|operations?|actions|policy|policies|role|ceasefire|bombardment|bombing|crackdown
    |killings?|rights|abuses|violence|counterparts|prisoners|detainees|those|situation|events
    |protest[eo]rs|people) (?:in|of|on) $"""
)
_ABOUT = lower_pattern(
    r"""\b(?:against|over(?! \d| a\b| the weekend)|protest(?:s|ed|ing)?
    |oppos\w+|demand\w*|end to|call\w* for|solidarity
    |support|sympathy|inspired|response|condemn\w*|denounc\w+)\b[^,]*$"""
)
_STRUCK = lower_pattern(r"\b(?:(?:attacks?|raids?|assault) on|(?:kidnapped|abducted) from) $")
_ORIGIN = lower_pattern(
    r"\b(?:from(?: around| near)?|with|by|for|(?:diverted|sent|flown|taken) to) $"
)
_STARTING_POINT = lower_pattern(r"\b(?:march|walk|set o)\w*(?: \w+){0,2} from $")
_SAID_THERE = lower_pattern(
    r"\b(?:said|told \w+|speaking|conference|interview)(?: on \w+)? (?:in|from) $"
)
_BACKSTAGE = lower_pattern(
    r"""\b(?:says|spoke|briefing(?: \w+)?|based|born|trial|court|hospital|exile|talks|meeting|lives?
    |living) (?:in|at) $"""
)
# These match the words after it.
_EMBASSY = pattern(r"(?:'s)? (?:embass|consul|high commission|ambassador|mission\b)")
_NOT_THERE = pattern(
    r"""(?:'s)?[ -](?:flag|war|based|backed|led|bound|born|linked|man|woman|native|times?|post
    |street|road|avenue|boulevard|highway|way|treaty|accord|agreement|convention|polic(?:y|ies)
    |invasion|decision|plans?|occupation|rule|solidarity|action|army|military|troops|forces|soldiers
    |house|hotel|gate|bridge|square)\b"""
)
_ABROAD = pattern(
    r"""[ -](?:\w+ )?(?:expat|exile|diaspora|community|migrant|immigrant|refugee|asylum|american
    |tourist|nationals|journalist|flag|backed|born)"""
)
_NOUN_BETWEEN = pattern(r" (?:(?!(?:on|in|at|to|as|is|was|has|have|are|were|\w+ed)\b)[\w']+ )?")
_PLURAL = pattern(r"\w+s")
_ROAD = pattern(
    r"(?:[-–]\w+| to \w+) (?:national )?(?:highway|road|expressway|motorway|railway|line)\b"
)
_SPEAKER_THERE = pattern(r"(?: on \w+)? (?:said|says?|told|confirmed|reported)\b")
_NEXT_WORDS = pattern(r"(?:'s)?(?: (?!(?:to|and|in|on|at|as)\b)[\w-]+){1,2}")
_LOCAL = pattern(
    r"(?:'s)? (?:\w+ )?(?:police|university|airport|cathedral|mosque|port|city hall|council)\b"
)
_PHRASE = 32  # characters


def cue(passage: Passage, name: Toponym) -> Cue:
    text, before = passage.text, passage.before(name.start)
    while filler := _FILLER.search(before, max(0, len(before) - 16)):
        before = before[: filler.start()]
    phrase = before[-_PHRASE:]
    tagged = passage.touches(name.start, name.end, "place", "country")
    placed = bool(_AT.search(phrase))
    if _EMBASSY.match(text, name.end):
        return Cue.OPPOSED
    if name.is_nationality:
        return Cue.OPPOSED if _ABROAD.match(text, name.end) or _OPPOSED.search(phrase) else Cue.NONE
    if _NOT_THERE.match(text, name.end) and not (placed and tagged):
        return Cue.OPPOSED
    if tagged and _STRUCK.search(phrase) and not text.startswith("'", name.end):
        return Cue.MODIFIER if name.embedded else Cue.AT
    if _is_opposed(before) or (not tagged and passage.touches(name.start, name.end, "claim")):
        return Cue.OPPOSED
    if _is_aside(passage, name, phrase, tagged):
        return Cue.ASIDE
    if _SOME_WAY_OFF.search(phrase) and not name.is_area:
        return Cue.MODIFIER
    near = not placed and bool(_NEAR.search(phrase))
    if name.embedded:
        site = placed or near or bool(_LOCAL.match(text, name.end))
        site = site or passage.touches(name.start, name.end, "fname", "target")
        people = passage.touches(name.start, name.end, "organizer", "participant")
        return Cue.MODIFIER if site and not people else Cue.NONE
    if near and not name.is_area:
        return Cue.NEAR
    owner = text.startswith(("'s", "'S"), name.end) and (name.is_area or not tagged)
    if name.start < passage.body or (owner and (placed or tagged)):
        return Cue.MODIFIER
    if placed or tagged or (not name.is_area and names_event(passage, name.end)):
        return Cue.AT if placed else Cue.TAGGED
    return Cue.MODIFIER if _describes(passage, name) else Cue.NONE


def names_event(passage: Passage, end: int) -> bool:
    """Whether the name that ends here is the event's own: "the Geelong refinery strike"."""
    nouns = (t for t in passage.triggers[:1] if not passage.touches(end, t.start, "participant"))
    return any(_NOUN_BETWEEN.fullmatch(passage.text, end, trigger.start) for trigger in nouns)


def _is_opposed(before: str) -> bool:
    start = max(0, len(before) - _PHRASE)
    issue = _ISSUE.search(before, start)
    about = issue and _ABOUT.search(before, 0, issue.start())
    return bool(about or _OPPOSED.search(before, start))


def _is_aside(passage: Passage, name: Toponym, phrase: str, tagged: bool) -> bool:
    by_locals = phrase.endswith(" by ") and not name.is_area and _describes(passage, name)
    if _ORIGIN.search(phrase) and not (by_locals or (tagged and _STARTING_POINT.search(phrase))):
        return True
    if not tagged and (_BACKSTAGE.search(phrase) or _SPEAKER_THERE.match(passage.text, name.end)):
        return True
    is_range = passage.before(name.start, 7) == "in the " and _PLURAL.fullmatch(name.text)
    if is_range and not (name.is_area or name.kind or name.embedded):  # the Andes
        return True
    far = not name.is_area and _FAR.search(passage.before(name.start, 70))
    return bool(far or _SAID_THERE.search(phrase) or _ROAD.match(passage.text, name.end))


def _describes(passage: Passage, name: Toponym) -> bool:
    """Whether the name says which building, crowd or police force is meant."""
    noun = _NEXT_WORDS.match(passage.text, name.end)
    end = noun.end() if noun else name.end
    in_target = all(
        passage.touches(*part, "target") for part in ((name.start, name.end), (name.end, end))
    )
    in_role = passage.touches(name.start, end, "fname", "participant", "trigger")
    return in_target or in_role or bool(_LOCAL.match(passage.text, name.end))
