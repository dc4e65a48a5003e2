"""The features that come from a spaCy pipeline: P, T, D, E and Sp."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import torch

from underway.errors import InputError
from underway.models.papers.network import Item
from underway.models.papers.text import plain_spaces, word_offsets

LABELS: dict[str, Callable[[Any], str]] = {
    "P": lambda token: token.pos_,
    "T": lambda token: token.tag_,
    "D": lambda token: token.dep_,
    "E": lambda token: f"{token.ent_iob_}-{token.ent_type_}",
}


@cache
def load_pipeline(name: str) -> Any:
    try:
        import spacy

        return spacy.load(name)
    except (ImportError, OSError):
        command = f"pip install spacy && python -m spacy download {name}"
        raise InputError(f"This needs spaCy's {name}. Run: {command}") from None


@lru_cache(maxsize=4096)  # the runs of an experiment share their sentences
def parse(pipeline: str, sentence: str) -> Any:
    return load_pipeline(pipeline)(plain_spaces(sentence))


def find_labels(pipeline: str, sentences: Sequence[str]) -> dict[str, list[str]]:
    tokens = [token for sentence in sentences for token in parse(pipeline, sentence)]
    return {feature: sorted(set(map(label, tokens))) for feature, label in LABELS.items()}


class Parser:
    def __init__(self, pipeline: str, labels: Mapping[str, Sequence[str]]) -> None:
        """A label that training never met has the number 0."""
        self._pipeline = pipeline
        self.labels = labels
        self.version: str = load_pipeline(pipeline).meta["version"]
        self.width: int = parse(pipeline, "word").tensor.shape[-1]
        self._numbers = {f: {x: n for n, x in enumerate(found, 1)} for f, found in labels.items()}

    def features(self, sentence: str, wanted: Collection[str]) -> Item:
        """Each word takes the features of spaCy's token that holds its last character."""
        document = parse(self._pipeline, sentence)
        starts = [token.idx for token in document]
        tokens = [bisect_right(starts, end - 1) - 1 for _, end in word_offsets(sentence)]
        item = {
            feature: torch.tensor([numbers.get(LABELS[feature](document[t]), 0) for t in tokens])
            for feature, numbers in self._numbers.items()
            if feature in wanted
        }
        return item | ({"Sp": torch.from_numpy(document.tensor[tokens])} if "Sp" in wanted else {})
