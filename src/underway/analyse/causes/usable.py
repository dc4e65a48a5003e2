"""Which periods and which variables a table of series can be tested on."""

import math

import numpy as np
import polars as pl

from underway.analyse.causes.granger import Matrix
from underway.errors import InputError

VOLUME = "articles"
_WEEKDAYS = "Mondays Tuesdays Wednesdays Thursdays Fridays Saturdays Sundays".split()
_LEAST_CHANGES = 10
_MOST_MISSING = 0.25
_SPARE_PERIODS = 20  # beyond one for each coefficient
_PERIODS_PER_COEFFICIENT = 1.25
_CLOSED = 0.8  # a weekday that is missing this often is left out altogether


def without_silent_periods(table: pl.DataFrame) -> pl.DataFrame:
    """A period with no articles tells nothing, even where zeros were written for it."""
    if not (spelt := [name for name in table.columns if name.lower() == VOLUME]):
        return table
    table = table if VOLUME in spelt else table.rename({spelt[0]: VOLUME})
    if (blank := table[VOLUME].null_count()) > _MOST_MISSING * len(table):
        raise InputError(
            f"{VOLUME!r} is empty in {blank:,} rows. Fill it in, or delete the column."
        )
    return table.with_columns(pl.when(pl.col(VOLUME) > 0).then(pl.exclude("date")).name.keep())


def without_closed_days(table: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """Drop the weekdays on which a paper or a market is shut, as each would cost all its lags."""
    weekday = pl.col("date").dt.weekday()
    missing = table.group_by(weekday).agg(pl.exclude("date").is_null().mean()).sort("date")
    shut = {
        day
        for column in missing.drop("date")
        if (column <= _MOST_MISSING).sum() >= len(_WEEKDAYS) / 2
        for day in missing["date"].filter(column >= _CLOSED)
    }
    return table.filter(~weekday.is_in(list(shut))), [_WEEKDAYS[day - 1] for day in sorted(shut)]


def fault(values: Matrix, periods: int) -> str | None:
    """Why a variable can't be tested. `periods` counts those in which any variable is known."""
    known = values[~np.isnan(values)]
    if len(known) == 0:
        return "it is empty"
    if len(known) < (1 - _MOST_MISSING) * periods:
        return f"it is known in only {len(known):,} of {periods:,} periods; cut the file to those"
    changes = len(known) - int(np.unique(known, return_counts=True)[1].max())
    if changes == 0:
        return "it is constant"
    if changes < _LEAST_CHANGES:
        return f"it is nearly empty, with the same value in all but {changes} of the periods"
    return None


def check_periods(periods: int, variables: int, terms: int, covariates: int) -> None:
    coefficients = variables * terms + covariates
    needed = max(coefficients + _SPARE_PERIODS, math.ceil(coefficients * _PERIODS_PER_COEFFICIENT))
    if periods < needed:
        most = min(periods - _SPARE_PERIODS, periods / _PERIODS_PER_COEFFICIENT)
        fitting = int((most - covariates) // terms)
        advice = (
            f"Keep at most {fitting} variables, lower --max-lag, or"
            if fitting > 1
            else "Add news, or"
        )
        raise InputError(
            f"{max(periods, 0):,} periods are known with their lags, which is too few: {variables}"
            f" variables need {needed:,} or more. {advice} change --freq (shorter periods give more"
            " rows, and longer ones fewer gaps)."
        )
