"""What only the whole run can tell: which articles are copies, and which reports one event."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from underway.resolve.accounts import Report
from underway.resolve.merging.duplicates import Fingerprint, find_duplicates
from underway.resolve.merging.merge import merge
from underway.tables.events import event_row
from underway.tables.schemas import SCHEMAS


class Links:
    def __init__(self) -> None:
        self._reports: list[Report] = []
        self._fingerprints: list[Fingerprint] = []
        self._article_ids: list[str] = []
        self._original_ids: dict[str, str] = {}
        self._event_ids: dict[str, str] = {}
        self._repeats: Counter[str] = Counter()  # of one event, in one article

    @property
    def duplicates(self) -> int:
        return len(self._original_ids)

    def add(
        self,
        article_ids: Iterable[str],
        reports: Iterable[Report],
        fingerprints: Sequence[Fingerprint],
    ) -> None:
        self._article_ids.extend(article_ids)
        self._reports += reports
        self._fingerprints += fingerprints

    def merge(self) -> pl.DataFrame:
        """The `events` table, in an order that does not depend on the input's."""
        originals = find_duplicates(self._fingerprints)
        ids = dict(zip((p.key for p in self._fingerprints), self._article_ids, strict=True))
        self._original_ids = {ids[copy]: ids[original] for copy, original in originals.items()}
        rows = []
        for event in merge(self._reports, originals):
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
