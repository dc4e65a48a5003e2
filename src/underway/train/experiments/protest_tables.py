"""The protest paper's tables of scores, and its side comparisons."""

from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple, get_args

import numpy as np

from underway.models.interface import Floats
from underway.models.papers.architectures import ARCHITECTURES, members
from underway.models.papers.configs import PRESETS, Balance, Ensemble, WordCnn
from underway.train.experiments import figures
from underway.train.experiments.experiment import Experiment, Table
from underway.train.experiments.lab import Lab, Outcome, Part, Setup
from underway.train.experiments.statistics import interval
from underway.train.papers.data import examples_of
from underway.train.papers.scoring import score_clusters
from underway.train.papers.votes import choose_vote

_PARTS: tuple[Part, ...] = ("validation", "test")
# On the CASE data, as (validation, test), from the authors' README. It gives no others.
_PRINTED = {
    "document lstm": (0.82, 0.77), "document cnn-lexstem": (0.82, 0.78),
    "document bert": (0.84, 0.80), "document albert": (0.84, 0.81),
    "document roberta": (0.86, 0.81),
    "sentence lstm": (0.82, 0.68), "sentence gru": (0.83, 0.64),
    "sentence cnn-lexstem": (0.88, 0.71), "sentence roberta": (0.88, 0.82),
    "sentence roberta-rnn": (0.89, 0.83), "sentence roberta-lexstem": (0.88, 0.84),
    "coreference bert, RAW": (0.7770, 0.7483), "coreference ensemble, RAW": (0.7901, 0.7427),
    "coreference bert, EXT": (0.8054, 0.7845), "coreference ensemble, EXT": (0.8003, 0.7866),
    "spans bert": (0.70, 0.69), "spans roberta": (0.72, 0.74),
    "spans bert-bilstm-crf": (0.76, 0.75), "spans roberta-bilstm-crf": (0.76, 0.76),
}  # fmt: skip


class _Row(NamedTuple):
    name: str
    setup: Setup


class _Metric(NamedTuple):
    name: str
    of: Callable[[Outcome, Part], float]
    is_printed: bool = True


_MACRO_F1 = _Metric("macro F1", lambda outcome, part: outcome.scores(part)["score"])
_CONLL = _Metric(
    "CoNLL",
    lambda o, part: score_clusters(o.units[part], o.answers[part], o.config.threshold)["score"],
)


def _networks(lab: Lab, setup: Setup) -> list[Setup]:
    config = lab.config(setup)
    if not isinstance(config, Ensemble):
        return [setup]
    names = PRESETS.get(getattr(config, "preset", "")) or members(setup.task, config)
    return [Setup(setup.task, name, extended=setup.extended) for name in names]


def _outcomes(lab: Lab, setup: Setup, seeds: int) -> tuple[list[Outcome], str | None]:
    """One for each seed, and for an ensemble the first seed's vote."""
    config = lab.config(setup)
    if not isinstance(config, Ensemble):
        return lab.outcomes(setup, seeds), None
    each = {network.arch: lab.outcomes(network, seeds) for network in _networks(lab, setup)}
    outcomes, votes = [], []
    for seed, first in enumerate(next(iter(each.values()))):
        answers: dict[Part, dict[str, Floats]] = {
            part: {name: np.concatenate(runs[seed].answers[part]) for name, runs in each.items()}
            for part in first.answers
        }
        labels = [example.target[0] for example in examples_of(first.units["validation"])]
        votes.append(vote := choose_vote(config, answers["validation"], labels))
        voted = {part: list(vote.combine(found)[:, None]) for part, found in answers.items()}
        outcomes.append(Outcome(config, first.units, voted))
    return outcomes, " + ".join(f"{weight:.2f} {name}" for name, weight in votes[0].weights.items())


def _table(rows: Callable[[Lab], list[_Row]], metric: _Metric, lab: Lab, seeds: int) -> Table:
    cells = []
    for name, setup in rows(lab):
        outcomes, vote = _outcomes(lab, setup, seeds)
        epochs = round(fmean(outcome.epochs for outcome in outcomes))
        made: dict[str, Any] = {"task": setup.task, "model": name, "epochs": epochs or None}
        for part in _PARTS:
            values = [metric.of(outcome, part) for outcome in outcomes if part in outcome.units]
            made |= {part: fmean(values) if values else None, f"{part}_ci": interval(values)}
        printed = _PRINTED.get(f"{setup.task} {name}") if metric.is_printed else None
        made |= {f"printed_case_{p}": printed and printed[at] for at, p in enumerate(_PARTS)}
        cells.append(made | {"vote": vote})
    several = len({made["task"] for made in cells}) > 1
    labels = [f"{made['task']}: " * several + str(made["model"]) for made in cells]
    notes = [f"Scores are {metric.name}. Validation chose each epoch and vote, so it flatters."]
    if any(made["printed_case_test"] for made in cells):
        notes.append("The printed_case columns are the paper's scores on the CASE 2021 data.")
    return Table(cells, figures.dots(cells, labels, _PARTS, metric.name), notes)


def _experiment(
    title: str, rows: Callable[[Lab], list[_Row]], metric: _Metric = _MACRO_F1
) -> Experiment:
    def setups(lab: Lab) -> list[Setup]:
        every = [network for row in rows(lab) for network in _networks(lab, row.setup)]
        return [setup for number, setup in enumerate(every) if setup not in every[:number]]

    return Experiment(title, setups, partial(_table, rows, metric))


def _named(task: str, names: str) -> list[_Row]:
    return [_Row(name, Setup(task, name)) for name in names.split()]


def _lexstem(_: Lab) -> list[_Row]:
    sentences = _named("sentence", "cnn cnn-lexlex cnn-stemstem cnn-lexstem")
    return _named("document", "cnn cnn-lexstem") + sentences


def _ensembles(_: Lab) -> list[_Row]:
    presets = (*PRESETS, "search")
    gated = [_Row(p, Setup("sentence", "gated-ensemble", {"preset": p})) for p in presets]
    return _named("sentence", "lstm gru cnn-lexstem roberta") + gated


def _coreference(lab: Lab) -> list[_Row]:
    sets = ("RAW", "EXT") if lab.data("coreference").extra else ("RAW",)
    return [
        _Row(f"{arch}, {data}", Setup("coreference", arch, extended=data == "EXT"))
        for data, arch in product(sets, ARCHITECTURES["coreference"])
    ]


def _vectors(lab: Lab) -> list[_Row]:
    sources = dict.fromkeys(
        [WordCnn.vectors, lab.config(Setup("sentence", "cnn")).sources["vectors"]]
    )
    return [
        _Row(
            f"{arch}, {source.rpartition('/')[2]}, {'tuned' if tuned else 'frozen'}",
            Setup("sentence", arch, {"vectors": source, "tune_vectors": tuned}),
        )
        for arch, source, tuned in product(("cnn", "lstm"), sources, (False, True))
    ]


def _balancing(_: Lab) -> list[_Row]:
    return [
        _Row(f"{arch}, {balance}", Setup("sentence", arch, {"balance": balance}))
        for arch, balance in product(("cnn", "lstm"), get_args(Balance))
    ]


_PAIRS = _MACRO_F1._replace(name="macro F1 on pairs of sentences", is_printed=False)
_TAGGERS = " ".join(ARCHITECTURES["spans"])
EXPERIMENTS = {
    "table1": _experiment(
        "Documents", lambda _: _named("document", "cnn lstm bert albert roberta")
    ),
    "table2": _experiment(
        "Sentences", lambda _: _named("sentence", "cnn lstm gru bert albert roberta")
    ),
    "table3": _experiment("Channels of words and stems", _lexstem),
    "table4": _experiment("Gated ensembles", _ensembles),
    "table6": _experiment("Pair classifiers", _coreference, _PAIRS),
    "table7": _experiment("Clusters of event sentences", _coreference, _CONLL),
    "table8": _experiment(
        "Spans", lambda _: _named("spans", _TAGGERS), _MACRO_F1._replace(name="exact-span F1")
    ),
    "vectors": _experiment("Word vectors, frozen or tuned", _vectors),
    "balancing": _experiment("Class balancing", _balancing),
}
