"""The experiments' pictures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Rows = Sequence[Mapping[str, Any]]
_COLOURS = ("#1f6fb2", "#d9822b", "#3a9268")


def dots(rows: Rows, labels: Sequence[str], columns: Sequence[str], scale: str) -> Figure:
    """A line for each row. A column's `_ci` gives its interval, and a printed one is hollow."""
    figure, axes = _canvas(1.6 + 0.42 * len(rows))
    shown = [column for column in columns if any(row.get(column) is not None for row in rows)]
    ours = [column for column in shown if not column.startswith("printed")]
    for column in shown:
        values, errors = (
            np.array([row.get(name) for row in rows], float) for name in (column, f"{column}_ci")
        )
        style: dict[str, Any] = {"marker": "D", "color": "#555", "markerfacecolor": "none"}
        heights = np.arange(len(rows), dtype=float)
        if column in ours:
            style = {"marker": "o", "color": _COLOURS[ours.index(column)]}
            heights += 0.2 * (ours.index(column) - (len(ours) - 1) / 2)
        axes.errorbar(values, heights, xerr=np.nan_to_num(errors), ls="", label=column, **style)
    axes.set_yticks(range(len(rows)), labels)
    axes.set(xlabel=scale, ylim=(len(rows) - 0.4, -0.6))
    axes.grid(color="#eee")
    figure.legend(loc="outside lower center", ncols=len(shown), frameon=False)
    return figure


def lines(rows: Rows, across: str, columns: Sequence[str]) -> Figure:
    figure, axes = _canvas(4.5)
    for column, colour in zip(columns, _COLOURS, strict=False):
        values = np.array([row[column] for row in rows], float)
        axes.plot([row[across] for row in rows], values, "o-", color=colour, label=column)
    axes.set_xlabel(across)
    axes.tick_params("x", labelrotation=30)
    axes.grid(color="#eee")
    axes.legend(frameon=False)
    return figure


def confusion(counts: np.ndarray, names: Sequence[str]) -> Figure:
    """Shaded by the share of each gold row."""
    figure, axes = _canvas(6.5)
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (gold, found), count in np.ndenumerate(counts):
        colour = "white" if shares[gold, found] > 0.5 else "black"
        axes.text(found, gold, f"{count:,}", ha="center", va="center", color=colour)
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right")
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="predicted", ylabel="gold")
    return figure


def _canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, height), dpi=130, layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
