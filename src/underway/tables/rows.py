"""Turn articles and their findings into rows of every table but `events`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from underway.article import Article, Skipped
from underway.findings import Findings, Mention
from underway.resolve.accounts import Account, Report
from underway.resolve.article import Resolved
from underway.tables.ids import Identity, event_ids
from underway.tables.schemas import SCHEMAS

Tables = dict[str, pl.DataFrame]


class Cited(NamedTuple):
    report: Report
    mention_id: str  # of its best sentence


def best_mention(account: Account, mentions: Mapping[str, Mention]) -> str:
    best = account.sentence, account.score
    return next(key for key, m in mentions.items() if (m.sentence, m.score) == best)


class Rows:
    """Rows gathered for a batch of articles. A column that a row leaves out is null."""

    def __init__(self) -> None:
        self._rows: dict[str, list[dict[str, object]]] = {name: [] for name in SCHEMAS}
        self._extra_columns: dict[str, pl.DataType] = {}

    def add_skipped(self, skipped: Skipped) -> None:
        self._add("skipped", skipped)

    def add_article(
        self, identity: Identity, article: Article, findings: Findings, events: Sequence[Resolved]
    ) -> list[Cited]:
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
        named = event_ids(identity.key, (event.mentions for event in events))
        for (account, _), (report_id, mentions) in zip(events, named, strict=True):
            report = Report(report_id, identity.key, article.date, article.source, account)
            reports.append(Cited(report, best_mention(account, mentions)))
            for mention_id, mention in mentions.items():
                ids = owner | {"mention_id": mention_id}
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
