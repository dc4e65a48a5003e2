"""Turn articles and their findings into rows of the six tables."""

from collections.abc import Mapping

import polars as pl

from underway.article import Article, Skipped
from underway.findings import Event, Findings
from underway.tables.ids import Identity, digest
from underway.tables.schemas import SCHEMAS

_LIST_COLUMNS = {
    "claims": "claim",
    "triggers": "trigger",
    "participants": "participant",
    "organizers": "organizer",
    "targets": "target",
    "facilities": "fname",
}

Tables = dict[str, pl.DataFrame]


class Rows:
    """Rows gathered for a batch of articles. A column that a row leaves out is null."""

    def __init__(self) -> None:
        self._rows: dict[str, list[dict[str, object]]] = {name: [] for name in SCHEMAS}
        self._extra_columns: dict[str, pl.DataType] = {}

    def add_skipped(self, skipped: Skipped) -> None:
        self._add("skipped", skipped)

    def add_article(self, identity: Identity, article: Article, findings: Findings) -> None:
        extra = _renamed(article.extra)
        self._extra_columns.update(dict.fromkeys(extra, pl.String()))
        n_events = None if findings.protest_score is None else len(findings.events)
        owner = {"article_id": identity.article_id}
        scores = {"protest_score": findings.protest_score, "n_events": n_events}
        self._add("articles", article, owner | scores | extra)
        for trigger in findings.ongoing:
            self._add("ongoing", trigger, owner | {"date": article.date})
        for event in findings.events:
            event_id = digest("e", identity.key, event.mentions[0].field, event.mentions[0].start)
            self._add("events", event, {"event_id": event_id} | _summary(event, article))
            for mention in event.mentions:
                ids = owner | {
                    "mention_id": digest("m", identity.key, mention.field, mention.start)
                }
                self._add("mentions", mention, ids | {"event_id": event_id})
                for span in mention.spans:
                    self._add("spans", span, ids | {"field": mention.field})

    def tables(self) -> Tables:
        schemas = SCHEMAS | {"articles": SCHEMAS["articles"] | self._extra_columns}
        return {name: pl.DataFrame(rows, schemas[name]) for name, rows in self._rows.items()}

    def _add(self, table: str, item: object, cells: Mapping[str, object] | None = None) -> None:
        """A row holds `cells`, and each attribute of `item` that is named like a column."""
        row = {column: getattr(item, column, None) for column in SCHEMAS[table]}
        self._rows[table].append({**row, **(cells or {})})


def _summary(event: Event, article: Article) -> dict[str, object]:
    best = max(event.mentions, key=lambda mention: mention.score)
    return {
        **{column: _phrases(event, role) for column, role in _LIST_COLUMNS.items()},
        "first_reported": article.date,
        "ongoing": any(mention.ongoing for mention in event.mentions),
        "n_articles": 1,
        "n_sources": 1 if article.source else None,
        "score": best.score,
        "sentence": best.sentence,
    }


def _phrases(event: Event, role: str) -> list[str] | None:
    """The event's different phrases in one role, each on one line and as first spelt."""
    phrases: dict[str, str] = {}
    for span in (s for mention in event.mentions for s in mention.spans if s.role == role):
        phrase = " ".join(span.text.split())
        phrases.setdefault(phrase.casefold(), phrase)
    return list(phrases.values()) or None


def _renamed(extra: Mapping[str, str | None]) -> dict[str, str | None]:
    """Put input_ before any of the user's columns that is named like one of ours."""
    renamed = {}
    for name, cell in extra.items():
        column = name
        while column in SCHEMAS["articles"] or (column != name and column in extra):
            column = f"input_{column}"
        renamed[column] = cell
    return renamed
