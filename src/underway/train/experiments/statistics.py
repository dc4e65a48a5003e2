"""Figures over seeds. One seed gives no interval and no test."""

from collections.abc import Sequence
from statistics import fmean, stdev

from scipy import stats


def interval(values: Sequence[float]) -> float | None:
    """Half the width of the mean's 95% interval."""
    if len(values) < 2:
        return None
    return float(stats.t.ppf(0.975, len(values) - 1)) * stdev(values) / len(values) ** 0.5  # type: ignore[no-any-return]


def p_below(values: Sequence[float], best: Sequence[float]) -> float | None:
    """Welch's one-tailed t-test of whether the values' mean is below the best's."""
    if values is best or len(values) < 2 or not (stdev(values) or stdev(best)):
        return None
    summaries = [x for side in (values, best) for x in (fmean(side), stdev(side), len(side))]
    return float(stats.ttest_ind_from_stats(*summaries, equal_var=False, alternative="less").pvalue)  # type: ignore[call-overload]
