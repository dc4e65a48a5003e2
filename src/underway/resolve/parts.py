"""Resolve an article's event again from only some of its sentences."""

from collections.abc import Collection

from underway.findings import Mention
from underway.resolve.article import Resolved, find_groups, resolve_group
from underway.resolve.groups import Group
from underway.resolve.story import Story
from underway.resolve.surroundings import Surroundings


class Parts:
    """`events` are those that `resolve` gives."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._groups = find_groups(story)
        self.events = [self._resolved(self._groups, number) for number in range(len(self._groups))]

    def part(self, number: int, mentions: Collection[Mention]) -> Resolved:
        """The event with this number, if these were all of its mentions."""
        whole, part = self._groups[number], Group()
        pieces = [piece for piece in whole.pieces if piece.mention in mentions]
        summaries = [piece for piece in whole.summaries if piece.mention in mentions]
        for piece in pieces or summaries:
            part.add(piece)
        part.summaries = summaries if pieces else []
        return self._resolved([part if group is whole else group for group in self._groups], number)

    def _resolved(self, groups: list[Group], number: int) -> Resolved:
        around = Surroundings(self._story, groups)
        return resolve_group(self._story, around, groups[number], main=number == 0)
