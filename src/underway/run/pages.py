"""Have the workers parse web pages, which takes about as long as the model does."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from underway.read.record import Broken, Deferred, Record
from underway.read.stream import Entry
from underway.run.workers import Workers

_SHARD_BYTES, _SHARD_ENTRIES = 1_000_000, 200


def with_pages_parsed(entries: Iterable[Entry], workers: Workers) -> Iterator[Entry]:
    rest = iter(entries)
    for entry in rest:
        if isinstance(entry.item, Deferred):
            yield from _parsed(chain([entry], rest), workers)
        else:
            yield entry


def _parsed(entries: Iterator[Entry], workers: Workers) -> Iterator[Entry]:
    waiting: deque[list[Entry]] = deque()

    def pages() -> Iterator[list[Deferred]]:
        for shard in _shards(entries):
            waiting.append(shard)
            yield [entry.item for entry in shard if isinstance(entry.item, Deferred)]

    for records in map(iter, workers.map(_parse, pages())):
        for origin, item in waiting.popleft():
            yield Entry(origin, next(records) if isinstance(item, Deferred) else item)


def _shards(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    shard: list[Entry] = []
    size = 0
    for entry in entries:
        shard.append(entry)
        size += _size(entry.item)
        if size >= _SHARD_BYTES or len(shard) == _SHARD_ENTRIES:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _size(item: object) -> int:
    if isinstance(item, Record):
        return sum(len(cell) for cell in item.cells.values() if isinstance(cell, str))
    return item.size if isinstance(item, Deferred) else 0


def _parse(pages: list[Deferred]) -> list[Record | Broken]:
    return [page.parse() for page in pages]
