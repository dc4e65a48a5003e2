"""Turn a record's cells into an article."""

import datetime
import json
import re
from typing import NamedTuple

from underway.article import Article
from underway.read.columns import find_columns
from underway.read.dates import parse_date, possible_orders
from underway.read.limits import ARTICLE_CHARACTERS
from underway.read.record import Broken, ReadOptions, Record

UNREAD_DATE, CUT_SHORT = "date_as_written", "cut_short"
_SURROGATE = re.compile("[\ud800-\udfff]")


class Draft(NamedTuple):
    article: Article
    unsettled_date: str | None  # such as 03/04/2021, which the rest of its column must settle


def draft_article(record: Record, file: str | None, options: ReadOptions) -> Draft | Broken:
    columns = find_columns(tuple(record.cells), options)
    cells = {part: record.cells[column] for part, column in columns.items()}
    parts = {part: as_text(cell) for part, cell in cells.items()}
    text = parts.get("text") or ""
    if text and not isinstance(cells["text"], str):
        return Broken(record.position, "the text is not a string")
    if not text.strip():
        return Broken(record.position, "no text")
    if max(len(text), len(parts.get("title") or "")) > ARTICLE_CHARACTERS:
        return Broken(record.position, f"over the limit of {ARTICLE_CHARACTERS:,} characters")
    extra = {
        as_text(name) or "unnamed": as_text(cell)
        for name, cell in record.cells.items()
        if name not in columns.values()
    }
    written = (parts.get("date") or "").strip()
    date = cell_date(cells.get("date"), written, options.date_format)
    unsettled = not (date or options.date_format) and possible_orders(written)
    if written and not (date or unsettled):
        extra[UNREAD_DATE] = parts["date"]
    if record.cut_short:
        extra[CUT_SHORT] = "true"
    article = Article(
        text=text,
        id=parts.get("id"),
        title=parts.get("title"),
        date=date,
        source=parts.get("source"),
        url=parts.get("url"),
        file=file,
        extra=extra,
    )
    return Draft(article, written if unsettled else None)


def cell_date(cell: object, written: str, date_format: str | None) -> datetime.date | None:
    """None if it is no date, or if the rest of its column must settle it."""
    if isinstance(cell, datetime.date):
        return parse_date(cell.isoformat(), None, None)
    if date_format and (date := parse_date(written, None, date_format)):
        return date
    # The format may be meant for another of the inputs.
    return None if possible_orders(written) else parse_date(written, None, None)


def as_text(cell: object) -> str | None:
    if cell is None or (isinstance(cell, float) and cell != cell):
        return None
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)  # pandas turns whole numbers into floats in a column with gaps
    if isinstance(cell, list | dict):
        cell = json.dumps(cell, ensure_ascii=False, default=str)
    text = str(cell)
    # Half an emoji can't be stored as UTF-8. One mark in its place keeps every offset.
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)) or None
