"""The cells of an article from the web or a news wire."""

import datetime
from email.utils import parsedate

from underway.read.dates import parse_date, possible_orders
from underway.read.record import ReadOptions
from underway.read.web.markup import one_line

_LONGEST_DATE = 100


def article_cells(
    text: str, written_date: str | None, options: ReadOptions, **fields: str | None
) -> dict[str, object]:
    """Empty fields are left out, and a date that can't be read is kept as words."""
    cells: dict[str, object] = {"text": text}
    cells |= {name: line for name, value in fields.items() if (line := one_line(value or ""))}
    if written := one_line(written_date or "")[:_LONGEST_DATE]:
        day = written_day(written, options)
        cells |= {"date": day} if day else {"date_as_written": written}
    return cells


def written_day(written: str, options: ReadOptions) -> datetime.date | None:
    """The local day, or None if it is unreadable or could be either of two."""
    written = written.strip()[:_LONGEST_DATE]
    if options.date_format and (day := parse_date(written, None, options.date_format)):
        return day
    if written.isdigit():  # 20210304, perhaps with a time, and never an Excel serial
        return parse_date(written[:8], None, None) if len(written) in (8, 12, 14) else None
    orders = possible_orders(written)
    if len(orders) > 1:
        return None
    return parse_date(written, next(iter(orders), None), None) or _as_in_mail(written)


def _as_in_mail(written: str) -> datetime.date | None:
    try:
        parts = parsedate(written)
        return datetime.date(*parts[:3]) if parts else None
    except (ValueError, IndexError, OverflowError):
        return None
