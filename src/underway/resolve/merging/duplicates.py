"""Find reprints and near-copies of articles."""

import datetime
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from underway.article import Article
from underway.resolve.accounts import Account
from underway.resolve.words import plain_text

_PHRASE = 4  # words
_SKETCH = 64  # the smallest hashes of a text's phrases are a fair sample of them
_PROBES = 8  # texts are compared if they share one of their very smallest
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F], np.uint32)
# A brief differs from one on another event by a word or two, and may recur word for word.
_BRIEF = 80  # phrases
_SHARED, _SHARED_IF_RETOLD, _SHARED_BY_BRIEF = 0.75, 0.88, 0.97  # of the shorter text's phrases
_SHORTEST_CUT = 0.3  # of the original's length
_REPRINTED_WITHIN = 5  # days, unless a full story is the same throughout


class Fingerprint(NamedTuple):
    key: str
    published: datetime.date | None
    phrases: int
    sketch: bytes
    places: tuple[str, ...]  # of its events
    wording: tuple[int, ...]  # of their sentences

    @property
    def hashes(self) -> list[int]:
        return memoryview(self.sketch).cast("I").tolist()


def fingerprint(key: str, article: Article, accounts: Sequence[Account]) -> Fingerprint:
    locations = filter(None, (account.location for account in accounts))
    places = (
        at.name or (at.place.name if at.place else "") for at in locations if at.basis == "text"
    )
    wording = tuple(sentence for account in accounts for sentence in account.wording)
    words = np.fromiter(map(zlib.crc32, plain_text(article.text).encode().split()), np.uint32)
    hashes = _distinct(np.convolve(words, _MIXERS, "valid")) if len(words) else words
    return Fingerprint(
        key, article.date, len(hashes), hashes[:_SKETCH].tobytes(), tuple(places), wording
    )


def find_duplicates(fingerprints: Iterable[Fingerprint]) -> dict[str, str]:
    """Map each copy's key to its original's: the earliest, and of one day's the longest."""
    prints = sorted(
        fingerprints, key=lambda p: (p.published or datetime.date.max, -p.phrases, p.key)
    )
    originals: dict[int, int] = {}
    for later, earlier in _candidates(prints):
        original = originals.get(earlier, earlier)
        if later not in originals and _is_copy(prints[later], prints[original]):
            originals[later] = original
    return {prints[copy].key: prints[original].key for copy, original in originals.items()}


def _candidates(prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int]]:
    """Pair each text with the first and the previous text that share a probe, so time is linear."""
    probes = [p.sketch[: 4 * _PROBES] for p in prints]
    hashes = np.frombuffer(b"".join(probes), np.uint32)
    if not len(hashes):
        return
    order = np.argsort(hashes, kind="stable")
    owners = np.repeat(np.arange(len(prints)), [len(probe) // 4 for probe in probes])[order]
    hashes = hashes[order]
    repeats = np.flatnonzero(hashes[1:] == hashes[:-1]) + 1
    firsts = np.searchsorted(hashes, hashes[repeats])
    pairs = [owners[repeats] * len(prints) + owners[earlier] for earlier in (firsts, repeats - 1)]
    for pair in _distinct(np.concatenate(pairs)).tolist():
        yield divmod(pair, len(prints))


def _distinct(numbers: NDArray[np.integer]) -> NDArray[np.integer]:
    """As np.unique, which is several times slower."""
    numbers = np.sort(numbers)
    return np.concatenate((numbers[:1], numbers[1:][numbers[1:] != numbers[:-1]]))


def _is_copy(copy: Fingerprint, original: Fingerprint) -> bool:
    shorter, longer = sorted((copy.phrases, original.phrases))
    if copy.published and original.published:
        verbatim = copy.sketch == original.sketch and shorter == longer >= _BRIEF
        if (copy.published - original.published).days > _REPRINTED_WITHIN and not verbatim:
            return False
    elsewhere = copy.places and original.places and set(copy.places).isdisjoint(original.places)
    if shorter < _SHORTEST_CUT * longer or (elsewhere and copy.sketch != original.sketch):
        return False
    short, long = (p.hashes for p in sorted((copy, original), key=lambda p: p.phrases))
    # Above the longer text's last kept hash, nothing is known of it.
    sample = short[: bisect_right(short, long[-1])] if longer > _SKETCH else short
    # A new day's story may reuse the last one's background.
    retold = copy.wording and original.wording and set(copy.wording).isdisjoint(original.wording)
    needed = _SHARED_BY_BRIEF if shorter < _BRIEF else _SHARED_IF_RETOLD if retold else _SHARED
    return bool(sample) and len(set(long).intersection(sample)) >= needed * len(sample)
