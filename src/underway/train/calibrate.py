"""Fit the small heads and choose the thresholds, on readings of the int8 encoder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from underway.detect.clusters import cluster_by_average
from underway.detect.spans import ongoing_words
from underway.models.heads import apply_head, context_features, document_features
from underway.models.interface import Floats, Model, Reading
from underway.models.pairs import pair_features, pair_matrix
from underway.tasks import metrics
from underway.train.labels import LabelledSentence, Record, training_records

_GRID = np.arange(0.05, 0.96, 0.025).round(3)
_SMOOTHING = 7

Read = Callable[[str], Reading]


class EventSentences(NamedTuple):
    """An article's event sentences, and their gold clusters as indices into them."""

    readings: list[Reading]
    positions: list[int]
    clusters: list[list[int]]


def event_sentences(read: Read, records: Sequence[Record]) -> Iterator[EventSentences]:
    """For each whole article with at least two, as in the CASE task."""
    for record in records:
        events = [(at, s) for at, s in enumerate(record.sentences) if s.cluster is not None]
        clusters: dict[int | None, list[int]] = {}
        for index, (_, sentence) in enumerate(events):
            clusters.setdefault(sentence.cluster, []).append(index)
        if len(events) > 1:
            readings = [read(sentence.text) for _, sentence in events]
            yield EventSentences(readings, [at for at, _ in events], list(clusters.values()))


def score_ongoing(
    read: Read, labelled: Sequence[LabelledSentence], threshold: float
) -> metrics.Scores:
    texts = [sentence.text for sentence in labelled]
    found = [[word[:2] for word in ongoing_words(read(text), threshold)] for text in texts]
    return metrics.ongoing_f1(texts, [sentence.triggers or () for sentence in labelled], found)


def calibrate(model: Model, records: Sequence[Record]) -> dict[str, Any]:
    """The `heads` and `thresholds` of a manifest. The test split takes no part."""
    read = cache(model.read)
    validation = [record for record in records if record.split == "validation"]
    pair_head = _pair_head(list(event_sentences(read, training_records(records))))
    # These two are fitted on validation: the encoder is too sure of the sentences it trained on.
    articles = [r for r in validation if r.document is not None or _is_news_brief(r)]
    readings = [[read(sentence.text) for sentence in article.sentences] for article in articles]
    reports = [int(_reports_protest(article)) for article in articles]
    events = [int(bool(sentence.event)) for article in articles for sentence in article.sentences]
    by_article = np.stack([document_features(article) for article in readings])
    document_head = _logistic(by_article, reports)
    documents = apply_head(document_head, by_article)
    by_sentence = np.concatenate(list(map(context_features, readings, documents)))
    context_head = _logistic(by_sentence, events)
    alone = np.array([reading.protest for article in readings for reading in article], np.float32)
    heads = {"document": document_head, "context": context_head, "coreference": pair_head}
    return {
        "thresholds": {
            "document": _class_threshold(reports, documents),
            "sentence": _class_threshold(events, alone),
            "context": _class_threshold(events, apply_head(context_head, by_sentence)),
            "coreference": _pair_threshold(pair_head, list(event_sentences(read, validation))),
            "ongoing": _ongoing_threshold(read, validation),
        },
        "heads": {name: [round(float(w), 5) for w in head] for name, head in heads.items()},
    }


def _is_news_brief(record: Record) -> bool:
    """A Current events item is a whole article, if a very short one."""
    return record.corpus == "current-events" and all(s.event is not None for s in record.sentences)


def _reports_protest(article: Record) -> bool:
    if article.document is None:
        return any(sentence.event for sentence in article.sentences)
    return article.document


def _pair_head(articles: Sequence[EventSentences]) -> Floats:
    features, labels, weights = [], [], []
    for readings, positions, clusters in articles:
        home = {index: cluster[0] for cluster in clusters for index in cluster}
        pairs = list(zip(*np.triu_indices(len(readings), 1), strict=True))
        # The encoder knows these sentences' categories by heart, so the head would overtrust them.
        blind = [replace(reading, categories=0 * reading.categories) for reading in readings]
        features.append(pair_features(blind, positions))
        labels += [int(home[int(a)] == home[int(b)]) for a, b in pairs]
        weights += [2 / (len(readings) - 1)] * len(pairs)  # so that long articles don't dominate
    return _logistic(np.concatenate(features), labels, weights)


def _pair_threshold(head: Floats, articles: Sequence[EventSentences]) -> float:
    gold = [article.clusters for article in articles]
    scores = [pair_matrix(head, article.readings, article.positions) for article in articles]
    return _best(lambda t: metrics.conll(gold, [cluster_by_average(pairs, t) for pairs in scores]))


def _ongoing_threshold(read: Read, validation: Sequence[Record]) -> float:
    labelled = [s for record in validation for s in record.sentences if s.triggers is not None]
    return _best(lambda threshold: score_ongoing(read, labelled, threshold))


def _class_threshold(labels: list[int], scores: Floats) -> float:
    return _best(lambda t: metrics.classification(labels, (scores >= t).astype(int).tolist()))


def _best(score: Callable[[float], metrics.Scores]) -> float:
    """The middle of the best stretch of thresholds: a lone peak is mostly luck."""
    curve = [score(float(threshold))["score"] for threshold in _GRID]
    smooth = np.convolve(curve, np.ones(_SMOOTHING), mode="valid")
    return float(_GRID[smooth.argmax() + _SMOOTHING // 2])


def _logistic(features: Floats, labels: list[int], weights: list[float] | None = None) -> Floats:
    fitted = LogisticRegression(max_iter=2000).fit(features, labels, weights)
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)
