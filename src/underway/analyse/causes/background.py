"""What moves every series at once: the volume of news, the calendar and slow trends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.interpolate import BSpline

from underway.analyse.causes.granger import Matrix
from underway.analyse.causes.lags import past_terms, shifted

_YEAR = 365.25
_YEARS_FOR_SEASONS = 3
_HARMONICS = 3


class Background(NamedTuple):
    brief: Matrix  # (periods, columns) for one series' expected level
    full: Matrix  # for the tests
    names: list[str]


def find_background(dates: pl.Series, period: str, volume: Matrix | None, lags: int) -> Background:
    line = np.linspace(-1, 1, len(dates))
    brief, rest, names = [np.ones(len(dates)), line], [_bends(line)], []
    if volume is not None:
        size = np.log(volume / np.nanmean(volume))
        brief.append(size)
        # A differenced series reaches one period further back.
        rest += [size**2, past_terms(size[:, None], lags)[:, 0], shifted(size, lags + 1, 0.0)]
        names.append("the number of articles")
    if period in ("day", "weekday"):
        brief.append(_levels(dates.dt.weekday()))
        names.append("the day of the week")
    days = dates.cast(pl.Int32).to_numpy()
    if period != "year" and days[-1] - days[0] >= _YEARS_FOR_SEASONS * _YEAR:
        monthly = period in ("month", "quarter")
        rest += [_levels(dates.dt.month())] if monthly else _waves(days / _YEAR)
        names.append("the season")
    return Background(
        np.column_stack(brief), np.column_stack(brief + rest), [*names, "slow trends"]
    )


def _levels(values: pl.Series) -> Matrix:
    """A column for each value but the first."""
    levels = values.unique().sort()[1:]
    return np.asarray(np.equal.outer(values.to_numpy(), levels.to_numpy()), float)


def _waves(years: Matrix) -> Iterator[Matrix]:
    for harmonic in range(1, _HARMONICS + 1):
        yield from (wave(2 * np.pi * harmonic * years) for wave in (np.sin, np.cos))


def _bends(line: Matrix) -> Matrix:
    """A cubic spline. With more knots, fitting it would itself bias the lags."""
    knots = np.linspace(-1, 1, max(2, round(len(line) ** 0.5 / 4)))
    return np.asarray(BSpline.design_matrix(line, np.pad(knots, 3, "edge"), 3).toarray(), float)
