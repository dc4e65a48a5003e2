"""Figures over seeds. One seed gives no interval and no test."""

from collections.abc import Sequence
from statistics import fmean, stdev

from scipy import stats


def interval(values: Sequence[float]) -> float | None:
    """Half the width of the mean's 95% interval."""
    if len(values) < 2:
        return None
    return float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def p_below(values: Sequence[float], best: Sequence[float]) -> float | None:
    """Welch's one-tailed t-test of whether the values' mean is below the best's."""
    if values is best or len(values) < 2 or not (stdev(values) or stdev(best)):
        return None
    test = stats.ttest_ind_from_stats(
        fmean(values), stdev(values), len(values), fmean(best), stdev(best), len(best),
        equal_var=False, alternative="less",
    )  # fmt: skip
    return float(test.pvalue)
