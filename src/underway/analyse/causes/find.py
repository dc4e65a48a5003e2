"""From a table of series to a graph. docs/causes.md gives the method."""

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control

from underway.analyse.causes.background import find_background
from underway.analyse.causes.granger import Dependent, Matrix, Tests, granger_tests
from underway.analyse.causes.graph import Graph
from underway.analyse.causes.lags import past_terms, recent_lags
from underway.analyse.causes.stationary import Steady, make_steady
from underway.analyse.causes.usable import (
    VOLUME,
    fault,
    without_closed_days,
    without_silent_periods,
)
from underway.errors import InputError

_SPARE_PERIODS = 20  # beyond one for each coefficient
_PERIODS_PER_COEFFICIENT = 1.25


def find_causes(series: pl.DataFrame, period: str, max_lag: int, fdr: float, plain: bool) -> Graph:
    """`series` has a row for every period. `plain` allows for nothing but the other variables."""
    table, notes = without_silent_periods(series), []
    if period == "day":
        table, closed = without_closed_days(table)
        if closed:
            notes.append(f"{_listed(closed)} have no data, so lags count the other days.")
    columns = {column.name: column.to_numpy() for column in table.drop("date")}
    volume = columns.pop(VOLUME, None)
    periods = int((~np.isnan(np.array([*columns.values()]))).any(axis=0).sum())
    aside = {name: why for name, values in columns.items() if (why := fault(values, periods))}
    columns = {name: values for name, values in columns.items() if name not in aside}
    _check_variables(len(columns), aside)
    _check_periods(periods - max_lag, len(columns), max_lag, 1)
    if plain:
        given = np.ones((len(table), 1))
        steady = {name: Steady(values, "taken as it is") for name, values in columns.items()}
        notes.append("These are plain F tests, which allow for no volume, cycle, trend or burst.")
    else:
        brief, given, allowed = find_background(table["date"], period, volume, max_lag)
        steady = {name: make_steady(v, volume, brief, max_lag) for name, v in columns.items()}
        notes.append(f"The tests allow for {_listed([*allowed, 'all the other variables'])}.")
        if volume is None:
            notes.append(f"There is no {VOLUME!r} column, so the volume of news is unknown.")
    while True:
        try:
            tests, used = _test([s.values for s in steady.values()], given, max_lag, plain)
            break
        except Dependent as dependent:
            name = list(steady)[dependent.variable]
            aside[name] = "it follows exactly from the calendar or from other columns"
            del steady[name]
            _check_variables(len(steady), aside)
    notes.append(f"They rest on {used:,} of the {len(series):,} periods.")
    treatments = {name: s.treatment for name, s in steady.items()} | aside
    names = [name for name in series.columns if name in treatments]
    variables = [(name, name in steady, treatments[name]) for name in names]
    return Graph(
        edges=_pairs(list(steady), tests, plain).filter(pl.col("q") <= fdr),
        variables=pl.DataFrame(variables, ["variable", "tested", "treatment"], orient="row"),
        series=series,
        settings={"max_lag": max_lag, "fdr": fdr, "period": period},
        notes=tuple(notes),
    )


def _test(columns: list[Matrix], given: Matrix, lags: int, plain: bool) -> tuple[Tests, int]:
    """On the periods that are whole, and whose lags are: a filled gap could hide a go-between."""
    values = np.column_stack(columns)
    pasts = (recent_lags if plain else past_terms)(values, lags)
    whole = ~np.isnan(values.sum(axis=1) + pasts.sum(axis=(1, 2)) + given.sum(axis=1))
    _check_periods(int(whole.sum()), len(columns), pasts.shape[2], given.shape[1])
    return granger_tests(values[whole], pasts[whole], given[whole], lags), int(whole.sum())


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


def _check_periods(periods: int, variables: int, terms: int, covariates: int) -> None:
    most = min(periods - _SPARE_PERIODS, periods / _PERIODS_PER_COEFFICIENT)
    if (fitting := int((most - covariates) // terms)) < variables:
        fewer = f"Keep at most {fitting} variables, lower" if fitting >= 2 else "Lower"
        raise InputError(
            f"{max(periods, 0):,} periods are known with all their lags, which is too few for"
            f" {variables} variables. {fewer} --max-lag, or change --freq: shorter periods give"
            " more rows, and longer ones fewer gaps."
        )


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
