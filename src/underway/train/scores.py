"""Score a model on one split of the labels."""

from collections.abc import Sequence
from functools import cache

from underway.detect.clusters import cluster_sentences
from underway.detect.spans import best_tags
from underway.findings import CASE_ROLES, CATEGORIES
from underway.models.interface import Model
from underway.tasks import metrics
from underway.train.calibrate import Read, event_sentences, score_ongoing
from underway.train.examples import span_tags
from underway.train.labels import LabelledSentence, Record


def score_split(model: Model, records: Sequence[Record], split: str) -> dict[str, float]:
    """Text that we wrote, and OED, whose scores are reported apart, are left out."""
    chosen = [r for r in records if r.split == split and r.corpus not in ("written", "oed")]
    sentences = [sentence for record in chosen for sentence in record.sentences]
    read = cache(model.read)
    return {
        **_classification(model, read, chosen),
        **_events(read, [sentence for sentence in sentences if sentence.event]),
        **_coreference(model, read, chosen),
        **_ongoing(model, read, sentences),
    }


def _classification(model: Model, read: Read, records: Sequence[Record]) -> dict[str, float]:
    sentences = [s for record in records for s in record.sentences if s.event is not None]
    articles = [record for record in records if record.document is not None]
    scored = {
        "sentence": [(s.event, read(s.text).protest) for s in sentences],
        "document": [
            (r.document, model.score_document([read(s.text) for s in r.sentences]))
            for r in articles
        ],
    }
    figures: dict[str, float] = {}
    for task, pairs in scored.items():
        gold = [int(bool(label)) for label, _ in pairs]
        found = [int(score >= model.thresholds[task]) for _, score in pairs]
        figures[f"{task}s"] = len(pairs)
        figures[f"{task} macro F1"] = metrics.classification(gold, found)["score"]
    return figures


def _events(read: Read, events: Sequence[LabelledSentence]) -> dict[str, float]:
    readings = [read(sentence.text) for sentence in events]
    pairs = list(zip(events, readings, strict=True))
    gold = [span_tags(sentence.spans, reading.words) for sentence, reading in pairs]
    found = [best_tags(reading.tag_logits) for reading in readings]
    every = metrics.span_f1(gold, found)
    seven = (
        [[t if t[2:] in CASE_ROLES else "O" for t in tags] for tags in s] for s in (gold, found)
    )
    right = sum(s.category == CATEGORIES[reading.categories.argmax()] for s, reading in pairs)
    return {
        "event sentences": len(events),
        "category accuracy": right / len(events),
        "span F1, seven CASE roles": metrics.span_f1(*seven)["score"],
        "span F1, ten roles": every["score"],
        **{f"span F1, {role}": figures["f1"] for role, figures in every["roles"].items()},
    }


def _coreference(model: Model, read: Read, records: Sequence[Record]) -> dict[str, float]:
    articles = list(event_sentences(read, records))
    gold = [article.clusters for article in articles]
    answers: dict[str, list[list[list[int]]]] = {
        "CoNLL": [cluster_sentences(model, a.readings, a.positions) for a in articles],
        "CoNLL, all one cluster": [[list(range(len(a.readings)))] for a in articles],
        "CoNLL, all apart": [[[index] for index in range(len(a.readings))] for a in articles],
    }
    scores = {name: metrics.conll(gold, found)["score"] for name, found in answers.items()}
    return {"articles with two or more event sentences": len(articles), **scores}


def _ongoing(model: Model, read: Read, sentences: Sequence[LabelledSentence]) -> dict[str, float]:
    labelled = [sentence for sentence in sentences if sentence.triggers is not None]
    scores = score_ongoing(read, labelled, model.thresholds["ongoing"])
    return {"general-news sentences": len(labelled), "ongoing f1": scores["score"]}
