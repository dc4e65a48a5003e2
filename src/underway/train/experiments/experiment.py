"""What an experiment is, and what it gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from underway.train.experiments.lab import Lab, Setup

Row = Mapping[str, object]


class Table(NamedTuple):
    rows: Sequence[Row]
    figure: Figure
    notes: Sequence[str] = ()


class Experiment(NamedTuple):
    title: str
    setups: Callable[[Lab], Sequence[Setup]]
    table: Callable[[Lab, int], Table]  # given the number of seeds, once the setups are trained
    seeds: int = 1  # the paper's
    is_seeded: bool = True
