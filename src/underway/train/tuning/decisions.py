"""A gold row as the decisions that a head makes about it, each with the right answer."""

from collections.abc import Sequence

from underway.detect.sentences import split_sentences
from underway.errors import InputError
from underway.models import tuned
from underway.models.interface import TAGS
from underway.models.multitask import MultitaskModel
from underway.models.words import span_tags
from underway.tasks.files import Row
from underway.tasks.gold import in_order, pair_labels, trigger_labels

MOST_DECISIONS = 300_000  # their features take up to 2 GB


def decisions(
    task: str, base: MultitaskModel, row: Row, roles: Sequence[str]
) -> tuple[tuned.HeadInput, list[int]] | None:
    """None if the row has no words, or no pair of sentences."""
    if task == "document":
        readings = [base.read(row["text"][a:b]) for a, b in split_sentences(row["text"])]
        return (tuned.document_input(base, readings), [int(row["label"])]) if readings else None
    if task == "coreference":
        numbers, sentences = in_order(row)
        same = pair_labels(row)
        readings = list(map(base.read, sentences))
        return (tuned.pairs_input(base, readings, numbers), same) if same else None
    (encoding,) = base.encode([row["sentence"]])
    if not (words := encoding.reading.words):
        return None
    if task == "sentence":
        return tuned.sentence_input(encoding), [int(row["label"])]
    if task == "spans":
        tags = span_tags(row["spans"], words)
        return tuned.spans_input(encoding, roles), list(map(TAGS.index, tags))
    return tuned.ongoing_input(encoding), trigger_labels(row, words)


def check_size(task: str, rows: Sequence[Row]) -> None:
    count, things = len(rows), "texts"
    if task == "coreference":
        count = sum(len(row["sentences"]) * (len(row["sentences"]) - 1) // 2 for row in rows)
        things = "pairs of sentences"
    elif task in ("spans", "ongoing"):
        count, things = sum(len(row["sentence"].split()) for row in rows), "words"
    if count > MOST_DECISIONS:
        raise InputError(
            f"Tuning takes at most {MOST_DECISIONS:,} {things}, and these labels have {count:,}."
            " Give it a sample, or train a whole model with --arch."
        )
