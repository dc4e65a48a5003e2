"""Score a model on one split of the labels."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from underway.detect.clusters import cluster_sentences
from underway.detect.spans import best_tags, ongoing_words
from underway.findings import CASE_ROLES, CATEGORIES, ROLES
from underway.models.interface import Model, context_threshold
from underway.models.words import span_tags
from underway.tasks import metrics
from underway.train.calibrate import Read, event_sentences
from underway.train.intervals import RESAMPLES, Figure, bootstrap, calibration_error
from underway.train.labels import Record

# A name, each article's items, and the score of a list of items.
Measure = tuple[str, Sequence[Sequence[Any]], Callable[[Sequence[Any]], float]]


def score_split(
    model: Model, records: Sequence[Record], split: str, resamples: int = RESAMPLES
) -> dict[str, Figure]:
    """Text that we wrote, and OED, whose scores are reported apart, are left out."""
    chosen = [r for r in records if r.split == split and r.corpus not in ("written", "oed")]
    read = cache(model.read)
    kinds = (_classification, _events, _coreference, ongoing_measures)
    measures = (measure for kind in kinds for measure in kind(model, read, chosen))
    return {name: bootstrap(items, score, resamples) for name, items, score in measures}


def class_measures(
    name: str, articles: Sequence[Sequence[tuple[bool, float]]], threshold: float
) -> Iterator[Measure]:
    """For pairs of a label and a score."""

    def scored(pairs: Sequence[tuple[bool, float]]) -> metrics.Scores:
        found = [int(score >= threshold) for _, score in pairs]
        return metrics.classification([int(label) for label, _ in pairs], found)

    yield f"{name}, macro F1", articles, lambda pairs: scored(pairs)["score"]
    yield f"{name}, precision", articles, lambda pairs: scored(pairs)["positive"]["precision"]
    yield f"{name}, recall", articles, lambda pairs: scored(pairs)["positive"]["recall"]
    yield f"{name}, calibration error", articles, calibration_error


def ongoing_measures(
    model: Model, read: Read, records: Sequence[Record], figures: Sequence[str] = ("f1",)
) -> Iterator[Measure]:
    labelled = [[s for s in record.sentences if s.triggers is not None] for record in records]
    least = model.thresholds["ongoing"]
    answers = [
        [(s.text, s.triggers, [w[:2] for w in ongoing_words(read(s.text), least)]) for s in article]
        for article in labelled
    ]
    for figure in figures:
        yield f"ongoing, {figure}", answers, partial(_figure, metrics.ongoing_f1, figure)
    words = [
        [
            (any(a < end and start < b for a, b in s.triggers or ()), float(score))
            for s in article
            for (start, end), score in zip(read(s.text).words, read(s.text).ongoing, strict=True)
        ]
        for article in labelled
    ]
    yield "ongoing, calibration error", words, calibration_error


def _classification(model: Model, read: Read, records: Sequence[Record]) -> Iterator[Measure]:
    alone = [
        [(s.event, read(s.text).protest) for s in record.sentences if s.event is not None]
        for record in records
    ]
    yield from class_measures("sentence", alone, model.thresholds["sentence"])
    documents, in_context, out_of_context = [], [], []
    for record in records:
        if record.document is not None:
            readings = [read(sentence.text) for sentence in record.sentences]
            labels = [bool(sentence.event) for sentence in record.sentences]
            documents.append([(record.document, model.score_document(readings))])
            in_context.append(list(zip(labels, model.score_sentences(readings), strict=True)))
            out_of_context.append(list(zip(labels, (r.protest for r in readings), strict=True)))
    yield from class_measures("articles' sentence", out_of_context, model.thresholds["sentence"])
    yield from class_measures("articles' sentence in context", in_context, context_threshold(model))
    yield from class_measures("document", documents, model.thresholds["document"])


def _events(model: Model, read: Read, records: Sequence[Record]) -> Iterator[Measure]:
    events = [
        [(s, model.read_event(s.text)) for s in record.sentences if s.event] for record in records
    ]
    right = [[s.category == CATEGORIES[r.categories.argmax()] for s, r in e] for e in events]
    yield "category, accuracy", right, lambda answers: sum(answers) / len(answers)
    tags = [[(span_tags(s.spans, r.words), best_tags(r.tag_logits)) for s, r in e] for e in events]
    groups = {"seven CASE roles": CASE_ROLES, "ten roles": ROLES} | {r: (r,) for r in ROLES}
    for name, roles in groups.items():
        kept = [
            [[[tag if tag[2:] in roles else "O" for tag in side] for side in pair] for pair in e]
            for e in tags
        ]
        yield f"spans, F1, {name}", kept, partial(_figure, metrics.span_f1, "score")


def _coreference(model: Model, read: Read, records: Sequence[Record]) -> Iterator[Measure]:
    articles = list(event_sentences(read, records))
    found = [(a.clusters, cluster_sentences(model, a.readings, a.positions)) for a in articles]
    as_one = [(a.clusters, [range(len(a.readings))]) for a in articles]
    conll = partial(_figure, metrics.conll, "score")
    yield "coreference, CoNLL", [[pair] for pair in found], conll
    yield "coreference, all one cluster", [[pair] for pair in as_one], conll
    yield (
        "coreference, gain over one cluster",
        [[both] for both in zip(found, as_one, strict=True)],
        lambda both: conll([pair for pair, _ in both]) - conll([pair for _, pair in both]),
    )


def _figure(metric: Callable[..., metrics.Scores], name: str, rows: Sequence[Any]) -> float:
    """One figure of a metric, from a row of its arguments for each item."""
    return float(metric(*zip(*rows, strict=True))[name])
