"""Results made by hand, without the model. In a text, *stars* mark an ongoing trigger."""

import datetime
import re

import polars as pl

from underway.models.lemmas import lemma
from underway.run.results import Results
from underway.tables.schemas import SCHEMAS


def day(value):
    """A day of January 2024, whose first is a Monday, or an ISO date."""
    if isinstance(value, int):
        return datetime.date(2024, 1, 1) + datetime.timedelta(value - 1)
    return value and datetime.date.fromisoformat(value)


def article(date, text="Nothing new.", **cells):
    return {"date": day(date), "text": text, **cells}


def event(*reported_by, category="demonstration", date=None, **cells):
    """`reported_by` has ids of articles, which are a0, a1 and so on."""
    return {"by": reported_by, "category": category, "date": day(date), **cells}


def made(articles, events=(), only=None):
    rows = {name: [] for name in SCHEMAS}
    for number, given in enumerate(articles):
        row = {"article_id": f"a{number}", **given}
        for field in ("title", "text"):
            while found := re.search(r"\*(\w+)\*", row.get(field) or ""):
                start, word = found.start(), found[1]
                row[field] = row[field].replace(found[0], word, 1)
                span = {"field": field, "start": start, "end": start + len(word), "text": word}
                rows["ongoing"].append(row | span | {"lemma": lemma(word.lower())})
        rows["articles"].append(row)
    by_id = {row["article_id"]: row for row in rows["articles"]}
    for number, given in enumerate(events):
        reports = [by_id[name] | {"event_id": f"e{number}"} for name in given["by"]]
        first = min(filter(None, (report["date"] for report in reports)), default=None)
        rows["events"].append({"event_id": f"e{number}", "first_reported": first, **given})
        for report in reports:
            mention = {"mention_id": f"m{len(rows['mentions'])}", "field": "text", "start": 0}
            rows["mentions"].append(report | mention | {"sentence": report["text"], "score": 0.9})
    extra = {name: pl.String for row in articles for name in row if name not in SCHEMAS["articles"]}
    schemas = SCHEMAS | {"articles": SCHEMAS["articles"] | extra}
    tables = {name: pl.DataFrame(rows[name], schemas[name]) for name in SCHEMAS}
    return Results(**tables, run={"settings": {"only": only}})


def columns(found):
    return found.table.drop("date").to_dict(as_series=False)
