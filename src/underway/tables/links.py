"""What only the whole run can tell: which articles are copies, and which reports one event."""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence

import polars as pl

from underway.memory import without_collection
from underway.resolve.accounts import Report
from underway.resolve.merging.duplicates import Fingerprint, find_duplicates
from underway.resolve.merging.merge import Merged, merge
from underway.resolve.parts import Parts
from underway.tables.corrections.apply import Corrections
from underway.tables.corrections.cells import Row
from underway.tables.corrections.plan import Plan
from underway.tables.events import event_row
from underway.tables.rows import Cited, Tables
from underway.tables.schemas import SCHEMAS, empty_table


def pack(reports: Sequence[Cited], fingerprints: Sequence[Fingerprint]) -> bytes:
    """As objects they would take several times the memory, and slow each garbage collection."""
    return pickle.dumps((reports, fingerprints), pickle.HIGHEST_PROTOCOL)


class Links:
    def __init__(self, plan: Plan | None = None) -> None:
        self.corrections = Corrections(plan) if plan else None
        self._packed: deque[bytes] = deque()
        self._article_ids: list[str] = []
        self._original_ids: dict[str, str] = {}
        self._event_ids: dict[str, str] = {}  # by the id of a report
        self._surplus: Counter[str] = Counter()  # of an article's reports over its events

    @property
    def duplicates(self) -> int:
        return len(self._original_ids)

    def add(self, tables: Tables, packed: bytes) -> None:
        self._article_ids.extend(tables["articles"]["article_id"])
        self._packed.append(packed)
        if self.corrections:
            self.corrections.see(tables["mentions"])

    @without_collection()
    def merge(self, reread: Callable[[Mapping[int, str]], Mapping[str, Parts]]) -> pl.DataFrame:
        """The `events` table, in an order that does not depend on the input's.

        `reread` is given the numbers and keys of the articles that corrections take apart.
        """
        reports, best_mentions, fingerprints = self._unpack()
        originals = find_duplicates(fingerprints)
        ids = dict(zip((p.key for p in fingerprints), self._article_ids, strict=True))
        self._original_ids = {ids[copy]: ids[original] for copy, original in originals.items()}
        rows, named = [], []
        for event in merge(reports, originals):
            self._surplus.update([ids[r.article] for r in (*event.reports, *event.reprints)])
            if self.corrections and self.corrections.names(event):
                named.append(event)
            else:
                rows.append(self._linked(event, event_row(event, originals, best_mentions), ids))
        if self.corrections:
            corrected = self.corrections.apply(
                named,
                originals,
                best_mentions,
                lambda keys: reread({n: key for n, key in enumerate(ids) if key in keys}),
            )
            rows += [self._linked(event, row, ids) for event, row in corrected]
        self._surplus = Counter({key: count for key, count in self._surplus.items() if count})
        if not rows:
            return empty_table("events")
        events = pl.DataFrame(rows, SCHEMAS["events"])
        return events.sort("first_reported", "date", "event_id", nulls_last=True)

    def _unpack(self) -> tuple[list[Report], dict[str, str], list[Fingerprint]]:
        cited: list[Cited] = []
        fingerprints: list[Fingerprint] = []
        while self._packed:
            own_reports, own_fingerprints = pickle.loads(self._packed.popleft())
            cited += own_reports
            fingerprints += own_fingerprints
        best_mentions = {report.id: mention_id for report, mention_id in cited}
        return [report for report, _ in cited], best_mentions, fingerprints

    def _linked(self, event: Merged, row: Row, article_ids: Mapping[str, str]) -> Row:
        reports = (*event.reports, *event.reprints)
        for report in reports:
            self._event_ids[report.id] = row["event_id"]
        for article in {report.article for report in reports}:
            self._surplus[article_ids[article]] -= 1
        return row

    def revise(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        """All of `mentions` must come before `spans`, which lose the rows of dropped ones."""
        if rows.is_empty():
            return rows
        if name == "mentions":
            if self.corrections:
                rows = self.corrections.refiled(rows, self._event_ids)
            return _replaced(rows, "event_id", _looked_up(rows["event_id"], self._event_ids))
        if name == "spans" and self.corrections:
            return self.corrections.remaining(rows)
        if name == "articles":
            ids = rows["article_id"]
            surplus = pl.Series([self._surplus[key] for key in ids.to_list()], dtype=pl.Int64)
            originals = _looked_up(ids, self._original_ids)
            rows = _replaced(rows, "n_events", rows["n_events"] - surplus)
            return _replaced(rows, "duplicate_of", originals)
        return rows


def _replaced(rows: pl.DataFrame, column: str, cells: pl.Series) -> pl.DataFrame:
    """`with_columns` would start a query, which a loop of small runs would feel."""
    return rows.clone().replace_column(rows.get_column_index(column), cells.alias(column))


def _looked_up(keys: pl.Series, values: Mapping[str, str]) -> pl.Series:
    return pl.Series([values.get(key) for key in keys.to_list()], dtype=pl.String)
