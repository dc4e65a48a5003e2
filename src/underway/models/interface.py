"""What a model must offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from underway.findings import ROLES

Floats = NDArray[np.float32]
Offsets = tuple[int, int]
Linkage = Literal["average", "greedy"]

# Index 0 is O; role r has B at 2r + 1 and I at 2r + 2.
TAGS = ("O", *(f"{prefix}-{role}" for role in ROLES for prefix in "BI"))
# Served beside the five tasks: an event's category, and the roles that the spans model lacks.
DETAILS = "details"


def _nothing() -> Floats:
    return np.zeros(0, np.float32)


@dataclass(frozen=True, slots=True)
class Reading:
    """All that a model sees in one sentence. It fills in what its tasks need."""

    text: str
    words: Sequence[Offsets] = ()
    protest: float = 0.0
    categories: Floats = field(default_factory=_nothing)  # (CATEGORIES,) probabilities
    tag_logits: Floats = field(default_factory=_nothing)  # (words, TAGS)
    ongoing: Floats = field(default_factory=_nothing)  # (words,) probabilities
    vector: Floats = field(default_factory=_nothing)  # (width,)


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def tasks(self) -> Sequence[str]: ...

    @property
    def thresholds(self) -> Mapping[str, float]:
        """For each task that has one, the probability from which the answer is yes."""

    @property
    def roles(self) -> Sequence[str]:
        """Those that it answers for in the `spans` task."""

    @property
    def other_languages(self) -> Sequence[str]:
        """The ISO 639 codes of the languages that it reads, English aside."""

    @property
    def linkage(self) -> Linkage:
        """How its scores for pairs are turned into clusters."""

    def read(self, sentence: str) -> Reading: ...

    def read_event(self, sentence: str) -> Reading:
        """For the spans of a sentence that is known to report an event."""

    def score_document(self, readings: Sequence[Reading]) -> float:
        """The probability that the article with these sentences reports a protest."""

    def score_sentences(self, readings: Sequence[Reading]) -> list[float]:
        """For each of an article's sentences, the probability of a protest, given the others."""

    def score_pairs(self, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
        """A symmetric matrix of the probability that two sentences report the same event."""


def context_threshold(model: Model) -> float:
    """The threshold for `score_sentences`, which differs only where a model uses context."""
    return model.thresholds.get("context", model.thresholds["sentence"])
