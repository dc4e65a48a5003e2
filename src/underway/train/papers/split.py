"""Part the examples into those for training and those for validation."""

import random
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from underway.models.papers.text import Text
from underway.train.papers.data import Unit, examples_of

_FEWEST_TO_SPLIT = 10
_SPLITS_TRIED = 200


class Split(NamedTuple):
    training: Sequence[Unit]
    validation: Sequence[Unit]  # the training units themselves, if none can be spared


def split(task: str, files: Sequence[Sequence[Unit]], share: float, seed: int) -> Split:
    """Validation comes from the first file, so that adding another leaves scores comparable."""
    first, rest = list(files[0]), [unit for file in files[1:] for unit in file]
    if len(first) < _FEWEST_TO_SPLIT:
        first, rest = first + rest, []
    chance = random.Random(seed)
    if len(first) < _FEWEST_TO_SPLIT:
        drawn = Split(first, [])
    elif task == "coreference":
        drawn = min((_draw(first, share, chance) for _ in range(_SPLITS_TRIED)), key=_imbalance)
    elif task in ("document", "sentence"):
        no, yes = (
            _draw([unit for unit in first if unit.examples[0].target[0] == label], share, chance)
            for label in (0, 1)
        )
        drawn = Split([*no.training, *yes.training], [*no.validation, *yes.validation])
    else:
        drawn = _draw(first, share, chance)
    apart = kept_apart([*drawn.training, *rest], drawn.validation)
    return apart if all(map(examples_of, apart)) else Split(everything := first + rest, everything)


def kept_apart(training: Sequence[Unit], validation: Sequence[Unit]) -> Split:
    """Leave out of training any text that validation has too."""
    held = {example.text for example in examples_of(validation)}
    kept = (u._replace(examples=[e for e in u.examples if e.text not in held]) for u in training)
    return Split(list(kept), validation)


def cluster_ratios(units: Sequence[Unit]) -> tuple[float, float]:
    """The share of articles with a single cluster, and that of pairs that are positive."""
    pairs = [example.target[0] for example in examples_of(units)]
    single = sum(len(unit.clusters) == 1 for unit in units)
    return single / max(1, len(units)), sum(pairs) / max(1, len(pairs))


def _draw(units: Sequence[Unit], share: float, chance: random.Random) -> Split:
    """Copies of a row stay together. A share above 0 holds out at least one of two rows."""
    copies: dict[tuple[Text, ...], list[Unit]] = {}
    for unit in units:
        copies.setdefault(tuple(example.text for example in unit.examples), []).append(unit)
    shuffled = chance.sample(list(copies.values()), len(copies))
    held = max(round(share * len(copies)), share > 0 and len(copies) > 1)
    return Split(list(chain(*shuffled[held:])), list(chain(*shuffled[:held])))


def _imbalance(drawn: Split) -> float:
    return sum(abs(a - b) for a, b in zip(*map(cluster_ratios, drawn), strict=True))
