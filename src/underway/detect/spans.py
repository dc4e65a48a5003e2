"""From word scores to protest spans and ongoing triggers."""

from collections.abc import Iterator, Sequence

from underway.findings import Span
from underway.models.interface import TAGS, Floats, Reading
from underway.models.tags import best_path


def decode_spans(reading: Reading, offset: int = 0) -> tuple[Span, ...]:
    """The sentence's spans, with `offset` added to their positions."""
    spans = []
    for role, first, last in chunks(best_tags(reading.tag_logits)):
        start, end = reading.words[first][0], reading.words[last][1]
        spans.append(Span(role, offset + start, offset + end, reading.text[start:end]))
    return tuple(spans)


def best_tags(logits: Floats) -> list[str]:
    """The likeliest valid BIO sequence for (words, TAGS) logits."""
    return [TAGS[tag] for tag in best_path(logits)]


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
    for word in (reading.ongoing >= threshold).nonzero()[0].tolist():
        start, end = reading.words[word]
        if reading.text[start].isalnum():
            yield start, end, reading.ongoing.item(word)
