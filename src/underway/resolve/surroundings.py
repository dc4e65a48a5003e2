"""What the rest of an article adds to an event's own sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from underway.findings import ATTACK, CLASH, STRIKE
from underway.resolve.dates.period import Period, combine
from underway.resolve.dates.timing import GOES_ON_NOW, unspoken_times
from underway.resolve.groups import Group
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.pieces import Piece
from underway.resolve.places.fallbacks import Hints, fall_back
from underway.resolve.places.location import Location
from underway.resolve.places.sites import known_locations
from underway.resolve.story import Story

# Where the hurt and the arrested are taken is not where it happened.
_AFTERMATH = lower_pattern(r"\b(?:hospital|clinic|court|police station)")

_TRIAL = lower_pattern(r"\b(?:court|judge|sentenc|convict|charged|trial|anniversary|inquiry)")
_EVENTFUL = lower_pattern(
    r"\b(?:kill|dead|injur|wound|attack|shoot|shot|stab|bomb|protest|demonstra|strik|clash|riot)"
)
_CLOSE_TO_LEAD = 3  # sentences
_BEGAN = pattern(r"(?:it|they|the (?:protests?|strike|unrest)) (?:began|started) (?:on|last|in)\b")


class Surroundings:
    def __init__(self, story: Story, groups: Sequence[Group]) -> None:
        self._story = story
        self._main = groups[0]
        self._uses = Counter(piece.index for group in groups for piece in group.pieces)

    def neighbours(self, group: Group) -> list[int]:
        """Sentences beside this event's alone, which report no event and name no other place."""
        story = self._story
        own = {piece.index for piece in group.pieces if piece.own and self._uses[piece.index] == 1}
        found = []
        for index in sorted({index + step for index in own for step in (-1, 1, 2)}):
            if index in story.mentions or not 0 <= index < len(story.passages):
                continue
            subject = next(i for i in (index - 1, index - 2, index + 1) if i in story.mentions)
            if subject in own and (self._is_aftermath(index) or self._is_at(index, group.location)):
                found.append(index)
        return sorted({*found, *self._missed_lead(group)})

    def _missed_lead(self, group: Group) -> list[int]:
        story, first = self._story, self._story.first_mention
        follows = first in group.sentences and 0 < (first or 0) - story.lead <= _CLOSE_TO_LEAD
        lead = story.passages[story.lead].lowered
        is_news = follows and not _TRIAL.search(lead)
        return [story.lead] if is_news and _EVENTFUL.search(lead) else []

    def period(self, group: Group, neighbours: Sequence[int]) -> tuple[Period | None, bool]:
        """The event's period, and whether the text states it."""
        pieces, today = group.pieces, self._story.today
        if group.period:
            return self._whole_run(group.period, group, neighbours), True
        if any(piece.timing.stated for piece in pieces):
            return None, False
        if summarised := next(filter(None, (s.timing.period for s in group.summaries)), None):
            return summarised, True
        if group is not self._main and all(piece.recalled for piece in pieces):
            return None, False
        under_way = any(piece.under_way for piece in pieces)
        if not under_way and (day := next(self._days_around(group, neighbours), None)):
            return day, True
        fresh = any(piece.fresh for piece in pieces)
        return Period.around(today, "day") if today and fresh else None, False

    def location(self, group: Group, neighbours: Sequence[int], *, news: bool) -> Location | None:
        pieces = [*group.pieces, *group.summaries]
        after = (index for index in neighbours if index > group.pieces[0].index)
        hints = Hints(
            sentences=sorted(piece.index for piece in pieces),
            following=[index for index in after if not self._is_aftermath(index)],
            lead=self._missed_lead(group),
            here=any(piece.here for piece in group.pieces),
            afar=any(piece.afar for piece in group.pieces),
            nationwide=group.nationwide,
            local=news and not any(piece.spread for piece in pieces),
            strike=group.category == STRIKE,
            violent=group.category in (ATTACK, CLASH),
        )
        return fall_back(group.location, self._story.geography, hints)

    def counted(self, group: Group, neighbours: list[int], period: Period | None) -> list[Passage]:
        """The words whose figures are this event's, in reading order but with the title last."""
        story = self._story
        passages = {
            i: story.passages[i] for i in neighbours if self._is_of(story.passages[i], period)
        }
        for piece in group.pieces:
            dated = piece.timing.period or piece.opens or piece is group.pieces[0]
            if (
                piece.own
                and (dated or self._is_of(piece.own, period))
                and not _strays(piece, group)
            ):
                passages[piece.index] = piece.own
        return [passages[index] for index in sorted(passages, key=lambda i: (i < story.lead, i))]

    def _is_of(self, passage: Passage, period: Period | None) -> bool:
        """Whether it names no other time."""
        times = unspoken_times(passage, self._story.today)
        return all(time and period and not period.days_from(time) for time in times)

    def _whole_run(self, period: Period, group: Group, neighbours: Sequence[int]) -> Period:
        """Add "it began on Monday" and "they are still on strike"."""
        story, parts = self._story, [period]
        for passage in (
            story.passages[i] for i in neighbours if _BEGAN.match(story.passages[i].text)
        ):
            parts += filter(None, unspoken_times(passage, story.today)[:1])
        undated = (p for p in group.pieces if p.is_strike and not p.timing.stated)
        if story.today and any(GOES_ON_NOW.search(piece.passage.lowered) for piece in undated):
            parts.append(period.until(story.today))
        return combine(parts) or period

    def _days_around(self, group: Group, neighbours: Sequence[int]) -> Iterator[Period]:
        story, main = self._story, self._main.period
        if main and not main.lasts and story.is_recent(main):
            yield main  # "In York, 200 marched" follows on from the lead's "on Monday"
        # The model may have missed the sentence that dates it: the next one, or the lead.
        first = min((p.index for p in group.pieces if p.mention.field == "text"), default=0)
        others = [first + 1] if first + 1 in neighbours else []
        if story.lead not in story.mentions and any(piece.fresh for piece in group.pieces):
            others.append(story.lead)
        for index in others:
            for time in list(filter(None, unspoken_times(story.passages[index], story.today)))[-1:]:
                if time.precision == "day" and story.is_recent(time):
                    yield time

    def _is_aftermath(self, index: int) -> bool:
        return bool(_AFTERMATH.search(self._story.passages[index].lowered))

    def _is_at(self, index: int, location: Location | None) -> bool:
        return not location or all(
            map(location.fits, known_locations(self._story.geography, index))
        )


def _strays(piece: Piece, group: Group) -> bool:
    there = piece.location
    return bool(there and not there.name and group.location and not group.location.fits(there))
