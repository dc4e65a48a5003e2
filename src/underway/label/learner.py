"""One task's model, retrained as labels come, and its score on the test share."""

import json
from collections.abc import Sequence
from itertools import islice

from underway.label.answers import gold_row
from underway.label.items import unit_of
from underway.label.labels import Tally
from underway.label.store import Store
from underway.label.texts import get_item
from underway.models.interface import Model
from underway.models.multitask import MultitaskModel
from underway.tasks.evaluate import score_rows
from underway.tasks.files import Row
from underway.tasks.predict import answer
from underway.train.tuning.tune import NothingToLearn, tune

RETRAIN_EVERY = 50


class Learner:
    """Models are not stored, but made again from the labels. Only one thread may change it."""

    def __init__(self, store: Store, task: str, base: MultitaskModel) -> None:
        self._store, self._task, self._base = store, task, base
        self.model: Model = base
        self.trained_on = self._tried_on = 0
        self.curve: dict[int, float] = {}
        self._models: dict[int, Model] = {0: base}  # by their number of labels
        self._answers: dict[tuple[int, int, str], Row] = {}
        self._scored: object = None

    @property
    def has_failed(self) -> bool:
        return self.trained_on != self._tried_on

    def until_training(self, tally: Tally) -> int:
        return max(0, self._tried_on + RETRAIN_EVERY - len(tally.share(test=False)))

    def retrain(self, tally: Tally) -> bool:
        """Each step says whether it had anything to do."""
        if self.until_training(tally):
            return False
        rows = [self._row(*label) for label in tally.share(test=False).items()]
        try:
            self.model, self.trained_on = self._train(rows), len(rows)
        finally:  # a failure to tune is not repeated until there are more labels
            self._tried_on = len(rows)
        return True

    def rescore(self, tally: Tally) -> bool:
        """Every model on today's test labels, so that the points can be compared."""
        labels = tally.share(test=True)
        if self._scored == (now := (labels, len(self._models))):
            return False
        rows = {label: self._row(*label) for label in labels.items()}
        self._scored = now
        for label, row in rows.items():
            for size, model in self._models.items():
                if (size, *label) not in self._answers:
                    self._answers[size, *label] = answer(self._task, model, row)
        gold = list(rows.values())
        self.curve = {
            size: score_rows(self._task, gold, [self._answers[size, *at] for at in rows])["score"]
            for size in (sorted(self._models) if rows else ())
        }
        return True

    def fill_curve(self, tally: Tally) -> bool:
        """After a restart or an import, add the models of the first 50, 100, 200... labels."""
        labels, size = tally.share(test=False), RETRAIN_EVERY
        while self.curve and size + RETRAIN_EVERY <= min(self.trained_on, len(labels)):
            if not any(size <= known < 1.25 * size for known in self._models):
                self._train([self._row(*label) for label in islice(labels.items(), size)])
                return True
            size *= 2
        return False

    def _train(self, rows: Sequence[Row]) -> Model:
        size = len(rows)
        try:
            self._models[size] = tune(self._task, self._base, rows).model
        except NothingToLearn:
            self._models[size] = self._base
        return self._models[size]

    def _row(self, key: int, stored: str) -> Row:
        item = get_item(self._store, unit_of(self._task), key)
        return gold_row(self._task, item, json.loads(stored))
