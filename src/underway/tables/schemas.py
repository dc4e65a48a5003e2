"""The columns of the six tables. docs/tables.md describes them."""

from functools import cache

import polars as pl

_TEXT, _TEXTS, _DATE = pl.String(), pl.List(pl.String), pl.Date()
_WHOLE, _REAL = pl.Int64(), pl.Float64()

SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "events": {
        "event_id": _TEXT,
        "date": _DATE,
        "end_date": _DATE,
        "date_precision": _TEXT,
        "date_basis": _TEXT,
        "first_reported": _DATE,
        "place": _TEXT,
        "admin1": _TEXT,
        "country": _TEXT,
        "latitude": _REAL,
        "longitude": _REAL,
        "geonames_id": _WHOLE,
        "place_precision": _TEXT,
        "place_basis": _TEXT,
        "category": _TEXT,
        "claims": _TEXTS,
        "triggers": _TEXTS,
        "participants": _TEXTS,
        "organizers": _TEXTS,
        "targets": _TEXTS,
        "facilities": _TEXTS,
        "size_low": _WHOLE,
        "size_high": _WHOLE,
        "size_text": _TEXT,
        "killed": _WHOLE,
        "injured": _WHOLE,
        "arrested": _WHOLE,
        "ongoing": pl.Boolean(),
        "n_articles": _WHOLE,
        "n_sources": _WHOLE,
        "score": _REAL,
        "sentence": _TEXT,
        "best_mention_id": _TEXT,
        "corrected": _TEXTS,
    },
    "mentions": {
        "mention_id": _TEXT,
        "event_id": _TEXT,
        "article_id": _TEXT,
        "field": _TEXT,
        "start": _WHOLE,
        "end": _WHOLE,
        "sentence": _TEXT,
        "score": _REAL,
    },
    "spans": {
        "mention_id": _TEXT,
        "article_id": _TEXT,
        "field": _TEXT,
        "role": _TEXT,
        "start": _WHOLE,
        "end": _WHOLE,
        "text": _TEXT,
    },
    "ongoing": {
        "article_id": _TEXT,
        "date": _DATE,
        "field": _TEXT,
        "start": _WHOLE,
        "end": _WHOLE,
        "text": _TEXT,
        "lemma": _TEXT,
        "score": _REAL,
    },
    "articles": {
        "article_id": _TEXT,
        "file": _TEXT,
        "title": _TEXT,
        "date": _DATE,
        "source": _TEXT,
        "url": _TEXT,
        "protest_score": _REAL,
        "n_events": _WHOLE,
        "duplicate_of": _TEXT,
        "text": _TEXT,
    },
    "skipped": {"file": _TEXT, "position": _WHOLE, "reason": _TEXT},
}


def empty_table(name: str) -> pl.DataFrame:
    """Copying one is far faster than making one, which counts in a loop of small runs."""
    return _empty(name).clone()


@cache
def _empty(name: str) -> pl.DataFrame:
    return pl.DataFrame(schema=SCHEMAS[name])
