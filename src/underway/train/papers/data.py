"""Training files, in the benchmark formats, as examples for the papers' networks."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from underway.errors import InputError
from underway.models.interface import TAGS, Offsets
from underway.models.papers.text import Text, word_offsets
from underway.models.words import span_tags
from underway.tasks.files import Row
from underway.tasks.gold import in_order, pair_labels, read_gold, trigger_labels, trigger_offsets


class Example(NamedTuple):
    text: Text
    target: Sequence[int]  # one for the text or for each word. For spans, indices into TAGS
    triggers: Sequence[Offsets] = ()


class Unit(NamedTuple):
    """The examples of one row or sample, which a split keeps together."""

    examples: Sequence[Example]
    clusters: Sequence[Sequence[int]] = ()  # of the sentences, as numbered from 0


def examples_of(units: Sequence[Unit]) -> list[Example]:
    return [example for unit in units for example in unit.examples]


def read_units(task: str, path: Path) -> list[Unit]:
    """A fault anywhere in the file raises InputError."""
    units = [unit for sample in read_gold(task, path) for unit in _units(task, sample)]
    if not examples_of(units):
        lacking = "no row has two sentences" if task == "coreference" else "it has no words"
        raise InputError(f"{path}: there is nothing to learn from, as {lacking}.")
    return units


def _units(task: str, sample: Sequence[Row]) -> Iterator[Unit]:
    if task == "spans":
        yield Unit([example for example in map(_tagged, sample) if example.target])
    elif task == "ongoing":
        yield from trigger_units(sample)
    elif task == "coreference":
        yield from map(_pairs, sample)
    else:
        field = "text" if task == "document" else "sentence"
        yield Unit([Example(row[field], [int(row["label"])]) for row in sample])


def _pairs(row: Row) -> Unit:
    numbers, sentences = in_order(row)
    labelled = zip(combinations(sentences, 2), pair_labels(row), strict=True)
    pairs = [Example(pair, [same]) for pair, same in labelled]
    return Unit(pairs, [list(map(numbers.index, c)) for c in row["event_clusters"] if c])


def _tagged(row: Row) -> Example:
    tags = span_tags(row["spans"], word_offsets(row["sentence"]))
    return Example(row["sentence"], [TAGS.index(tag) for tag in tags])


def trigger_units(rows: Sequence[Row]) -> Iterator[Unit]:
    for row in rows:
        if words := word_offsets(row["sentence"]):
            yield Unit([Example(row["sentence"], trigger_labels(row, words), trigger_offsets(row))])
