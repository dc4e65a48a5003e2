"""Training files, in the benchmark formats, as examples for the papers' networks."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, groupby
from pathlib import Path
from typing import NamedTuple

from underway.detect.spans import chunks
from underway.errors import InputError
from underway.findings import ROLES
from underway.models.interface import TAGS, Offsets
from underway.models.papers.text import Text, word_offsets
from underway.tasks.files import Row, read_rows, read_sentences
from underway.tasks.oed import read_oed_archive
from underway.tasks.token_lines import MARKERS, Token, read_samples
from underway.train.examples import span_tags, within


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
    if not path.exists():
        raise InputError(f"{path}: no such file.")
    units = list(_READERS[task](path))
    if not examples_of(units):
        lacking = "no row has two sentences" if task == "coreference" else "it has no words"
        raise InputError(f"{path}: there is nothing to learn from, as {lacking}.")
    return units


def _classified(path: Path, field: str) -> Iterator[Unit]:
    for row in read_rows(path, field, "label"):
        yield Unit([Example(row[field], [int(row["label"])])])


def _coreference(path: Path) -> Iterator[Unit]:
    for row in read_rows(path, "sentence_no", "sentences", "event_clusters"):
        ordered = sorted(zip(row["sentence_no"], row["sentences"], strict=True))
        numbers = [number for number, _ in ordered]
        home = {number: cluster for cluster in row["event_clusters"] for number in cluster}
        pairs = [
            Example((first, second), [int(home[a] is home[b])])
            for (a, first), (b, second) in combinations(ordered, 2)
        ]
        yield Unit(pairs, [list(map(numbers.index, c)) for c in row["event_clusters"] if c])


def _spans(path: Path) -> Iterator[Unit]:
    for sample in read_samples(path, tagged=True):
        if odd := next((token for token in sample if token.tag not in TAGS), None):
            problem = f"{odd.tag[2:]!r} is not a role. The roles are {', '.join(ROLES)}"
            raise InputError(f"{path}, line {odd.line}: {problem}.")
        runs = groupby(sample, key=lambda token: token.text in MARKERS)
        sentences = (_tagged(list(tokens)) for is_marker, tokens in runs if not is_marker)
        yield Unit([example for example in sentences if example.target])


def _tagged(tokens: Sequence[Token]) -> Example:
    text = " ".join(token.text for token in tokens)
    starts = list(accumulate((len(token.text) + 1 for token in tokens), initial=0))
    found = chunks([token.tag for token in tokens])
    spans = [(role, starts[first], starts[last + 1] - 1) for role, first, last in found]
    return Example(text, [TAGS.index(tag) for tag in span_tags(spans, word_offsets(text))])


def _ongoing(path: Path) -> Iterator[Unit]:
    if path.name.endswith(".tar.gz"):
        return trigger_units(read_oed_archive(path, "training"))
    return trigger_units(read_sentences(path, "sentence", "triggers"))


def trigger_units(rows: Sequence[Row]) -> Iterator[Unit]:
    for row in rows:
        if words := word_offsets(row["sentence"]):
            triggers = [(trigger["start"], trigger["end"]) for trigger in row["triggers"]]
            marked = {word for trigger in triggers for word in within(words, *trigger)}
            target = [int(word in marked) for word in range(len(words))]
            yield Unit([Example(row["sentence"], target, triggers)])


_READERS = {
    "document": lambda path: _classified(path, "text"),
    "sentence": lambda path: _classified(path, "sentence"),
    "coreference": _coreference,
    "spans": _spans,
    "ongoing": _ongoing,
}
