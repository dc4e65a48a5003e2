"""Answer one task in its benchmark format."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import TypeVar

import loky

from underway.detect.clusters import cluster_sentences
from underway.detect.sentences import split_sentences
from underway.detect.spans import decode_spans, ongoing_words
from underway.models.interface import Model
from underway.models.multitask import MultitaskModel
from underway.models.tuned import TunedModel
from underway.tasks.files import Row, read_rows, read_sentences
from underway.tasks.gold import in_order
from underway.tasks.token_lines import MARKERS, read_samples

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_ROWS_QUEUED = 1000


def predict(task: str, path: Path, model: Model) -> Iterator[str]:
    """Yield the lines of the submission."""
    if task == "spans":
        samples = [[token.text for token in sample] for sample in read_samples(path, tagged=False)]
        for tokens, tags in _on_all_cores(model, partial(tag_tokens, model), samples):
            yield from map("\t".join, zip(tokens, tags, strict=True))
            yield ""
        return
    rows = (read_sentences if task == "ongoing" else read_rows)(path, "id", *_FIELDS[task])
    for row, found in _on_all_cores(model, partial(answer, task, model), rows):
        yield json.dumps({"id": row["id"], **found})


def _on_all_cores(
    model: Model, work: Callable[[_Item], _Answer], items: Sequence[_Item]
) -> Iterator[tuple[_Item, _Answer]]:
    """Threads will do, as the encoder runs outside the GIL. PyTorch has threads of its own."""
    if not isinstance(model, MultitaskModel | TunedModel):
        yield from ((item, work(item)) for item in items)
        return
    with ThreadPoolExecutor(loky.cpu_count()) as threads:
        for start in range(0, len(items), _ROWS_QUEUED):
            some = items[start : start + _ROWS_QUEUED]
            yield from zip(some, threads.map(work, some), strict=True)


def answer(task: str, model: Model, row: Row) -> Row:
    """The prediction for one row, as `tasks.gold` describes rows."""
    return _ANSWERS[task](model, row)


def tag_tokens(model: Model, tokens: Sequence[str]) -> list[str]:
    """BIO tags in the model's roles, for a sample's tokens and markers."""
    tags: list[str] = []
    for is_marker, group in groupby(tokens, key=MARKERS.__contains__):
        sentence = list(group)
        tags += ["O"] * len(sentence) if is_marker else _tag_sentence(model, sentence)
    return tags


def _tag_sentence(model: Model, tokens: Sequence[str]) -> list[str]:
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))
    tags = ["O"] * len(tokens)
    for span in decode_spans(model.read_event(" ".join(tokens))):
        if span.role in model.roles:
            touched = (i for i in range(len(tokens)) if span.start < starts[i + 1] - 1)
            free = [i for i in touched if starts[i] < span.end and tags[i] == "O"]
            for index in free:
                tags[index] = f"{'B' if index == free[0] else 'I'}-{span.role}"
    return tags


def _document(model: Model, row: Row) -> Row:
    readings = [model.read(row["text"][start:end]) for start, end in split_sentences(row["text"])]
    return {"prediction": int(model.score_document(readings) >= model.thresholds["document"])}


def _sentence(model: Model, row: Row) -> Row:
    return {"prediction": int(model.read(row["sentence"]).protest >= model.thresholds["sentence"])}


def _coreference(model: Model, row: Row) -> Row:
    numbers, sentences = in_order(row)
    clusters = cluster_sentences(model, list(map(model.read, sentences)), numbers)
    return {"pred_clusters": [[numbers[index] for index in cluster] for cluster in clusters]}


def _ongoing(model: Model, row: Row) -> Row:
    words = ongoing_words(model.read(row["sentence"]), model.thresholds["ongoing"])
    return {"triggers": [{"start": a, "end": b, "score": round(p, 4)} for a, b, p in words]}


def _spans(model: Model, row: Row) -> Row:
    spans = decode_spans(model.read_event(row["sentence"]))
    return {"spans": [(span.role, span.start, span.end) for span in spans]}


_FIELDS = {
    "document": ["text"],
    "sentence": ["sentence"],
    "coreference": ["sentence_no", "sentences"],
    "ongoing": ["sentence"],
}
_ANSWERS = {
    "document": _document,
    "sentence": _sentence,
    "coreference": _coreference,
    "spans": _spans,
    "ongoing": _ongoing,
}
