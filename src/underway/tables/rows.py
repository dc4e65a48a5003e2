"""Turn articles and their findings into rows of every table but `events`."""

from collections import Counter
from collections.abc import Mapping, Sequence

import polars as pl

from underway.article import Article, Skipped
from underway.findings import Findings
from underway.resolve.accounts import Report
from underway.resolve.article import Resolved
from underway.tables.ids import Identity, digest
from underway.tables.schemas import SCHEMAS

Tables = dict[str, pl.DataFrame]


class Rows:
    """Rows gathered for a batch of articles. A column that a row leaves out is null."""

    def __init__(self) -> None:
        self._rows: dict[str, list[dict[str, object]]] = {name: [] for name in SCHEMAS}
        self._extra_columns: dict[str, pl.DataType] = {}

    def add_skipped(self, skipped: Skipped) -> None:
        self._add("skipped", skipped)

    def add_article(
        self, identity: Identity, article: Article, findings: Findings, events: Sequence[Resolved]
    ) -> list[Report]:
        """Until the reports are merged, a mention's `event_id` is the id of its report."""
        extra = _renamed(article.extra)
        self._extra_columns.update(dict.fromkeys(extra, pl.String()))
        n_events = None if findings.protest_score is None else len(events)
        owner = {"article_id": identity.article_id}
        scores = {"protest_score": findings.protest_score, "n_events": n_events}
        self._add("articles", article, owner | scores | extra)
        for trigger in findings.ongoing:
            self._add("ongoing", trigger, owner | {"date": article.date})
        reports = []
        uses: Counter[tuple[str, int]] = Counter()  # a sentence may report several events
        for account, mentions in events:
            seeds = []
            for mention in mentions:
                position = (mention.field, mention.start)
                seeds.append((identity.key, *position, *[uses[position]] * bool(uses[position])))
                uses[position] += 1
            report = Report(
                digest("e", *seeds[0]), identity.key, article.date, article.source, account
            )
            reports.append(report)
            for mention, seed in zip(mentions, seeds, strict=True):
                ids = owner | {"mention_id": digest("m", *seed)}
                self._add("mentions", mention, ids | {"event_id": report.id})
                for span in mention.spans:
                    self._add("spans", span, ids | {"field": mention.field})
        return reports

    def tables(self) -> Tables:
        schemas = SCHEMAS | {"articles": SCHEMAS["articles"] | self._extra_columns}
        return {name: pl.DataFrame(rows, schemas[name]) for name, rows in self._rows.items()}

    def _add(self, table: str, item: object, cells: Mapping[str, object] | None = None) -> None:
        """A row holds `cells`, and each attribute of `item` that is named like a column."""
        row = {column: getattr(item, column, None) for column in SCHEMAS[table]}
        self._rows[table].append({**row, **(cells or {})})


def _renamed(extra: Mapping[str, str | None]) -> dict[str, str | None]:
    """Put input_ before any of the user's columns that is named like one of ours."""
    renamed = {}
    for name, cell in extra.items():
        column = name
        while column in SCHEMAS["articles"] or (column != name and column in extra):
            column = f"input_{column}"
        renamed[column] = cell
    return renamed
