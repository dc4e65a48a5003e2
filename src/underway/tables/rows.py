"""Turn articles and their findings into rows of every table but `events`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from underway.article import Article, Skipped
from underway.findings import Findings, Mention
from underway.resolve.accounts import Account, Report
from underway.resolve.article import Resolved
from underway.tables.ids import Identity, event_ids
from underway.tables.schemas import SCHEMAS, empty_table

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
        self._cells: dict[str, dict[str, list[object]]] = {
            name: {column: [] for column in schema} for name, schema in SCHEMAS.items()
        }
        self._extras: list[dict[str, str | None]] = []  # each article's cells of the user's own

    def add_skipped(self, skipped: Skipped) -> None:
        self._add("skipped", [skipped])

    def add_article(
        self, identity: Identity, article: Article, findings: Findings, events: Sequence[Resolved]
    ) -> list[Cited]:
        """Until the reports are merged, a mention's `event_id` is the id of its report."""
        self._extras.append(_renamed(article.extra))
        n_events = None if findings.protest_score is None else len(events)
        owner = {"article_id": identity.article_id}
        self._add(
            "articles", [article], **owner, protest_score=findings.protest_score, n_events=n_events
        )
        self._add("ongoing", findings.ongoing, **owner, date=article.date)
        reports = []
        named = event_ids(identity.key, (event.mentions for event in events))
        for (account, _), (report_id, mentions) in zip(events, named, strict=True):
            report = Report(report_id, identity.key, article.date, article.source, account)
            reports.append(Cited(report, best_mention(account, mentions)))
            for mention_id, mention in mentions.items():
                ids = owner | {"mention_id": mention_id}
                self._add("mentions", [mention], **ids, event_id=report.id)
                self._add("spans", mention.spans, **ids, field=mention.field)
        return reports

    def tables(self) -> Tables:
        tables = {name: _table(name, cells) for name, cells in self._cells.items()}
        for column in dict.fromkeys(column for extra in self._extras for column in extra):
            cells = pl.Series(column, [extra.get(column) for extra in self._extras], pl.String)
            tables["articles"].hstack([cells], in_place=True)
        return tables

    def _add(self, table: str, items: Sequence[object], **shared: object) -> None:
        """Each item's row holds `shared`, and the item's attributes that are named like columns."""
        for column, cells in self._cells[table].items():
            if column in shared:
                cells += [shared[column]] * len(items)
            else:
                cells += [getattr(item, column, None) for item in items]


def _table(name: str, cells: Mapping[str, list[object]]) -> pl.DataFrame:
    return pl.DataFrame(cells, SCHEMAS[name]) if any(cells.values()) else empty_table(name)


def _renamed(extra: Mapping[str, str | None]) -> dict[str, str | None]:
    """Put input_ before any of the user's columns that is named like one of ours."""
    renamed = {}
    for name, cell in extra.items():
        column = name
        while column in SCHEMAS["articles"] or (column != name and column in extra):
            column = f"input_{column}"
        renamed[column] = cell
    return renamed
