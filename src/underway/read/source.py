"""Turn one input's records into articles, after a quick pass that checks the input as a whole."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator

from underway.article import Article, Skipped
from underway.errors import InputError
from underway.read.columns import chosen_columns, find_columns, missing_column
from underway.read.dates import Order, parse_date, possible_orders
from underway.read.record import Broken, ReadOptions, Record, UnusableFile

UNREAD_DATE = "date_as_written"
_SURROGATE = re.compile("[\ud800-\udfff]")


class Source:
    """One file or frame. Raises UnusableFile at once, so that no run fails hours in."""

    def __init__(
        self,
        file: str | None,
        records: Callable[[], Iterable[Record | Broken]],
        options: ReadOptions,
    ) -> None:
        self._file = file
        self._records = records
        self._options = options
        self._size = 0
        columns: dict[str, None] = {}
        examples: dict[frozenset[Order], str] = {}
        broken, format_fits = None, not options.date_format
        for record in records():
            self._size += 1
            if isinstance(record, Broken):
                broken = broken or record
                continue
            columns.update(dict.fromkeys(record.cells))
            column = find_columns(tuple(record.cells), options).get("date")
            if column and isinstance(date := record.cells[column], str) and date.strip():
                examples.setdefault(frozenset(possible_orders(date)), date)
                format_fits = format_fits or bool(parse_date(date, None, options.date_format))
        self._check(tuple(columns), broken)
        # Dates that need an option stop the run even in a folder: the articles themselves are good.
        where = file or "The input"
        if examples and not format_fits:
            problem = f"--date-format {options.date_format} fits no date, such as"
            raise InputError(f"{where}: {problem} {next(iter(examples.values()))!r}.")
        self._order = None if options.date_format else _settle_order(examples, where)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Article | Skipped]:
        for record in self._records():
            if isinstance(record, Broken):
                yield Skipped(self._file, *record)
            else:
                yield self._article(record)

    def _check(self, columns: tuple[str, ...], broken: Broken | None) -> None:
        if not columns and broken:
            raise UnusableFile(f"no usable record. At line {broken.position}: {broken.reason}")
        if not columns:
            raise UnusableFile("it is empty: there are no articles in it")
        found = find_columns(columns, self._options)
        for part in ("text", *chosen_columns(self._options)):
            if part not in found:
                raise UnusableFile(missing_column(part, columns, self._options))

    def _article(self, record: Record) -> Article | Skipped:
        columns = find_columns(tuple(record.cells), self._options)
        cells = {part: record.cells[column] for part, column in columns.items()}
        parts = {part: _as_text(cell) for part, cell in cells.items()}
        text = parts.get("text") or ""
        if text and not isinstance(cells["text"], str):
            return Skipped(self._file, record.position, "the text is not a string")
        if not text.strip():
            return Skipped(self._file, record.position, "no text")
        extra = {
            _as_text(name) or "unnamed": _as_text(cell)
            for name, cell in record.cells.items()
            if name not in columns.values()
        }
        date = self._date(cells.get("date"))
        if date is None and (parts.get("date") or "").strip():
            extra[UNREAD_DATE] = parts["date"]
        return Article(
            text=text,
            id=parts.get("id"),
            title=parts.get("title"),
            date=date,
            source=parts.get("source"),
            url=parts.get("url"),
            file=self._file,
            extra=extra,
        )

    def _date(self, cell: object) -> datetime.date | None:
        if isinstance(cell, datetime.date):
            return parse_date(cell.isoformat(), None, None)
        return parse_date(_as_text(cell) or "", self._order, self._options.date_format)


def _settle_order(examples: dict[frozenset[Order], str], where: str) -> Order | None:
    """Day first or month first, for the whole column. `examples` has a date of each kind."""
    certain = {min(orders): date for orders, date in examples.items() if len(orders) == 1}
    advice = "Say which with --date-format, as in %d/%m/%Y or %m/%d/%Y"
    if len(certain) > 1:
        dates = " and ".join(map(repr, certain.values()))
        raise InputError(f"{where}: {dates} mix day first with month first. {advice}.")
    if not certain and (unsure := [date for orders, date in examples.items() if orders]):
        raise InputError(f"{where}: {unsure[0]!r} may be day first or month first. {advice}.")
    return next(iter(certain), None)


def _as_text(cell: object) -> str | None:
    if cell is None or (isinstance(cell, float) and cell != cell):
        return None
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)  # pandas turns whole numbers into floats in a column with gaps
    if isinstance(cell, list | dict):
        cell = json.dumps(cell, ensure_ascii=False, default=str)
    text = str(cell)
    # Half an emoji can't be stored as UTF-8. One mark in its place keeps every offset.
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)) or None
