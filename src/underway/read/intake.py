"""Every input's articles, read once and set aside on disk before the model starts.

So no run fails hours in for an input's sake, and a file that changes meanwhile does no harm.
"""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import IO

from underway.article import Article, Skipped
from underway.read.cells import Draft, draft_article
from underway.read.dates import Order, parse_date
from underway.read.record import Broken, Deferred, Record, UndecodableFile, UnusableFile
from underway.read.stream import Entry, Origin
from underway.read.survey import Survey


class Intake:
    def __init__(self, entries: Iterable[Entry], store: IO[bytes]) -> None:
        """`store` is an empty file that nothing else can write to."""
        self._store = store
        self._orders: dict[int, Order] = {}
        self._size = 0
        for origin, own in groupby(entries, attrgetter("origin")):
            start, size = store.tell(), self._size
            try:
                self._take(origin, (entry.item for entry in own))
            except UnusableFile as problem:
                store.seek(start)
                self._size = size
                self._keep(origin, Broken(None, str(problem)))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Article | Skipped]:
        self._store.seek(0)
        for _ in range(self._size):
            number, item = pickle.load(self._store)
            if isinstance(item, Skipped):
                yield item
            elif item.unsettled_date:
                date = parse_date(item.unsettled_date, self._orders[number], None)
                yield replace(item.article, date=date)
            else:
                yield item.article

    def _take(
        self, origin: Origin, items: Iterable[Record | Broken | Deferred | UnusableFile]
    ) -> None:
        """Raises UnusableFile if none of the file's records can be trusted."""
        survey = Survey(origin.options)
        for item in items:
            if isinstance(item, UndecodableFile):
                raise item  # the earlier records may be garbled
            kept = Broken(None, str(item)) if isinstance(item, UnusableFile) else item
            kept = kept.parse() if isinstance(kept, Deferred) else kept
            if isinstance(kept, Broken):
                self._keep(origin, kept)
                continue
            survey.see(kept)
            draft = draft_article(kept, origin.name, origin.options)
            if isinstance(draft, Draft):
                survey.see(draft)
            self._keep(origin, draft)
        survey.check_columns()
        if order := survey.date_order(origin.name or "The input"):
            self._orders[origin.number] = order

    def _keep(self, origin: Origin, item: Draft | Broken) -> None:
        kept = Skipped(origin.name, *item) if isinstance(item, Broken) else item
        pickle.dump((origin.number, kept), self._store, pickle.HIGHEST_PROTOCOL)
        self._size += 1
