"""What only a whole file can tell: whether it has the columns, and how it writes dates."""

from underway.errors import InputError
from underway.read.cells import UNREAD_DATE, Draft
from underway.read.columns import chosen_columns, find_columns, missing_column
from underway.read.dates import Order, possible_orders, settle_order
from underway.read.limits import COLUMNS
from underway.read.record import ReadOptions, Record, UnusableFile


class Survey:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._columns: dict[str, None] = {}
        self._unsettled: dict[frozenset[Order], str] = {}  # an example of each kind
        self._unread: str | None = None
        self._has_date = False

    def see(self, item: Record | Draft) -> None:
        if isinstance(item, Record):
            self._columns.update(dict.fromkeys(item.cells))
            if len(self._columns) > COLUMNS:
                raise UnusableFile(f"it has over {COLUMNS:,} columns, which is the limit")
        elif item.unsettled_date:
            orders = frozenset(possible_orders(item.unsettled_date))
            self._unsettled.setdefault(orders, repr(item.unsettled_date))
        else:
            self._has_date |= item.article.date is not None
            self._unread = self._unread or item.article.extra.get(UNREAD_DATE)

    def check_columns(self) -> None:
        columns = tuple(self._columns)
        found = find_columns(columns, self._options)
        for part in ("text", *chosen_columns(self._options)) if columns else ():
            if part not in found:
                raise UnusableFile(missing_column(part, columns, self._options))

    def date_order(self, where: str) -> Order | None:
        """Dates that need an option stop the whole run, as the articles themselves are good."""
        if self._options.date_format and self._unread and not self._has_date:
            problem = f"--date-format {self._options.date_format} fits no date, such as"
            raise InputError(f"{where}: {problem} {self._unread!r}.")
        return settle_order(self._unsettled, where)
