"""Which item a labeller gets next."""

import time
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from underway.label.items import Item, unit_of
from underway.label.labels import Tally
from underway.label.store import Store
from underway.label.suggest import has_events, suggest
from underway.label.texts import find_ids, get_item
from underway.models.interface import Model

ORDERS = ("random", "uncertain")
_NEED_EVENTS = ("spans", "coreference")
_LOOKED_AHEAD = 5
_LENT_SECONDS = 600  # for which an item in one tab is kept from the others
_SEARCHED_CHARACTERS = 60_000  # for an item with events, while the labeller waits
_RANKED_CHARACTERS = 750_000  # in each round: about 5,000 sentences
_SHORTLIST, _SHORTLISTS = 200, 8


class _Shortlist(NamedTuple):
    ids: list[int]  # the least certain first
    last_seen: int  # where the next round goes on
    model: Model | None  # which ranked it


class Choice:
    def __init__(self, store: Store, task: str, base: Model) -> None:
        self._store, self._task, self._base = store, task, base
        self._unit = unit_of(task)
        self._lent: dict[tuple[int, str | None], float] = {}
        self._has_events: dict[int, bool] = {}
        self._asked: set[tuple[str, bool]] = set()  # queries and shares
        self._shortlists: dict[str, _Shortlist] = {}

    def next_item(
        self, tally: Tally, name: str, match: str, order: str, holding: Collection[Item]
    ) -> Item | None:
        """Everyone gets the same test items, which shows their agreement. The rest are shared."""
        mine = tally.by_name[name]
        tests = len(tally.tests & mine.keys()) + sum(item.test for item in holding)
        is_due = tests + 1 <= self._store.test_share * (len(mine) + len(holding) + 1) + 1e-9
        seen = {*mine, *(item.id for item in holding)}
        # What another tab holds comes last, as that tab may have been closed.
        for lent_since in (time.monotonic() - _LENT_SECONDS, float("inf")):
            for test in (is_due, not is_due):
                holder = name if test else None
                taken = seen if test else seen.union(tally.agreed, tally.unsettled)
                free = (
                    key
                    for key in self._in_order(match, order, taken, test=test)
                    if self._lent.get((key, holder), -float("inf")) < lent_since
                )
                if item := self._first(free):
                    self._lent[item.id, holder] = time.monotonic()
                    if self._task in _NEED_EVENTS:
                        self._asked |= {(match, False), (match, True)}
                    return item
        return None

    def rank(self, tally: Tally, model: Model) -> bool:
        """Rank one query's shortlist anew, with more items. False if all are up to date."""
        stale = [(m, old) for m, old in list(self._shortlists.items()) if old.model is not model]
        if not stale:
            return False
        match, old = stale[-1]
        ahead = find_ids(self._store, self._unit, match, test=False, after=old.last_seen)
        behind = find_ids(self._store, self._unit, match, test=False)
        doubts: dict[int, float] = {}
        last, characters = old.last_seen, 0
        for key in chain(old.ids, ahead, takewhile(lambda key: key <= old.last_seen, behind)):
            if key not in doubts and key not in tally.agreed:
                item = get_item(self._store, self._unit, key)
                doubts[key] = suggest(self._task, model, self._base, item).doubt
                last, characters = key, characters + len(item.text) * (key not in old.ids)
                if characters >= _RANKED_CHARACTERS:
                    break
        ranked = sorted(doubts, key=doubts.__getitem__, reverse=True)
        self._shortlists[match] = _Shortlist(ranked[:_SHORTLIST], last, model)
        return True

    def look_ahead(self, tally: Tally) -> bool:
        """Find the next few items with events before they are asked for. False if that is done."""
        if not self._asked:
            return False
        match, test = self._asked.pop()
        taken = {*tally.agreed, *(key for key, _ in list(self._lent))}
        free = find_ids(self._store, self._unit, match, test=test, without=taken)
        for _ in range(_LOOKED_AHEAD):
            self._first(free)
        return True

    def _in_order(
        self, match: str, order: str, taken: Collection[int], *, test: bool
    ) -> Iterator[int]:
        """Until a shortlist is ranked, or when it is used up, the order is random."""
        first: list[int] = []
        if order == "uncertain" and not test:
            first = self._shortlists.setdefault(match, _Shortlist([], -1, None)).ids
            for oldest in list(self._shortlists)[:-_SHORTLISTS]:
                del self._shortlists[oldest]
        rest = find_ids(self._store, self._unit, match, test=test, without=taken)
        return chain((key for key in first if key not in taken), rest)

    def _first(self, keys: Iterable[int]) -> Item | None:
        """Spans and groups need events, so items that seem to have none wait for the others."""
        fallback, characters = None, 0
        for key in keys:
            if fallback and self._has_events.get(key) is False:
                continue
            item = get_item(self._store, self._unit, key)
            if self._task not in _NEED_EVENTS:
                return item
            if key not in self._has_events:
                self._has_events[key] = has_events(self._task, self._base, item)
                characters += len(item.text)
            if self._has_events[key]:
                return item
            fallback = fallback or item
            if characters >= _SEARCHED_CHARACTERS:
                break
        return fallback
