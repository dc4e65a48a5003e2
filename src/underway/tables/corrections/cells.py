"""Put set values into a row of `events`, and bring the columns that depend on them into line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from underway.errors import InputError
from underway.read.decisions import Decision
from underway.resolve.dates.period import Period
from underway.resolve.places.gazetteer import Gazetteer
from underway.resolve.story import FRESH_DAYS
from underway.tables.corrections.places import PLACE_COLUMNS, place_cells
from underway.tables.corrections.values import Values

Row = dict[str, Any]

_TIME = ("date", "end_date", "date_precision")
_SIZE = ("size_low", "size_high", "size_text")
_FACTS = {column: fact for fact in (_TIME, PLACE_COLUMNS, _SIZE) for column in fact}


def by_fact(values: Mapping[Decision, Values]) -> Iterator[dict[Decision, Values]]:
    """The decisions on one event, in sets that stand or fall together, as on its date and end."""
    facts: dict[Sequence[str], dict[Decision, Values]] = {}
    for decision, own in values.items():
        column = next(iter(own))
        facts.setdefault(_FACTS.get(column, (column,)), {})[decision] = own
    # What the user says of `ongoing` goes last, and so overrules what follows from a date.
    return (facts[fact] for fact in sorted(facts, key=lambda fact: fact == ("ongoing",)))


def set_cells(row: Row | None, fact: Mapping[Decision, Values], gazetteer: Gazetteer) -> Row:
    """The cells that change. Raises InputError if the values are at odds.

    With no `row`, only what is wrong for any event raises.
    """
    values = _agreed(fact)
    first, *others = fact
    where = " and ".join([first.where, *(decision.cited for decision in others)])
    rules: dict[Sequence[str], Callable[[], Row]] = {
        _TIME: lambda: _time_cells(row, values, where),
        PLACE_COLUMNS: lambda: place_cells(row or {}, values, gazetteer, where),
        _SIZE: lambda: _size_cells(row or {}, values, where),
    }
    return rules.get(_FACTS.get(next(iter(values)), ()), values.copy)()


def _agreed(fact: Mapping[Decision, Values]) -> Values:
    values: Values = {}
    deciders: dict[str, Decision] = {}
    for decision, own in fact.items():
        for column, value in own.items():
            earlier = deciders.setdefault(column, decision)
            if values.setdefault(column, value) != value:
                problem = f"{earlier.cited} gives the same event another {column}"
                raise decision.error(f"{problem}. Keep one of the two")
    return values


def _time_cells(row: Row | None, values: Values, where: str) -> Row:
    """A new date replaces the old end too, which came from the same misreading."""
    start: Period | None = values.get("date")
    end: Period | None = values.get("end_date")
    cells = dict.fromkeys(_TIME) | {"date_basis": "corrected"}
    if "date" not in values:
        if row is None:
            return {}
        if first := row.get("date"):
            start = Period(first, row["end_date"], row["date_precision"])
    if not start:
        if end or "date_precision" in values:
            raise InputError(f"{where}: the event has no date. Set its date too.")
        return cells
    first, last = start.first, end.last if end else start.last
    if last < first:
        raise InputError(f"{where}: the event would end on {last}, before its date, {first}.")
    if precision := values.get("date_precision"):
        first = Period.around(first, precision).first
        last = last if end else Period.around(last, precision).last
    cells |= {"date": first, "end_date": last, "date_precision": precision or start.precision}
    if "end_date" in values and not end:
        cells["end_date"] = None
    elif row and (reported := row["first_reported"]):
        cells["ongoing"] = (reported - last).days <= FRESH_DAYS
    return cells


def _size_cells(row: Row, values: Values, where: str) -> Row:
    """The articles' words go with the old figures, and a bound that was not set gives way."""
    cells = {"size_text": None} | values
    low, high = ((row | values).get(column) for column in ("size_low", "size_high"))
    if low is not None and high is not None and low > high:
        if "size_low" in values and "size_high" in values:
            raise InputError(f"{where}: size_low, {low}, is above size_high, {high}. Swap them.")
        if "size_low" in values or "size_high" in values:
            cells["size_low"] = cells["size_high"] = values.get("size_low", high)
    return cells
