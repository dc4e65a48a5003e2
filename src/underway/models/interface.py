"""What a model must offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from underway.findings import ROLES

Floats = NDArray[np.float32]
Offsets = tuple[int, int]

# Index 0 is O; role r has B at 2r + 1 and I at 2r + 2.
TAGS = ("O", *(f"{prefix}-{role}" for role in ROLES for prefix in "BI"))


@dataclass(frozen=True, slots=True)
class Reading:
    """All that a model sees in one sentence."""

    text: str
    words: Sequence[Offsets]
    protest: float
    categories: Floats  # (CATEGORIES,) probabilities
    tag_logits: Floats  # (words, TAGS)
    ongoing: Floats  # (words,) probabilities
    vector: Floats  # (width,)


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def tasks(self) -> Sequence[str]: ...

    @property
    def thresholds(self) -> Mapping[str, float]:
        """For each task that has one, the probability from which the answer is yes."""

    def read(self, sentence: str) -> Reading: ...

    def score_document(self, readings: Sequence[Reading]) -> float:
        """The probability that the article with these sentences reports a protest."""

    def score_pairs(self, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
        """A symmetric matrix of the probability that two sentences report the same event."""
