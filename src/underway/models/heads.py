"""The document and context heads: logistic regressions on features of sentence readings."""

from collections.abc import Sequence

import numpy as np

from underway.models.interface import Floats, Reading

_TOP_SENTENCES = 3
_FLOOR = 1e-3
_LONG_ARTICLE = 20  # sentences, past which length can't dilute an event


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def log_odds(probabilities: Floats, floor: float = _FLOOR) -> Floats:
    clipped = np.clip(probabilities, floor, 1 - floor)
    return np.asarray(np.log(clipped / (1 - clipped)), np.float32)


def apply_head(weights: Floats, features: Floats) -> Floats:
    """`weights` ends with the bias. einsum avoids BLAS, whose sums vary with its threads.

    New features go last, so that a stored head, which has no weights for them, reads its own.
    """
    known = features[..., : len(weights) - 1]
    return sigmoid(np.einsum("...f,f->...", known, weights[:-1]) + weights[-1])


def document_features(readings: Sequence[Reading]) -> Floats:
    """The likeliest sentences' scores, and the length: a long article has more chances to err."""
    scores = sorted((reading.protest for reading in readings), reverse=True)
    top = np.array([*scores, *[0.0] * _TOP_SENTENCES][:_TOP_SENTENCES], np.float32)
    best, second, _ = log_odds(top)
    alone, length = len(scores) == 1, np.log(np.clip(len(scores), 1, _LONG_ARTICLE))
    return np.array([best, *top[1:], 0 if alone else second, alone, length], np.float32)


def context_features(readings: Sequence[Reading], document: float) -> Floats:
    """One row per sentence: its own score, and what the rest of the article says for it."""
    scores = np.array([reading.protest for reading in readings], np.float32)
    around = np.pad(scores, 1)
    runner_up, best = np.sort(around)[-2:]
    columns = [
        log_odds(scores),
        np.full(len(scores), document),
        np.where(scores == best, runner_up, best),
        around[:-2],
        around[2:],
        np.full(len(scores), len(scores) == 1),
    ]
    return np.column_stack(columns).astype(np.float32)
