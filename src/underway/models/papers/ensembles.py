"""Several classifiers' weighted vote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from underway.models.interface import Floats
from underway.models.papers.network import Scorer
from underway.models.papers.text import Text


@dataclass(frozen=True)
class Vote:
    """The first member answers alone where it is below `low` or above `high`."""

    weights: Mapping[str, float]
    low: float = 0.0
    high: float = 1.0

    def is_unsure(self, first: Floats) -> np.ndarray:
        return (self.low <= first) & (first <= self.high)

    def combine(self, answers: Mapping[str, Floats]) -> Floats:
        first = answers[next(iter(self.weights))]
        voted = sum(weight * answers[name] for name, weight in self.weights.items())
        return np.where(self.is_unsure(first), voted, first).astype(np.float32)


@dataclass(frozen=True)
class Voters:
    vote: Vote
    members: Mapping[str, Scorer]

    def predict(self, texts: Sequence[Text]) -> list[Floats]:
        gate, *others = self.vote.weights
        answers = {gate: np.concatenate(self.members[gate].predict(texts))}
        unsure = np.flatnonzero(self.vote.is_unsure(answers[gate]))
        for name in others:
            answers[name] = np.zeros(len(texts), np.float32)
            if len(unsure):
                asked = [texts[index] for index in unsure.tolist()]
                answers[name][unsure] = np.concatenate(self.members[name].predict(asked))
        return list(self.vote.combine(answers)[:, None])
