"""From word scores to protest spans and ongoing triggers."""

from collections.abc import Iterator, Sequence

import numpy as np

from underway.findings import Span
from underway.models.interface import TAGS, Floats, Reading

_INSIDE = np.array([tag.startswith("I-") for tag in TAGS])
# (previous, next): an I tag may follow only the B or I of its own role.
_TRANSITIONS = np.array(
    [[-np.inf if b[0] == "I" and a[2:] != b[2:] else 0.0 for b in TAGS] for a in TAGS]
)


def decode_spans(reading: Reading, offset: int = 0) -> tuple[Span, ...]:
    """The sentence's spans, with `offset` added to their positions."""
    spans = []
    for role, first, last in chunks(best_tags(reading.tag_logits)):
        start, end = reading.words[first][0], reading.words[last][1]
        spans.append(Span(role, offset + start, offset + end, reading.text[start:end]))
    return tuple(spans)


def best_tags(logits: Floats) -> list[str]:
    """The likeliest valid BIO sequence for (words, TAGS) logits, by Viterbi."""
    if len(logits) == 0:
        return []
    scores = np.where(_INSIDE, -np.inf, logits[0])
    steps = []
    for word in logits[1:]:
        candidates = scores[:, None] + _TRANSITIONS
        steps.append(candidates.argmax(axis=0))
        scores = candidates.max(axis=0) + word
    path = [scores.argmax()]
    for step in reversed(steps):
        path.append(step[path[-1]])
    return [TAGS[tag] for tag in reversed(path)]


def chunks(tags: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Yield (role, first word, last word). As in conlleval, a stray I tag opens a span."""
    role, first = "", 0
    for index, tag in enumerate([*tags, "O"]):
        if tag != f"I-{role}":
            if role:
                yield role, first, index - 1
            role, first = tag[2:], index


def ongoing_words(reading: Reading, threshold: float) -> Iterator[tuple[int, int, float]]:
    """Yield (start, end, score) for each ongoing trigger in the sentence."""
    for word in np.flatnonzero(reading.ongoing >= threshold).tolist():
        start, end = reading.words[word]
        if reading.text[start].isalnum():
            yield start, end, float(reading.ongoing[word])
