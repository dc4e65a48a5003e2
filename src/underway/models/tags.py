"""Decode span tags so that no invalid BIO sequence can appear."""

import numpy as np

from underway.models.interface import TAGS, Floats

# An I tag may follow only the B or I of its own role.
BAD_STARTS = np.array([tag[0] == "I" for tag in TAGS])
BAD_STEPS = np.array([[b[0] == "I" and a[2:] != b[2:] for b in TAGS] for a in TAGS])
_BARRED = np.where(BAD_STEPS, -np.inf, 0.0)


def best_path(logits: Floats, transitions: Floats | float = 0.0) -> list[int]:
    """Viterbi, for (words, TAGS) logits and (previous, next) transition scores."""
    if len(logits) == 0:
        return []
    moves = _BARRED + transitions
    scores = np.where(BAD_STARTS, -np.inf, logits[0])
    steps = []
    for word in logits[1:]:
        candidates = scores[:, None] + moves
        steps.append(candidates.argmax(axis=0))
        scores = candidates.max(axis=0) + word
    path = [int(scores.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]
