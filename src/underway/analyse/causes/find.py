"""From a table of series to a graph. docs/causes.md gives the method."""

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control

from underway.analyse.causes.background import find_background
from underway.analyse.causes.granger import Dependent, Matrix, Tests
from underway.analyse.causes.graph import Graph
from underway.analyse.causes.overlap import make_up, overlapping
from underway.analyse.causes.regression import adjusted_tests, plain_tests
from underway.analyse.causes.stationary import Steady, make_steady
from underway.analyse.causes.usable import (
    VOLUME,
    check_periods,
    fault,
    without_closed_days,
    without_silent_periods,
)
from underway.errors import InputError

_FEWEST_FOR_MEDIAN = 5
_DEPENDENT = "it follows exactly from the calendar or from other columns"


def find_causes(series: pl.DataFrame, period: str, max_lag: int, fdr: float, plain: bool) -> Graph:
    """`series` has a row for every period. `plain` allows for nothing but the other variables."""
    table, notes = without_silent_periods(series), []
    series = series.rename(dict(zip(series.columns, table.columns, strict=True)))
    if period == "day":
        table, closed = without_closed_days(table)
        if closed:
            notes.append(f"{_listed(closed)} have no data, so lags count the other days.")
    columns = {column.name: column.to_numpy() for column in table.drop("date")}
    volume = columns.pop(VOLUME, None)
    _check_variables(len(columns), {})
    periods = int((~np.isnan(np.array([*columns.values()]))).any(axis=0).sum())
    check_periods(periods - max_lag, 2, max_lag, 1)
    aside = {name: why for name, values in columns.items() if (why := fault(values, periods))}
    columns = {name: values for name, values in columns.items() if name not in aside}
    _check_variables(len(columns), aside)
    if plain:
        steady = {name: Steady(values, "taken as it is") for name, values in columns.items()}
        notes.append("These are plain F tests, which allow for no volume, cycle, trend or burst.")
    else:
        steady, given = _adjust(columns, volume, table["date"], period, max_lag, notes)
        for name, other in overlapping({name: s.values for name, s in steady.items()}):
            aside[name] = f"it nearly repeats {other!r}, or a sum of columns"
    while True:
        kept = [name for name in steady if name not in aside]
        _check_variables(len(kept), aside)
        chosen = [steady[name] for name in kept]
        try:
            tests, used = (
                plain_tests(chosen, max_lag) if plain else adjusted_tests(chosen, given, max_lag)
            )
            break
        except Dependent as dependent:
            aside[kept[dependent.variable]] = _DEPENDENT
    notes.append(f"They rest on {used:,} of the {len(series):,} periods.")
    treatments = {name: s.treatment for name, s in steady.items()} | aside
    variables = [(n, n in kept, treatments[n]) for n in series.columns if n in treatments]
    return Graph(
        edges=_pairs(kept, tests, plain).filter(pl.col("q") <= fdr),
        variables=pl.DataFrame(variables, ["variable", "tested", "treatment"], orient="row"),
        series=series,
        settings={"max_lag": max_lag, "fdr": fdr, "period": period},
        notes=tuple(notes),
    )


def _adjust(
    columns: dict[str, Matrix],
    volume: Matrix | None,
    dates: pl.Series,
    period: str,
    lags: int,
    notes: list[str],
) -> tuple[dict[str, Steady], Matrix]:
    """The steady series, and the covariates of their tests."""
    if volume is None:
        notes.append(
            f"With no {VOLUME!r} column, swings in the volume of news may give false edges."
        )
    elif make_up(columns, volume):
        notes.append(f"{VOLUME!r} is nearly a sum of the variables, so it is not allowed for.")
        volume = None
    brief, given, allowed = find_background(dates, period, volume, lags)
    steady = {name: make_steady(values, volume, brief) for name, values in columns.items()}
    counts = [s.values if s.level is None else s.level for s in steady.values() if s.counted]
    if volume is None and len(counts) >= _FEWEST_FOR_MEDIAN:
        given = np.column_stack([given, np.median(np.nan_to_num(counts), axis=0)])
        allowed.append("the median of the counts")
    notes.append(f"The tests allow for {_listed([*allowed, 'all the other variables'])}.")
    return steady, given


def _pairs(names: list[str], tests: Tests, plain: bool) -> pl.DataFrame:
    cause, effect = pairs = np.nonzero(~np.eye(len(names), dtype=bool))
    # The F test is fooled by bursts that meet, and the score test by rare counts that never do.
    p = (tests.plain_p if plain else np.maximum(tests.plain_p, tests.robust_p))[pairs]
    columns = {
        "cause": pl.Series(names).gather(cause),
        "effect": pl.Series(names).gather(effect),
        "lag": tests.lag[pairs],
        "sign": np.where(tests.correlation[pairs] < 0, -1, 1),
        "p": p,
        "q": false_discovery_control(p),
        "strength": np.abs(tests.correlation[pairs]).round(4),
    }
    return pl.DataFrame(columns).sort("p", "cause", "effect")


def _check_variables(count: int, aside: dict[str, str]) -> None:
    if count < 2:
        reasons = "".join(f" {name!r}: {why}." for name, why in list(aside.items())[:3])
        raise InputError(f"a graph needs two usable variables, and there are {count}.{reasons}")


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
