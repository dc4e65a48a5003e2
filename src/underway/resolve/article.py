"""Give each event in one article its date, place and counts."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from underway.article import Article
from underway.findings import Findings, Mention, phrases_by_role
from underway.resolve.accounts import Account
from underway.resolve.actors import telling
from underway.resolve.counts.gather import gather_sizes, gather_tolls
from underway.resolve.groups import Group, group_pieces
from underway.resolve.pieces import Piece, read_pieces
from underway.resolve.places.gazetteer import Gazetteer, Place
from underway.resolve.story import Story
from underway.resolve.surroundings import Surroundings
from underway.resolve.words import FUNCTION_WORDS, plain_words, proper_names

_SENTENCES_COMPARED = 3


class Resolved(NamedTuple):
    account: Account
    mentions: list[Mention]


def resolve(
    article: Article, findings: Findings, gazetteer: Gazetteer, home: Place | None
) -> list[Resolved]:
    """`findings` has at least one cluster. `home` is the paper's home town."""
    story = Story(article, findings, gazetteer, home)
    groups = find_groups(story)
    around = Surroundings(story, groups)
    return [resolve_group(story, around, group, main=group is groups[0]) for group in groups]


def find_groups(story: Story) -> list[Group]:
    return group_pieces([piece for index in story.mentions for piece in read_pieces(story, index)])


def resolve_group(story: Story, around: Surroundings, group: Group, *, main: bool) -> Resolved:
    pieces = sorted([*group.pieces, *group.summaries], key=lambda piece: piece.index)
    mentions = [piece.mention for piece in pieces]
    neighbours = around.neighbours(group)
    period, stated = around.period(group, neighbours)
    news = story.is_recent(period) if period else any(piece.fresh for piece in pieces)
    counted = around.counted(group, neighbours, period)
    told = [piece.passage for piece in pieces[:_SENTENCES_COMPARED]]
    told += story.passages[: story.lead + 1] if main else []
    places = story.geography.name_stems(pieces[0].index)
    text = " ".join(passage.text for passage in told)
    best = max(group.pieces, key=_strength).mention
    account = Account(
        category=group.category,
        period=period,
        date_is_stated=stated,
        secondhand=all(piece.secondhand for piece in group.pieces),
        continues=group.began_earlier,
        ongoing=news,
        location=around.location(group, neighbours, news=news),
        nationwide=group.nationwide,
        actors=group.actors,
        words=telling(text) - places,
        names=telling(" ".join(proper_names(text))) - places,
        sizes=gather_sizes(counted),
        tolls=gather_tolls(counted, lasts=bool(period and period.lasts)),
        phrases=_phrases(mentions),
        score=best.score,
        sentence=best.sentence,
        wording=frozenset(_hash(piece.passage.text) for piece in group.pieces),
    )
    return Resolved(account, mentions)


def _strength(piece: Piece) -> tuple[bool, float, int]:
    """The text says more than the title, and of sentences that score alike the first does."""
    return piece.mention.field == "text", round(piece.mention.score, 2), -piece.index


def _hash(sentence: str) -> int:
    return zlib.crc32(" ".join(plain_words(sentence)).encode())


def _phrases(mentions: Sequence[Mention]) -> dict[str, tuple[str, ...]]:
    """The model sometimes tags a stray "an" or "the"."""
    return {
        role: tuple(p for p in phrases if p.isupper() or p.lower() not in FUNCTION_WORDS)
        for role, phrases in phrases_by_role(mentions).items()
    }
