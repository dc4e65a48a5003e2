"""Series from elsewhere, such as an exchange rate, averaged into the periods."""

import polars as pl

from underway.analyse.series.periods import STEPS, Periods, coarser_than
from underway.errors import InputError
from underway.read.series_file import period_of


def averaged(
    outside: pl.DataFrame, label: str, periods: Periods, notes: list[str]
) -> dict[str, pl.Series]:
    """Each column's mean in each period. `label` names the table in errors."""
    dates, *columns = outside.get_columns()
    means = {}
    for column in columns:
        values = pl.DataFrame({"date": dates, "value": column}).drop_nulls()
        _check_period(values["date"], f"{label}: {column.name!r}", periods)
        by_period = values.group_by(periods.start_of(values["date"])).agg(pl.mean("value"))
        means[column.name] = periods.align(by_period)["value"]
    if all(mean.is_null().all() for mean in means.values()):
        raise InputError(
            f"{label}: it has no value from {periods.starts[0]} to {periods.starts[-1]}, the first"
            f" and last {periods.freq} of the articles. Join a series that covers them."
        )
    # Google Trends, for one, dates a week by its Sunday, which here ends the week before.
    if period_of(dates) == "week" and (periods.start_of(dates) != dates).any():
        notes.append(
            f"Each weekly value of {label} is put in the {periods.freq} of its date. If that is"
            " its week's first day, it tells of days to come: date it by the last."
        )
    return means


def _check_period(dates: pl.Series, label: str, periods: Periods) -> None:
    """A month's figure, spread over its days, would tell each of them what came later."""
    if len(dates) > 1 and (period := period_of(dates)) in coarser_than(periods.freq):
        advice = f"Use --freq {period}, or join" if period in STEPS else "Join"
        raise InputError(
            f"{label} has one value a {period}, too few for rows of a {periods.freq}."
            f" {advice} a finer series."
        )
