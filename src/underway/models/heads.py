"""The document and pair heads: logistic regressions on features of sentence readings."""

from collections.abc import Sequence

import numpy as np

from underway.models.interface import TAGS, Floats, Reading

_TOP_SENTENCES = 3
_FLOOR = 1e-3
_COMPARED_ROLES = ("trigger", "place", "etime", "fname", "participant", "organizer")


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def apply_head(weights: Floats, features: Floats) -> Floats:
    """`weights` ends with the bias. einsum avoids BLAS, whose sums vary with its threads."""
    return sigmoid(np.einsum("...f,f->...", features, weights[:-1]) + weights[-1])


def document_features(readings: Sequence[Reading]) -> Floats:
    """The likeliest sentence's log-odds and the next ones' scores: length can't dilute an event."""
    scores = sorted((reading.protest for reading in readings), reverse=True)
    top = np.clip([*scores, *[0.0] * _TOP_SENTENCES][:_TOP_SENTENCES], _FLOOR, 1 - _FLOOR)
    return np.array([np.log(top[0] / (1 - top[0])), *top[1:]], np.float32)


def pair_matrix(weights: Floats, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
    """The pair head's probabilities, as a symmetric matrix."""
    scores = np.zeros((len(readings), len(readings)), np.float32)
    if len(readings) > 1:
        pairs = apply_head(weights, pair_features(readings, positions))
        scores[np.triu_indices(len(readings), 1)] = pairs
    return scores + scores.T


def pair_features(readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
    """One row per pair of sentences, in the order of `np.triu_indices(len(readings), 1)`."""
    first, second = np.triu_indices(len(readings), 1)
    vectors = np.stack([reading.vector for reading in readings])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    categories = np.stack([reading.categories for reading in readings])
    places = np.asarray(positions)
    arguments = [_argument_words(reading) for reading in readings]
    scalars = np.column_stack(
        [
            (vectors[first] * vectors[second]).sum(axis=1),
            (categories[first] * categories[second]).sum(axis=1),
            np.log1p(np.abs(places[second] - places[first])),
            second - first == 1,
            first == 0,
            second == 1,
        ]
    )
    overlaps = [_overlap(arguments[i], arguments[j]) for i, j in zip(first, second, strict=True)]
    blocks = [scalars, np.array(overlaps), vectors[first], vectors[second]]
    return np.hstack(blocks).astype(np.float32)


def _argument_words(reading: Reading) -> list[set[str]]:
    """For each compared role, the stems of its words. Short words are mostly prepositions."""
    stems: dict[str, set[str]] = {role: set() for role in _COMPARED_ROLES}
    for (start, end), tag in zip(reading.words, reading.tag_logits.argmax(axis=1), strict=True):
        role = TAGS[tag][2:]
        if role in stems and end - start > 3:
            stems[role].add(reading.text[start:end].lower()[:5])
    return list(stems.values())


def _overlap(earlier: list[set[str]], later: list[set[str]]) -> list[bool]:
    """Per role: do the sentences agree, do they conflict, and does only the later one have it?"""
    return [
        fact
        for a, b in zip(earlier, later, strict=True)
        for fact in (bool(a & b), bool(a and b and not a & b), bool(b and not a))
    ]
