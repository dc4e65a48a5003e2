"""Turn COLUMN=VALUE conditions into filters on `articles` and `events`."""

from collections.abc import Iterable, Mapping

import polars as pl

from underway.analyse.series.terms import pattern
from underway.errors import InputError

_TABLES = ("articles", "events")
_VALUES_SHOWN = 5


def filters(
    tables: Mapping[str, pl.LazyFrame], conditions: Iterable[tuple[str, str]]
) -> dict[str, pl.Expr]:
    """By table, where it has any. A row needs one of the values given for each column."""
    tests: dict[str, dict[str, list[pl.Expr]]] = {}
    for name, value in conditions:
        table, column, test = _condition(tables, name.strip(), value.strip())
        tests.setdefault(table, {}).setdefault(column, []).append(test)
    joint = {
        table: pl.all_horizontal(map(pl.any_horizontal, columns.values()))
        for table, columns in tests.items()
    }
    for table, test in joint.items():
        if len(tests[table]) > 1 and not _any(tables[table], test):
            columns = " and ".join(tests[table])
            raise InputError(f"--where: no row of {table} matches on {columns} at once. Drop one.")
    return joint


def _condition(
    tables: Mapping[str, pl.LazyFrame], name: str, value: str
) -> tuple[str, str, pl.Expr]:
    """The table, the column and the test. If both tables have the column, the value decides."""
    given = f"--where {name}={value}"
    schemas = {table: tables[table].collect_schema() for table in _TABLES}
    every = [(table, column) for table in _TABLES for column in schemas[table]]
    homes = [(t, c) for t, c in every if name in (c, f"{t}.{c}")] or [
        (t, c) for t, c in every if name.lower() in (c.lower(), f"{t}.{c}".lower())
    ]
    if not homes:
        known = " ".join(f"{t} has {', '.join(schema)}." for t, schema in schemas.items())
        raise InputError(f"{given}: no such column. {known}")
    if not value:
        raise InputError(f"{given}: give a value after the equals sign.")
    # By position, since Polars would take a name such as "*" for a pattern.
    cells = {(t, c): pl.nth(schemas[t].names().index(c)) for t, c in homes}
    tests = [(t, c, _test(cells[t, c], schemas[t][c], value)) for t, c in homes]
    met = [(table, column, test) for table, column, test in tests if _any(tables[table], test)]
    if not met:
        hints = " ".join(f"{t}.{c} {_commonest(tables[t].select(cells[t, c]))}." for t, c in homes)
        raise InputError(f"{given}: nothing matches. {hints}")
    if len(met) > 1:
        choices = " or ".join(f"{table}.{column}={value}" for table, column, _ in met)
        raise InputError(f"{given}: more than one column matches. Write {choices}.")
    return met[0]


def _test(cell: pl.Expr, kind: pl.DataType, value: str) -> pl.Expr:
    if kind == pl.List:  # of phrases, which are seldom worded alike
        return cell.list.join("; ").str.contains(pattern(value))
    if kind.is_numeric():
        return cell == pl.lit(value).cast(pl.Float64, strict=False)
    return cell.cast(pl.String).str.strip_chars().str.to_lowercase() == value.lower()


def _any(table: pl.LazyFrame, test: pl.Expr) -> bool:
    return bool(table.select(test.any()).collect(engine="streaming").item())


def _commonest(column: pl.LazyFrame) -> str:
    values = column.select(value=pl.first())
    if values.collect_schema()["value"] == pl.List:
        values = values.drop_nulls().explode("value")
    counts = (
        values.select(pl.col("value").cast(pl.String).str.head(40))
        .drop_nulls()
        .group_by("value")
        .len()
        .sort("len", "value", descending=[True, False])
        .head(_VALUES_SHOWN)
        .collect(engine="streaming")
    )
    shown = ", ".join(map(repr, counts["value"]))
    return f"has values such as {shown}" if shown else "is empty"
