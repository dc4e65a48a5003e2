"""Give a stored table's cells their types, as we or Excel, R or pandas wrote them."""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from underway.errors import InputError
from underway.read.dates import Order, parse_date, possible_orders

# pandas writes 500.0 and R writes 1e+05. 1.000 and 1,000 may be one or a thousand.
_WHOLE = r"^-?[0-9]+(\.0|([.,][0-9]+)?[eE]\+?[0-9]+)?$"
_LIMITS = {"latitude": 90, "longitude": 180}
_KEYWORDS = {
    "date_precision": ["day", "week", "month", "year"],
    "place_precision": ["city", "admin1", "country"],
}
_KINDS: dict[type[pl.DataType], str] = {
    pl.Date: "a date like 2024-03-31",
    pl.Int64: "a whole number like 1500",
    pl.Float64: "a number like 0.75",
    pl.Boolean: "true or false",
}
_ROW = "\0row"


def typed(
    table: pl.LazyFrame, schema: Mapping[str, pl.DataType], required: Sequence[str], file: Path
) -> pl.LazyFrame:
    """The table's non-empty rows in `schema`. Raises InputError for the first unreadable cell."""
    stored = table.collect_schema()
    table = table.select(pl.nth(stored.names().index(name)) for name in schema)
    keywords = _KEYWORDS if file.stem == "events" else {}  # in `articles` they are the user's own
    changed = {n: kind for n, kind in schema.items() if stored[n] != kind or n in keywords}
    dates = _dates(table, [name for name, kind in changed.items() if kind == pl.Date], file)
    values = {name: _value(name, stored[name], kind, dates) for name, kind in changed.items()}

    filled = pl.any_horizontal(pl.all().exclude(_ROW).is_not_null())
    faults = {name: filled & pl.col(name).is_null() for name in required}
    for name, value in values.items():
        if _expected(name, schema[name]):
            unread = _text(name).is_not_null() & value.is_null()
            faults[name] = faults.get(name, pl.lit(False)) | unread
    # Rows are numbered as in a spreadsheet, where the header is row 1.
    bad = (
        table.with_row_index(_ROW, offset=2 if file.suffix == ".csv" else 1)
        .filter(pl.any_horizontal(faults.values()))
        .head(1)
        .collect(engine="streaming")
    )
    for name, fault in faults.items():
        if len(bad) and bad.select(fault).item():
            cell = bad.select(_text(name)).item()
            kind = _expected(name, schema[name])
            problem = "empty" if cell is None else f"{cell[:40]!r}, not {kind}"
            raise InputError(
                f"{file}, row {bad[_ROW].item()}: {name} is {problem}. Mend or delete the row."
            )
    return table.filter(pl.col(required[0]).is_not_null()).with_columns(
        value.alias(name) for name, value in values.items()
    )


def _expected(name: str, kind: pl.DataType) -> str | None:
    """What a cell must hold, in words. None if any text will do."""
    if name in _LIMITS:
        return f"a number from -{_LIMITS[name]} to {_LIMITS[name]}"
    if name in _KEYWORDS:
        return f"one of {', '.join(_KEYWORDS[name])}"
    return _KINDS.get(type(kind))


def _text(name: str) -> pl.Expr:
    return pl.col(name).cast(pl.String).str.strip_chars().replace(["", "NA", "NaN"], None)


def _value(
    name: str, stored: pl.DataType, kind: pl.DataType, dates: Mapping[str, datetime.date | None]
) -> pl.Expr:
    """The column as `kind`, and null where a cell can't be read so."""
    text = _text(name)
    number = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    if name in _KEYWORDS:
        return pl.when(text.str.to_lowercase().is_in(_KEYWORDS[name])).then(text.str.to_lowercase())
    if kind == pl.Date:
        return text.replace_strict(dates, default=None, return_dtype=pl.Date)
    if kind == pl.Int64:
        return pl.when(text.str.contains(_WHOLE)).then(number.cast(pl.Int64, strict=False))
    if kind == pl.Float64:
        return pl.when(number.is_finite() & (number.abs() <= _LIMITS.get(name, float("inf")))).then(
            number
        )
    if kind == pl.Boolean:
        truths = {"true": True, "false": False, "1": True, "0": False}
        return text.str.to_lowercase().replace_strict(truths, default=None, return_dtype=kind)
    if kind == pl.List and stored == pl.String:
        return pl.col(name).str.split("; ")
    return pl.col(name).cast(kind)


def _dates(table: pl.LazyFrame, names: list[str], file: Path) -> dict[str, datetime.date | None]:
    """Every date's spelling in the table. Excel saves 03/04/2021 in the order of its locale."""
    if not names:
        return {}
    spellings = pl.concat(table.select(_text(name).alias("date")).unique() for name in names)
    texts = sorted(set(spellings.drop_nulls().collect(engine="streaming")["date"]))
    doubtful = {text: orders for text in texts if (orders := possible_orders(text))}
    order: Order | None = None
    if doubtful:
        fitting = set.intersection(*doubtful.values())
        if len(fitting) != 1:
            raise InputError(
                f"{file}: can't tell whether dates such as {next(iter(doubtful))!r} put the day or"
                " the month first. Format the date columns as yyyy-mm-dd and save again."
            )
        order = fitting.pop()
    return {text: parse_date(text, order, None) for text in texts}
