"""Sort an article's pieces into events: the model's clusters, parted by time, place and people."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from underway.findings import ATTACK, CATEGORIES, STRIKE, likeliest_category
from underway.resolve.actors import Actors
from underway.resolve.dates.period import Period, combine
from underway.resolve.pieces import Piece
from underway.resolve.places.gazetteer import Level
from underway.resolve.places.location import Location

_LONGEST_SILENCE = 31  # days between two that an article gives for one running event
_MOST_COMPARED = 50  # events, so that a book-length text takes linear time


@dataclass(eq=False)
class Group:
    pieces: list[Piece] = field(default_factory=list)
    summaries: list[Piece] = field(default_factory=list)  # of this event and others
    location: Location | None = None
    period: Period | None = None
    nationwide: bool = False
    continues: bool = False
    actors: Actors = field(default_factory=Actors)
    sentences: set[int] = field(default_factory=set)
    clusters: set[int] = field(default_factory=set)
    votes: list[float] = field(default_factory=lambda: [0.0] * len(CATEGORIES))
    category: str = ""

    @property
    def began_earlier(self) -> bool:
        """As with "the strike ended on Friday", and not with "went on strike on Friday"."""
        dated = [piece.timing for piece in self.pieces if piece.timing.period]
        return self.continues and all(timing.continues and not timing.starts for timing in dated)

    def add(self, piece: Piece) -> None:
        self.nationwide |= piece.nationwide and not self.pieces
        self.pieces.append(piece)
        self.sentences.add(piece.index)
        self.clusters.add(piece.cluster)
        # A later sentence that also names another strike must not lend this one its people.
        settled = piece.is_strike and self.actors.people
        self.actors = self.actors.joined(
            piece.actors._replace(people=self.actors.people) if settled else piece.actors
        )
        self.continues |= piece.timing.continues
        weighted = zip_longest(self.votes, piece.mention.categories, fillvalue=0.0)
        self.votes = [vote + piece.mention.score * share for vote, share in weighted]
        self.category = likeliest_category(self.votes)
        self.period = combine(filter(None, (self.period, piece.timing.period)))
        if piece.location and self._is_improved_by(piece.location):
            self.location = piece.location

    def _is_improved_by(self, location: Location) -> bool:
        if self.nationwide and location.level < Level.COUNTRY:
            return False
        if not self.location or (location == self.location and location.firm):
            return True
        return location.level < self.location.level and self.location.holds(location)


def group_pieces(pieces: Sequence[Piece]) -> list[Group]:
    """Precise pieces go first, so that vague ones can't join two events into one."""
    groups: list[Group] = []
    for piece in sorted(pieces, key=_turn):
        possible = [group for group in groups[-_MOST_COMPARED:] if _is_possible(group, piece)]
        fitting = [group for group in possible if _is_same_story(group, piece)]
        parts = _parts(possible if piece.spread and not piece.is_strike else fitting, piece)
        if piece.nationwide:
            fitting = [group for group in fitting if group not in parts]
        best = max(fitting, key=lambda group: _closeness(group, piece), default=None)
        if len({group.location for group in parts}) < 2 or not (piece.spread or piece.plural):
            parts = _siblings(best, fitting, piece) if best else []
        for group in parts:
            group.summaries.append(piece)
        if not parts:
            if not best:
                groups.append(best := Group())
            best.add(piece)
    return sorted(groups, key=lambda group: min(map(_reading_order, group.pieces)))


def _reading_order(piece: Piece) -> tuple[bool, int]:
    return piece.mention.field == "title", piece.index


def _turn(piece: Piece) -> tuple[int, bool, int]:
    anchored = piece.moves or piece.timing.period
    if piece.nationwide and piece.category == STRIKE:
        turn = 0  # its pickets in each town are parts of it
    elif piece.opens and not (piece.spread or (piece.plural and piece.is_wide)):
        turn = 0  # the lead is the news, to which the rest adds
    elif anchored:
        turn = 1 if piece.location and not piece.is_wide else 2
    else:
        turn = 3
    return turn, *_reading_order(piece)


def _is_possible(group: Group, piece: Piece) -> bool:
    """Whether place and time allow it."""
    here, there, period = group.location, piece.location, piece.timing.period
    same_kind = group.category == piece.category
    dated = period and piece.mention.field == "text"
    if here and there and not here.fits(there) and (piece.moves or (dated and not there.name)):
        return False
    local = there and piece.moves and there.level < Level.COUNTRY
    if group.nationwide and local and not (same_kind and group.category == STRIKE):
        return False
    is_news = not group.period and any(first.fresh for first in group.pieces[:1])
    if is_news and piece.old and not piece.timing.continues and piece.moves:
        return False
    if group.period and period:
        if (
            not (piece.lasting or group.pieces[0].lasting)
            and group.period.is_long != period.is_long
        ):
            return False  # "the protests since June" are not Monday's
        runs = (
            (group.continues or piece.timing.continues) and same_kind and group.category != ATTACK
        )
        return group.period.days_from(period) <= (_LONGEST_SILENCE if runs else 0)
    return True


def _is_same_story(group: Group, piece: Piece) -> bool:
    """Whether the model's clusters, the categories and the people allow it."""
    is_title = piece.mention.field == "title"
    clustered = is_title or piece.cluster in group.clusters
    same_kind = group.category == piece.category
    strangers = bool(piece.actors.people) and not piece.actors.share_people(group.actors)
    moved = piece.location and group.location and piece.location != group.location
    if piece.index in group.sentences or (piece.another and (strangers or moved)):
        return False
    two_groups = group.actors.differ(piece.actors, striking=piece.is_strike)
    if piece.is_strike:  # which is not the march that is held during it
        return is_title or (same_kind and not two_groups and (clustered or not strangers))
    if not (piece.location and group.location) or piece.is_wide:
        is_march = piece.location and group.category == STRIKE and not same_kind
        return not is_march and (clustered or (same_kind and not two_groups))
    if clustered:
        return not (two_groups and piece.timing.period and group.period)
    return same_kind and not two_groups


def _parts(groups: Sequence[Group], piece: Piece) -> list[Group]:
    """The events that "rallies across the north" may sum up."""
    widest = piece.location.level if piece.location else Level.COUNTRY
    return [g for g in groups if piece.is_wide and g.location and g.location.level < widest]


def _closeness(group: Group, piece: Piece) -> tuple[float, ...]:
    """By time and place, then by shared words or being just spoken of, then by coming first."""
    same_place = bool(piece.location and piece.location == group.location)
    same_time = bool(piece.timing.period and group.period)
    alike = group.actors.shared(piece.actors) + (group.category == piece.category)
    follows = piece.index - 1 in group.sentences
    is_title, index = _reading_order(group.pieces[0])
    return same_place + same_time, alike + 1.5 * follows, -is_title, -index


def _siblings(best: Group, fitting: Sequence[Group], piece: Piece) -> list[Group]:
    """After "rallies in Leeds and York", "the marchers" are those of both."""
    index = best.pieces[0].index
    siblings = [group for group in fitting if group.pieces[0].index == index]
    if len(siblings) < 2 or piece.location or any(p.location for p in best.pieces[1:]):
        return []
    return siblings
