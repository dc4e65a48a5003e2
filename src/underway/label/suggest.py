"""What a model would answer, and how unsure it is."""

from typing import Any, NamedTuple

import numpy as np

from underway.detect.clusters import MAX_BLOCK, cluster_sentences
from underway.detect.spans import decode_spans, ongoing_words
from underway.label.items import Item
from underway.models.heads import log_odds
from underway.models.interface import Floats, Model, context_threshold

_MAY_BE_AN_EVENT = 0.2
_LONGEST_READ = 100_000  # characters, as the labeller may be waiting


class Suggestion(NamedTuple):
    answer: Any
    doubt: float  # higher where a label would teach more
    probability: float | None = None


def suggest(task: str, model: Model, base: Model, item: Item) -> Suggestion:
    if len(item.text) > _LONGEST_READ:
        return Suggestion(None, -np.inf)
    if task == "coreference":
        return _events(model, base, item)
    if task == "document":
        score = model.score_document(list(map(model.read, item.sentences)))
        return _yes_or_no(score, model.thresholds[task])
    reading = model.read(item.text)
    if task == "sentence":
        return _yes_or_no(reading.protest, model.thresholds[task])
    if task == "ongoing":
        words = ongoing_words(reading, model.thresholds[task])
        return Suggestion([[start, end] for start, end, _ in words], _doubt(reading.ongoing))
    # The tagger has seen only events, and finds one anywhere.
    if reading.protest < _MAY_BE_AN_EVENT:
        return Suggestion([], 0)
    spans = [[span.start, span.end, span.role] for span in decode_spans(reading)]
    logits = reading.tag_logits
    likeliest = np.exp(logits.max(axis=1) - np.logaddexp.reduce(logits, axis=1))
    return Suggestion(spans, _doubt(likeliest))


def has_events(task: str, base: Model, item: Item) -> bool:
    """Whether there seem to be spans to mark, or two sentences to group."""
    if len(item.text) > _LONGEST_READ:
        return False
    if task == "spans":
        return base.read(item.text).protest >= _MAY_BE_AN_EVENT
    return sum(base.read(text).protest >= _MAY_BE_AN_EVENT for text in item.sentences) > 1


def _yes_or_no(score: float, threshold: float) -> Suggestion:
    own, border = log_odds(np.array([score, threshold], np.float32), 1e-6).tolist()
    return Suggestion(score >= threshold, -abs(own - border), round(score, 3))


def _events(model: Model, base: Model, item: Item) -> Suggestion:
    readings = list(map(base.read, item.sentences))
    scores = base.score_sentences(readings)
    found = [index for index, score in enumerate(scores) if score >= context_threshold(base)]
    chosen = [readings[index] for index in found]
    numbers = [item.story.sentences[index].number for index in found]
    clusters = cluster_sentences(model, chosen, numbers)
    pairs = model.score_pairs(chosen[:MAX_BLOCK], numbers[:MAX_BLOCK])
    events = [[found[member] for member in cluster] for cluster in clusters]
    return Suggestion(events, _doubt(pairs.ravel()))


def _doubt(chances: Floats) -> float:
    """Of the three least certain decisions, so that a long text has no great advantage."""
    return float(np.sort(np.minimum(chances, 1 - chances))[-3:].sum())
