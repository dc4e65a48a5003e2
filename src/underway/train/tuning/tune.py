"""Tune one head of a multitask model on gold rows. The encoder stays as it is."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from underway.errors import InputError
from underway.findings import ROLES
from underway.models.multitask import MultitaskModel
from underway.models.tuned import HeadInput, TunedModel
from underway.progress import Progress, no_progress
from underway.tasks.evaluate import score_rows
from underway.tasks.files import Row
from underway.tasks.metrics import Scores
from underway.tasks.predict import answer
from underway.train.tuning.anchors import anchor_features
from underway.train.tuning.decisions import check_size, decisions
from underway.train.tuning.regression import regress

_FOLDS = 5
_FEWEST_TO_FOLD = 10  # different texts
_ENOUGH_HELD_OUT = 5000  # decisions, after which further folds add only time


class NothingToLearn(InputError):
    """No row gives the head anything to decide."""


class Tuning(NamedTuple):
    model: TunedModel
    penalty: float
    examples: int
    held_out: list[tuple[Row, TunedModel]]  # each with a model that has not seen it

    def scores(self) -> tuple[Scores, Scores]:
        """The base's and the tuned model's, on the held-out rows."""
        task, base, roles = self.model.task, self.model.base, self.model.roles
        rows = [row for row, _ in self.held_out]
        before = [answer(task, base, row) for row in rows]
        if task == "spans":
            before = [{"spans": [s for s in row["spans"] if s[0] in roles]} for row in before]
        after = [answer(task, model, row) for row, model in self.held_out]
        return score_rows(task, rows, before), score_rows(task, rows, after)


def tune(
    task: str,
    base: MultitaskModel,
    rows: Sequence[Row],
    *,
    validation: Sequence[Row] = (),
    roles: Sequence[str] = ROLES,
    threshold: float | None = None,
    anchored: bool = True,
    seed: int = 1,
    progress: Progress = no_progress,
) -> Tuning:
    """With no `validation`, the penalty is chosen by cross-validation, and every row trains."""
    kept_apart = {_text(task, row) for row in validation}
    rows = [*(row for row in rows if _text(task, row) not in kept_apart), *validation]
    check_size(task, rows)
    usable, inputs, labels = [], [], []
    for done, row in enumerate(rows):
        progress("Reading the labelled text", done, len(rows))
        if found := decisions(task, base, row, roles):
            usable.append(row)
            inputs.append(found[0])
            labels.append(found[1])
    texts = [_text(task, row) for row in usable]
    trains = np.array([text not in kept_apart for text in texts], bool)
    if not trains.any():
        lacking = "has two sentences" if task == "coreference" else "has words"
        outside = " outside the validation file" if validation else ""
        raise NothingToLearn(f"there is nothing to learn from, as no row{outside} {lacking}.")
    sizes = np.array(list(map(len, labels)))
    folds = _folds(texts, sizes, seed) if trains.all() else ~trains[None]
    progress("Tuning", 0, None)
    given = HeadInput(*map(np.concatenate, zip(*inputs, strict=True)))
    del inputs
    anchors = anchor_features(task, base) if anchored else None
    fit = regress(
        given, np.concatenate(labels), trains.repeat(sizes), folds.repeat(sizes, axis=1), anchors
    )
    model = TunedModel(
        base=base,
        task=task,
        weights=fit.weights,
        thresholds={} if task == "spans" else {task: threshold or base.thresholds[task]},
        roles=roles if task == "spans" else (),
    )
    trials = [replace(model, weights=weights) for weights in fit.trials]
    held_out = [(usable[row], trials[fold]) for fold, row in np.argwhere(folds).tolist()]
    return Tuning(model, fit.penalty, int(trains.sum()), held_out)


def _folds(texts: Sequence[str], sizes: np.ndarray, seed: int) -> np.ndarray:
    """(folds, rows): which rows each fold holds out. Copies of a text stay together."""
    distinct = sorted(set(texts))
    random.Random(seed).shuffle(distinct)
    fold_of = {text: number % _FOLDS for number, text in enumerate(distinct)}
    count = min(_FOLDS, -(-_FOLDS * _ENOUGH_HELD_OUT // sizes.sum()))
    numbers = np.arange(count if len(distinct) >= _FEWEST_TO_FOLD else 0)
    return np.asarray(numbers[:, None] == [fold_of[text] for text in texts])


def _text(task: str, row: Row) -> str:
    return str(row[{"document": "text", "coreference": "sentences"}.get(task, "sentence")])
