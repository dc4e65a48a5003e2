"""How far each two labellers agree, on the items that both answered."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from underway.label.labels import Tally
from underway.tasks import metrics


def agreement(task: str, tally: Tally) -> Iterator[dict[str, Any]]:
    """Of their own answers: a consensus does not raise it."""
    for names in combinations(sorted(tally.by_name), 2):
        one, other = (tally.by_name[name] for name in names)
        both = [(json.loads(a), json.loads(b)) for i, a in one.items() if a and (b := other.get(i))]
        if both:
            measure, value = _measure(task, both)
            same = sum(a == b for a, b in both) / len(both)
            yield {
                "names": names,
                "items": len(both),
                "same": same,
                "measure": measure,
                "value": value,
            }


def _measure(task: str, both: Sequence[tuple[Any, Any]]) -> tuple[str, float | None]:
    sides = list(zip(*both, strict=True))
    if task in ("document", "sentence"):
        same = sum(a == b for a, b in both) / len(both)
        first, second = (sum(side) / len(side) for side in sides)
        chance = first * second + (1 - first) * (1 - second)
        return "kappa", (same - chance) / (1 - chance) if chance < 1 else None
    if not any(map(any, sides)):
        return "CoNLL" if task == "coreference" else "F1", None
    if task == "coreference":
        return "CoNLL", metrics.conll(*sides)["score"]
    marks = [{(at, *span) for at, spans in enumerate(side) for span in spans} for side in sides]
    return "F1", 2 * len(marks[0] & marks[1]) / sum(map(len, marks))
