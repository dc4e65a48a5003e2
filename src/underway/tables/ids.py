"""Ids that come from content, so that they are the same whatever the order of the input."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from underway.article import Article
from underway.findings import Mention


class Identity(NamedTuple):
    article_id: str
    key: str  # unique to the article: the seed of its events' and mentions' ids


class Identities:
    """Hands out one identity per article. A repeated id gains #2, #3 and so on."""

    def __init__(self) -> None:
        self._ids: Counter[str] = Counter()
        self._contents: Counter[str] = Counter()

    def assign(self, article: Article) -> Identity:
        content = digest(
            "a", article.id, article.title, article.date, article.source, article.url, article.text
        )
        self._contents[content] += 1
        article_id = wanted = article.id or content
        while article_id in self._ids:
            self._ids[wanted] += 1
            article_id = f"{wanted}#{self._ids[wanted]}"
        self._ids[article_id] = 1
        return Identity(article_id, f"{content}/{self._contents[content]}")


def event_ids(
    key: str, events: Iterable[Sequence[Mention]]
) -> Iterator[tuple[str, dict[str, Mention]]]:
    """For each event of the article with this key, its report's id, and its mentions by theirs."""
    uses: Counter[tuple[str, int]] = Counter()  # a sentence may report several events
    for mentions in events:
        seeds = []
        for mention in mentions:
            position = (mention.field, mention.start)
            seeds.append((key, *position, *[uses[position]] * bool(uses[position])))
            uses[position] += 1
        ids = (digest("m", *seed) for seed in seeds)
        yield digest("e", *seeds[0]), dict(zip(ids, mentions, strict=True))


def digest(prefix: str, *parts: object) -> str:
    """The prefix keeps a spreadsheet from taking an id such as 12e3 for a number."""
    joined = "\0".join(map(str, parts)).encode()
    return prefix + hashlib.blake2b(joined, digest_size=8).hexdigest()
