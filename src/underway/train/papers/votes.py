"""Choose an ensemble's members and weights."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

import numpy as np

from underway.models.interface import Floats
from underway.models.papers.configs import PRESETS, Ensemble, GatedEnsemble
from underway.models.papers.ensembles import Vote
from underway.tasks import metrics

_STEPS = 20  # weights are multiples of 0.05, as the paper's are


def choose_vote(config: Ensemble, answers: Mapping[str, Floats], labels: Sequence[int]) -> Vote:
    """`answers` has each member's probabilities on validation, the gate's first."""
    if not isinstance(config, GatedEnsemble):
        return Vote(dict.fromkeys(answers, 1 / len(answers)))
    if config.preset in PRESETS:
        return Vote(PRESETS[config.preset], config.low, config.high)

    def macro_f1(vote: Vote) -> float:
        predicted = (vote.combine(answers) >= config.threshold).astype(np.int8).tolist()
        return float(metrics.classification(labels, predicted)["score"])

    votes = (Vote(weights, config.low, config.high) for weights in _grid(*answers))
    return max(votes, key=macro_f1)


def _grid(gate: str, *others: str) -> Iterator[dict[str, float]]:
    """Fewer members and a heavier gate come first, and so win a tie."""
    if not others:
        yield {gate: 1.0}
    for count in (1, 2):
        shares = [s for s in product(range(1, _STEPS), repeat=count) if sum(s) < _STEPS]
        for steps, names in product(sorted(shares, key=sum), combinations(others, count)):
            weights = {name: step / _STEPS for name, step in zip(names, steps, strict=True)}
            yield {gate: (_STEPS - sum(steps)) / _STEPS, **weights}
