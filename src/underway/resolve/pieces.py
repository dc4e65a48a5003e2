"""Read an event sentence as one piece for each event that it locates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from underway.findings import ATTACK, STRIKE, Mention
from underway.resolve.actors import Actors
from underway.resolve.dates import freshness
from underway.resolve.dates.timing import Timing, find_timing
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.places.gazetteer import Level
from underway.resolve.places.location import Location
from underway.resolve.places.sites import Site, find_sites
from underway.resolve.story import Story

_NATIONWIDE = lower_pattern(
    r"""\b(?:(?:nation|country)-? ?wide|all-india
    |(?:general|national(?: [\w']+){0,2}) (?:strike|stoppage|shutdown)
    |(?:across|throughout|around|all over) the (?:country|nation))\b"""
)
_ACROSS = ("across ", "throughout ", "all over ", "swept ")
_SPREAD = lower_pattern(
    rf"""\b(?:(?:{"|".join(_ACROSS)})(?:the )?(?:north|south|east|west|region|province|state|world
    |globe|continent|europe|africa|asia|midlands)\w*|(?:world|state|region)-?wide
    |(?:several|many|other|major|various|\d+|of|in|two|three|four|five) (?:\w+ )?(?:cities|towns)
    (?! of)|(?:series|wave|spate|string) of (?:\w+ )?attacks|(?:several|separate) attacks)\b"""
)
_HERE = lower_pattern(
    r"""\b(?:here|this (?:city|town|capital)|(?:in|through|across) the (?:city|town)(?! of)
    |the (?:city|town)'s)\b"""
)
_AFAR = lower_pattern(
    r"""\b(?:remote|rural|countryside|km|kilomet\w+|miles|(?:in|of) an? (?:[\w-]+ ){0,2}(?:town|city
    |village|province|region|district|state)|(?:in the|country's) (?:far )?
    (?:north|south|east|west)\w*(?! (?:side|end|of the city))
    |across the (?!city|town|street|road|river|campus|bridge)\w+)\b"""
)
_QUOTED = lower_pattern(r'["“][^"“”]*(?:["”]|$)')
_ANOTHER = lower_pattern(
    r"""\b(?:separate(?:ly)?|unrelated|elsewhere|rival|their own|across town
    |counter-?(?:protest|demonstrat|rall|march)\w*)\b"""
)
_NEW_SCENE = lower_pattern(r"^(?:in|at|near) |\b(?:also|another|meanwhile|similar|other)\b")
_BREAK = pattern(r",? (?:and|while|as well as|but also) |; |,? (?=(?:\w+ \w+ )??after )|, ")
_EARLIER = pattern(r"(?:\w+ \w+ )?after ")
_BARE = pattern(r"(?:(?:also|in|at|near|the|nearby|\w+ern|(?:city|town|capital|port)(?: of|,)?) )*")


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    mention: Mention
    index: int  # of the sentence in its story
    opens: bool  # it is the text's first event sentence
    cluster: int
    category: str
    passage: Passage
    own: Passage | None  # the words whose counts are this event's alone
    actors: Actors
    lasting: bool  # of a kind that runs for days
    another: bool  # the words say that this is not the event just spoken of

    location: Location | None
    moves: bool  # its location is firm enough to part it from an event elsewhere
    nationwide: bool
    spread: bool  # it sums up events in many places
    plural: bool  # "rallies"
    here: bool
    afar: bool

    timing: Timing
    old: bool  # its time is given, and is not of this week
    recalled: bool
    secondhand: bool
    under_way: bool
    fresh: bool

    @property
    def is_strike(self) -> bool:
        return self.lasting and self.category == STRIKE

    @property
    def is_wide(self) -> bool:
        return self.location.level > Level.TOWN if self.location else self.spread


def read_pieces(story: Story, index: int) -> Iterator[Piece]:
    sites = find_sites(story.geography, index)
    whole = _whole(story, index, sites)
    if len(sites) > 1:
        yield from _split(story, whole, sites)
    elif sites and whole.spread and not whole.is_wide:
        yield replace(whole, own=_local_part(whole.passage, sites[0]))
    else:
        yield whole


def _whole(story: Story, index: int, sites: Sequence[Site]) -> Piece:
    mention, passage = story.mentions[index], story.passages[index]
    text, category = passage.lowered, mention.category
    location = sites[0].location if sites else None
    across = (s.location.level for s in sites if passage.before(s.start).endswith(_ACROSS))
    nationwide = Level.COUNTRY in across or bool(_NATIONWIDE.search(text))
    another = bool(_ANOTHER.search(text))
    # After the first mention, an area or an unknown name is most often about the same place.
    exact = (
        location and not location.name and location.level == Level.TOWN and mention.field == "text"
    )
    firm = location and location.firm and (index == story.first_mention or exact)
    timing = find_timing(passage, story.today)
    triggers = " ".join(trigger.text for trigger in passage.triggers)
    strike = category == STRIKE
    recalled = freshness.is_recalled(passage, brief=category == ATTACK)
    running = strike and not recalled and freshness.is_running(passage)
    under_way = running or freshness.is_under_way(passage)
    is_news = not (recalled or timing.otherwise) and (
        mention.ongoing or freshness.is_present(passage)
    )
    if strike and under_way and not timing.period:
        timing = timing._replace(continues=True)
    return Piece(
        mention=mention,
        index=index,
        opens=index == story.first_mention,
        cluster=story.clusters[index],
        category=category,
        passage=passage,
        own=passage,
        actors=Actors.of(passage, story.geography.name_stems(index)),
        lasting=freshness.can_last(triggers) and category != ATTACK,
        another=another,
        location=location,
        moves=bool(location and (firm or another or _NEW_SCENE.search(text))),
        nationwide=nationwide and all(site.location.level > Level.TOWN for site in sites),
        spread=nationwide or bool(_SPREAD.search(text)),
        plural=category != ATTACK
        and any(t.text.lower().endswith("s") for t in passage.triggers[:1]),
        here=bool(_HERE.search(_QUOTED.sub("", text))),
        afar=bool(_AFAR.search(text)),
        timing=timing,
        old=bool(timing.period) and not story.is_recent(timing.period),
        recalled=recalled,
        secondhand=freshness.is_secondhand(passage),
        under_way=under_way,
        fresh=under_way or is_news,
    )


def _split(story: Story, whole: Piece, sites: Sequence[Site]) -> Iterator[Piece]:
    passage, names = whole.passage, story.geography.name_stems(whole.index)
    cuts = [_cut(passage, left, right) for left, right in pairwise(sites)]
    starts = [0, *(end for _, end in cuts)]
    ends = [*(start for start, _ in cuts), len(passage.text)]
    # In "500 marched in Leeds and York", York has no clause of its own, so the 500 are shared.
    bare = [
        bool(a and _BARE.fullmatch(passage.text, a, s.start))
        for a, s in zip(starts, sites, strict=True)
    ]
    for number, (site, start, end) in enumerate(zip(sites, starts, ends, strict=True)):
        clause, shared = passage.part(start, end), any(bare[number : number + 2])
        timing = find_timing(clause, story.today, whole.timing.period)
        if not timing.period:
            timing = Timing(None, stated=True) if _EARLIER.match(clause.text) else whole.timing
        own_people = not shared and clause.tagged("participant")
        yield replace(
            whole,
            mention=_narrowed(whole, range(start, end), shared, [s for s in sites if s != site]),
            own=None if shared else clause,
            actors=Actors.of(clause, names) if own_people else whole.actors,
            location=site.location,
            moves=True,
            timing=timing,
        )


def _cut(passage: Passage, left: Site, right: Site) -> tuple[int, int]:
    """The break between two sites' clauses: the last conjunction, or else the last comma."""
    breaks = _BREAK.finditer(passage.text, left.end, right.start)
    best = max(breaks, key=lambda found: (found[0] != ", ", found.start()), default=None)
    return best.span() if best else (left.end, left.end)


def _local_part(passage: Passage, site: Site) -> Passage:
    """In "thousands marched nationwide, 500 of them in Leeds", the thousands are not Leeds's."""
    text = passage.lowered
    if wide := _NATIONWIDE.search(text, site.end) or _SPREAD.search(text, site.end):
        return passage.part(0, wide.start())
    return passage.part(max(text.rfind(mark, 0, site.start) for mark in ",;") + 1, len(text))


def _narrowed(whole: Piece, clause: range, shared: bool, others: Sequence[Site]) -> Mention:
    """Drop the other events' places, and the roles that this event's clause fills itself."""
    filled = {span.role for span in whole.passage.spans if span.start in clause}
    if shared:
        filled &= {"etime", "place"}
    kept = (
        original
        for original, span in zip(whole.mention.spans, whole.passage.spans, strict=True)
        if not any(span.start < other.end and other.start < span.end for other in others)
        if span.start in clause or span.role not in filled
    )
    return replace(whole.mention, spans=tuple(kept))
