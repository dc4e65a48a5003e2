"""Score a file of predictions against a gold file."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path

from underway.errors import InputError
from underway.models.papers.text import word_offsets
from underway.models.words import span_tags
from underway.tasks import metrics
from underway.tasks.files import Row, read_rows, read_sentences
from underway.tasks.gold import trigger_offsets
from underway.tasks.metrics import Scores
from underway.tasks.token_lines import read_samples

METRIC_NAMES = {
    "document": "Macro F1",
    "sentence": "Macro F1",
    "coreference": "CoNLL",
    "spans": "F1",
    "ongoing": "F1",
}


def evaluate(task: str, gold: Path, predictions: Path) -> Scores:
    return {"task": task, **_SCORERS[task](gold, predictions)}


def score_rows(task: str, gold: Sequence[Row], answers: Sequence[Row]) -> Scores:
    """For rows that are paired already, as `tasks.gold` describes them."""
    if task == "coreference":
        clusters = [row["event_clusters"] for row in gold]
        return metrics.conll(clusters, [row["pred_clusters"] for row in answers])
    if task == "ongoing":
        wanted, found = (list(map(trigger_offsets, rows)) for rows in (gold, answers))
        return metrics.ongoing_f1([row["sentence"] for row in gold], wanted, found)
    if task == "spans":
        words = [word_offsets(row["sentence"]) for row in gold]
        tags = (map(span_tags, [row["spans"] for row in rows], words) for rows in (gold, answers))
        return metrics.span_f1(*tags)
    labels = [int(row["label"]) for row in gold]
    return metrics.classification(labels, [int(row["prediction"]) for row in answers])


def _classification(gold: Path, predictions: Path) -> Scores:
    wanted = read_rows(gold, "id", "label")
    found = _by_id(wanted, read_rows(predictions, "id", "prediction"), predictions)
    return score_rows("sentence", wanted, found)


def _coreference(gold: Path, predictions: Path) -> Scores:
    wanted, found = read_rows(gold, "event_clusters"), read_rows(predictions, "pred_clusters")
    if len(wanted) != len(found):
        raise InputError(f"{predictions}: {len(found)} documents, but {gold} has {len(wanted)}.")
    # The official scorer goes by line order, which is wrong only if the same ids are shuffled.
    if sorted(map(_id, wanted)) == sorted(map(_id, found)):
        found = _by_id(wanted, found, predictions)
    return score_rows("coreference", wanted, found)


def _spans(gold: Path, predictions: Path) -> Scores:
    wanted, found = (list(chain(*read_samples(p, tagged=True))) for p in (gold, predictions))
    for expected, token in zip_longest(wanted, found):
        if expected is None or token is None:
            raise InputError(f"{predictions}: {len(found)} tokens, but {gold} has {len(wanted)}.")
        if expected.text != token.text:
            problem = f"{token.text!r} where {gold} has {expected.text!r}"
            raise InputError(f"{predictions}, line {token.line}: {problem}.")
    return metrics.span_f1([[t.tag for t in wanted]], [[t.tag for t in found]])


def _ongoing(gold: Path, predictions: Path) -> Scores:
    wanted = read_sentences(gold, "id", "sentence", "triggers")
    found = _by_id(wanted, read_sentences(predictions, "id", "triggers"), predictions)
    sentences = [row["sentence"] for row in wanted]
    for sentence, row in zip(sentences, found, strict=True):
        if any(end > len(sentence) for _, end in trigger_offsets(row)):
            problem = f"a trigger of id {row['id']!r} is past the sentence's end"
            raise InputError(f"{predictions}: {problem}.")
    return score_rows("ongoing", wanted, found)


def _id(row: Row) -> str:
    return str(row.get("id"))


def _by_id(gold: Sequence[Row], predictions: Sequence[Row], path: Path) -> list[Row]:
    """The predictions in the gold's order. Rows that share an id are matched in turn."""
    waiting: defaultdict[str, deque[Row]] = defaultdict(deque)
    for row in predictions:
        waiting[_id(row)].append(row)
    matched = []
    for row in gold:
        if not waiting[_id(row)]:
            raise InputError(f"{path}: no prediction for id {row['id']!r}.")
        matched.append(waiting[_id(row)].popleft())
    if spare := next((rows[0] for rows in waiting.values() if rows), None):
        raise InputError(f"{path}: the prediction for id {spare['id']!r} has no gold row.")
    return matched


_SCORERS = {
    "document": _classification,
    "sentence": _classification,
    "coreference": _coreference,
    "spans": _spans,
    "ongoing": _ongoing,
}
