"""What the tests found."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True, kw_only=True, eq=False)
class Graph:
    """docs/causes.md describes the tables."""

    edges: pl.DataFrame  # cause, effect, lag, sign (1 or -1), p, q, strength (0 to 1)
    variables: pl.DataFrame  # variable, tested, treatment (what was done to it, or why not tested)
    series: pl.DataFrame  # as given: date, perhaps articles, then a column for each variable
    settings: Mapping[str, float | int | str]  # max_lag, fdr, period (day, week, month, ...)
    notes: tuple[str, ...]  # whole sentences on what was allowed for
