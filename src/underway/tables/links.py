"""What only the whole run can tell: which articles are copies, and which reports one event."""

import gc
import pickle
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import polars as pl

from underway.resolve.accounts import Report
from underway.resolve.merging.duplicates import Fingerprint, find_duplicates
from underway.resolve.merging.merge import merge
from underway.tables.events import event_row
from underway.tables.schemas import SCHEMAS


def pack(reports: Sequence[Report], fingerprints: Sequence[Fingerprint]) -> bytes:
    """As objects they would take several times the memory, and slow each garbage collection."""
    return pickle.dumps((reports, fingerprints), pickle.HIGHEST_PROTOCOL)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Merging makes millions of objects and no cycles, which the collector would search in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Links:
    def __init__(self) -> None:
        self._packed: deque[bytes] = deque()
        self._article_ids: list[str] = []
        self._original_ids: dict[str, str] = {}
        self._event_ids: dict[str, str] = {}
        self._repeats: Counter[str] = Counter()  # of one event, in one article

    @property
    def duplicates(self) -> int:
        return len(self._original_ids)

    def add(self, article_ids: Iterable[str], packed: bytes) -> None:
        self._article_ids.extend(article_ids)
        self._packed.append(packed)

    @_without_collection()
    def merge(self) -> pl.DataFrame:
        """The `events` table, in an order that does not depend on the input's."""
        reports: list[Report] = []
        fingerprints: list[Fingerprint] = []
        while self._packed:
            own_reports, own_fingerprints = pickle.loads(self._packed.popleft())
            reports += own_reports
            fingerprints += own_fingerprints
        originals = find_duplicates(fingerprints)
        ids = dict(zip((p.key for p in fingerprints), self._article_ids, strict=True))
        self._original_ids = {ids[copy]: ids[original] for copy, original in originals.items()}
        rows = []
        for event in merge(reports, originals):
            rows.append(event_row(event, originals))
            for report in (*event.reports, *event.reprints):
                self._event_ids[report.id] = str(rows[-1]["event_id"])
            articles = [ids[report.article] for report in (*event.reports, *event.reprints)]
            self._repeats.update(Counter(articles) - Counter(set(articles)))
        events = pl.DataFrame(rows, SCHEMAS["events"])
        return events.sort("first_reported", "date", "event_id", nulls_last=True)

    def revise(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        if name == "mentions":
            return rows.with_columns(event_id=_looked_up(rows["event_id"], self._event_ids))
        if name == "articles":
            ids = rows["article_id"]
            repeats = pl.Series([self._repeats[key] for key in ids.to_list()], dtype=pl.Int64)
            originals = _looked_up(ids, self._original_ids)
            return rows.with_columns(duplicate_of=originals, n_events=pl.col("n_events") - repeats)
        return rows


def _looked_up(keys: pl.Series, values: Mapping[str, str]) -> pl.Series:
    return pl.Series([values.get(key) for key in keys.to_list()], dtype=pl.String)
