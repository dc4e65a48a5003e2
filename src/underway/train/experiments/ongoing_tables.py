"""Tables 4 to 9 of the ongoing-event paper."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple, get_args

from underway.models.papers.configs import RnnFeature
from underway.train.experiments import figures
from underway.train.experiments.experiment import Experiment, Table
from underway.train.experiments.lab import Lab, Part, Setup
from underway.train.experiments.statistics import interval, p_below

_FIGURES = {
    "sens": "paper_sensitivity",
    "spec": "paper_specificity",
    "paper_f1": "paper_f1",
    "f1": "f1",
}
_AVERAGED = {"bilstm": "averaged by sentence", "window-cnn": "averaged over 50 tokens at a time"}


class _Row(NamedTuple):
    name: str
    setup: Setup
    printed: float  # the paper's F1 on the table's last part


def _without(dropped: str, printed: float) -> _Row:
    features = tuple(f for f in get_args(RnnFeature) if f not in dropped.split())
    name = f"all but {dropped}" if dropped else "all"
    return _Row(name, Setup("ongoing", "bilstm", {"features": features}), printed)


def _layers(sizes: tuple[int, ...], printed: float) -> _Row:
    settings = {"features": get_args(RnnFeature), "layers": sizes}
    return _Row(" ".join(map(str, sizes)), Setup("ongoing", "bilstm", settings), printed)


def _window(size: int, features: str, printed: float) -> _Row:
    setup = Setup("ongoing", "window-cnn", {"window": size, "features": features})
    return _Row(f"window {size}, {features}", setup, printed)


def _kernel(name: str, printed: float) -> _Row:
    return _Row(name, Setup("ongoing", "svm", {"kernel": name}), printed)


def _table(rows: Sequence[_Row], first: int, parts: Sequence[Part], lab: Lab, seeds: int) -> Table:
    cells: list[dict[str, Any]] = []
    judged, last = [], parts[-1]
    for number, row in enumerate(rows, first):
        outcomes = lab.outcomes(row.setup, seeds)
        epochs = round(fmean(outcome.epochs for outcome in outcomes))
        cells.append({"model": number, "variant": row.name, "epochs": epochs or None})
        for part in parts:
            scores = [outcome.scores(part) for outcome in outcomes]
            for column, name in _FIGURES.items():
                values = [seed[name] for seed in scores]
                cells[-1][f"{part}_{column}"] = fmean(values)
                if part == last and column.endswith("f1"):
                    cells[-1][f"{part}_{column}_ci"] = interval(values)
        judged.append([seed["paper_f1"] for seed in scores])
    best = max(judged, key=fmean)
    for row, made, values in zip(rows, cells, judged, strict=True):
        made |= {"p": p_below(values, best), "printed_paper_f1": row.printed}
    averaged = _AVERAGED.get(rows[0].setup.arch, "over all tokens pooled")
    notes = [
        f"sens, spec and their harmonic mean, paper_f1, are {averaged}, as in the paper. "
        "f1 is the usual pooled F1.",
        f"printed_paper_f1 is the paper's figure on {last}.",
    ]
    if seeds > 1:
        notes.append(
            "_ci is half the 95% interval. p is Welch's one-tailed t-test of paper_f1 on "
            f"{last} against the best row's."
        )
    labels = [f"{made['model']}: {made['variant']}" for made in cells]
    columns = [f"{last}_paper_f1", f"{last}_f1", "printed_paper_f1"]
    return Table(cells, figures.dots(cells, labels, columns, "score"), notes)


def _experiment(
    title: str, first: int, parts: Sequence[Part], seeds: int, rows: Sequence[_Row]
) -> Experiment:
    table = partial(_table, rows, first, parts)
    return Experiment(title, lambda _: [row.setup for row in rows], table, seeds, seeds > 1)


EXPERIMENTS = {
    "table4": _experiment(
        "The BiLSTM with features removed", 1, ("validation", "test"), 10,
        [
            _without("", 0.676), _without("B", 0.559), _without("T P D", 0.666),
            _without("T P D W", 0.690), _without("T P D Sp", 0.683), _without("T P D E", 0.675),
            _without("T P D Sp W E", 0.704),
        ],
    ),
    "table5": _experiment(
        "The window CNN", 8, ("validation", "test"), 10,
        [
            _window(1, "W E", 0.575), _window(1, "W", 0.569),
            _window(11, "W E Po", 0.394), _window(11, "W Po", 0.406),
        ],
    ),
    "table6": _experiment(
        "The SVM", 12, ("training", "test"), 1,
        [
            _kernel("linear", 0.375), _kernel("polynomial", 0.548),
            _kernel("rbf", 0.512), _kernel("sigmoid", 0.564),
        ],
    ),
    "table7": _experiment(
        "The window CNN's windows", 1, ("training", "validation"), 5,
        [
            _window(1, "W E", 0.594), _window(3, "W E Po", 0.562), _window(5, "W E Po", 0.558),
            _window(11, "W E Po", 0.590), _window(21, "W E Po", 0.002),
            _window(31, "W E Po", 0.001),
        ],
    ),
    "table8": _experiment(
        "The BiLSTM's layers", 1, ("training", "validation"), 5,
        [
            _layers((100, 15, 5), 0.692), _layers((15, 5), 0.682), _layers((5, 2), 0.668),
            _layers((200,), 0.660), _layers((50,), 0.704), _layers((15,), 0.729),
            _layers((7,), 0.698), _layers((1,), 0.708),
        ],
    ),
    "table9": _experiment(
        "Each feature's share in the BiLSTM", 1, ("training", "validation"), 5,
        [
            _without("", 0.729), _without("B", 0.578), _without("S", 0.626),
            _without("B S", 0.637), _without("T P", 0.698), _without("D", 0.733),
            _without("E", 0.721), _without("W", 0.727), _without("Sp", 0.735),
        ],
    ),
}  # fmt: skip
