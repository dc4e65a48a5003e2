"""Gold files of all five tasks as rows, to be read for training and written from labels.

A row is as in the task's JSON Lines. For `spans` it has `sentence`, and `spans` as role, start
and end.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, groupby, pairwise
from pathlib import Path

from underway.detect.spans import chunks
from underway.errors import InputError
from underway.findings import ROLES
from underway.models.interface import TAGS, Offsets
from underway.models.papers.text import word_offsets
from underway.models.words import span_tags, within
from underway.tasks.files import Row, read_rows, read_sentences
from underway.tasks.oed import read_oed_archive
from underway.tasks.token_lines import MARKERS, Token, read_samples

_FIELDS = {
    "document": ("text", "label"),
    "sentence": ("sentence", "label"),
    "coreference": ("sentence_no", "sentences", "event_clusters"),
    "ongoing": ("sentence", "triggers"),
}


def read_gold(task: str, path: Path) -> list[list[Row]]:
    """The rows of each sample. Only a sample of `spans` may have several."""
    if not path.exists():
        raise InputError(f"{path}: no such file.")
    if task == "spans":
        return [_sample_rows(sample, path) for sample in read_samples(path, tagged=True)]
    if task == "ongoing" and path.name.endswith(".tar.gz"):
        return [[row] for row in read_oed_archive(path, "training")]
    read = read_sentences if task == "ongoing" else read_rows
    return [[row] for row in read(path, *_FIELDS[task])]


def gold_rows(task: str, path: Path) -> list[Row]:
    return [row for sample in read_gold(task, path) for row in sample]


def gold_lines(task: str, rows: Iterable[Row]) -> Iterator[str]:
    for row in rows:
        if task != "spans":
            yield json.dumps(row)
            continue
        text = row["sentence"]
        # A span may end inside a word, as before an emoji.
        cuts = sorted({0, len(text), *(at for _, *ends in row["spans"] for at in ends)})
        words = [
            (at + a, at + b) for at, to in pairwise(cuts) for a, b in word_offsets(text[at:to])
        ]
        yield f"{MARKERS[0]}\tO"
        for (start, end), tag in zip(words, span_tags(row["spans"], words), strict=True):
            yield f"{text[start:end]}\t{tag}"
        yield ""


def in_order(row: Row) -> tuple[list[int], list[str]]:
    """A coreference row's sentence numbers and sentences."""
    ordered = sorted(zip(row["sentence_no"], row["sentences"], strict=True))
    return [number for number, _ in ordered], [sentence for _, sentence in ordered]


def trigger_offsets(row: Row) -> list[Offsets]:
    return [(trigger["start"], trigger["end"]) for trigger in row["triggers"]]


def pair_labels(row: Row) -> list[int]:
    """Whether each two of a coreference row's sentences, in order, report the same event."""
    home = {number: cluster for cluster in row["event_clusters"] for number in cluster}
    return [int(home[a] is home[b]) for a, b in combinations(sorted(row["sentence_no"]), 2)]


def trigger_labels(row: Row, words: Sequence[Offsets]) -> list[int]:
    marked = {word for trigger in trigger_offsets(row) for word in within(words, *trigger)}
    return [int(word in marked) for word in range(len(words))]


def _sample_rows(sample: Sequence[Token], path: Path) -> list[Row]:
    if odd := next((token for token in sample if token.tag not in TAGS), None):
        problem = f"{odd.tag[2:]!r} is not a role. The roles are {', '.join(ROLES)}"
        raise InputError(f"{path}, line {odd.line}: {problem}.")
    runs = groupby(sample, key=lambda token: token.text in MARKERS)
    return [_tagged(list(tokens)) for is_marker, tokens in runs if not is_marker]


def _tagged(tokens: Sequence[Token]) -> Row:
    starts = list(accumulate((len(token.text) + 1 for token in tokens), initial=0))
    found = chunks([token.tag for token in tokens])
    return {
        "sentence": " ".join(token.text for token in tokens),
        "spans": [(role, starts[first], starts[last + 1] - 1) for role, first, last in found],
    }
