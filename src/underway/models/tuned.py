"""A user's model of one task: a linear change to one head of a multitask model, its base.

The change is added to the base's logits, so with no labels it answers as the base does.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from underway.models.heads import log_odds, sigmoid
from underway.models.interface import TAGS, Floats, Linkage, Model, Reading
from underway.models.multitask import AT_ONCE, STAGE_FILES, Encoding, MultitaskModel
from underway.models.pairs import as_matrix, pair_features

BASE_FOLDER, HEAD_FILE = "base", "head.json"
_FLOOR = 1e-4  # of the base's probabilities, so that labels can overrule its surest
_NEVER = -100.0


class HeadInput(NamedTuple):
    """One row for each decision: a text, a word or a pair of sentences."""

    logits: Floats  # (rows, 1), or (rows, TAGS): the base's
    features: Floats  # (rows, features)


@dataclass(frozen=True, eq=False, kw_only=True)
class TunedModel:
    base: MultitaskModel
    task: str
    weights: Floats  # (features + 1, logits), with the bias last
    thresholds: Mapping[str, float]
    roles: Sequence[str] = ()
    name: str = "tuned"
    other_languages: Sequence[str] = ()
    linkage: Linkage = "average"

    @property
    def tasks(self) -> Sequence[str]:
        return (self.task,)

    def read(self, sentence: str) -> Reading:
        return self.adjust(self.base.encode([sentence])[0])

    def read_event(self, sentence: str) -> Reading:
        """The head was tuned on the states that `extract` gives it."""
        return self.read(sentence)

    def adjust(self, encoding: Encoding) -> Reading:
        reading = encoding.reading
        if not reading.words:
            return reading
        if self.task == "sentence":
            return replace(reading, protest=float(self._chances(sentence_input(encoding))[0]))
        if self.task == "ongoing":
            return replace(reading, ongoing=self._chances(ongoing_input(encoding)))
        if self.task == "spans":
            return replace(reading, tag_logits=self._logits(spans_input(encoding, self.roles)))
        return reading

    def score_document(self, readings: Sequence[Reading]) -> float:
        return float(self._chances(document_input(self.base, readings))[0]) if readings else 0.0

    def score_sentences(self, readings: Sequence[Reading]) -> list[float]:
        """Without context, which would bring back the sentences that the user ruled out."""
        return [reading.protest for reading in readings]

    def score_pairs(self, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
        if len(readings) < 2:
            return self.base.score_pairs(readings, positions)
        return as_matrix(self._chances(pairs_input(self.base, readings, positions)), len(readings))

    def _logits(self, given: HeadInput) -> Floats:
        change = np.einsum("rf,fl->rl", given.features, self.weights[:-1]) + self.weights[-1]
        return np.asarray(given.logits + change, np.float32)

    def _chances(self, given: HeadInput) -> Floats:
        return sigmoid(self._logits(given)[:, 0])


def read_together(
    model: Model, others: Iterable[Model], sentences: Sequence[str]
) -> Iterator[dict[Model, Reading]]:
    """The model's readings, and those of the others that come from the same pass of an encoder."""
    base = model.base if isinstance(model, TunedModel) else model
    if not isinstance(base, MultitaskModel):
        yield from ({model: model.read(sentence)} for sentence in sentences)
    elif tuned := {
        other for other in others if isinstance(other, TunedModel) and other.base is base
    }:
        for at in range(0, len(sentences), AT_ONCE):
            for encoding in base.encode(sentences[at : at + AT_ONCE]):
                yield {base: encoding.reading, **{each: each.adjust(encoding) for each in tuned}}
    else:
        for reading in base.read_all(sentences):
            yield {base: reading}


def sentence_input(encoding: Encoding) -> HeadInput:
    states = _states(encoding)
    pooled = np.concatenate([states.mean(axis=0), states.max(axis=0)])
    return _binary([encoding.reading.protest], pooled[None])


def ongoing_input(encoding: Encoding) -> HeadInput:
    return _binary(encoding.reading.ongoing, _states(encoding)[encoding.firsts])


def spans_input(encoding: Encoding, roles: Sequence[str]) -> HeadInput:
    """A word with a role that the user does not mark counts as one with none."""
    logits = encoding.reading.tag_logits.copy()
    unmarked = [tag[2:] not in roles for tag in TAGS]
    outside = np.logaddexp.reduce(logits[:, unmarked], axis=1)
    logits[:, unmarked] = _NEVER
    logits[:, 0] = outside
    return HeadInput(logits, _states(encoding)[encoding.firsts])


def document_input(base: MultitaskModel, readings: Sequence[Reading]) -> HeadInput:
    vectors = np.stack([reading.vector for reading in readings])
    likeliest = np.average(vectors, axis=0, weights=[r.protest + _FLOOR for r in readings])
    pooled = np.concatenate([vectors.mean(axis=0), vectors.max(axis=0), likeliest])
    return _binary([base.score_document(readings)], pooled[None].astype(np.float32))


def pairs_input(
    base: MultitaskModel, readings: Sequence[Reading], positions: Sequence[int]
) -> HeadInput:
    scores = base.score_pairs(readings, positions)[np.triu_indices(len(readings), 1)]
    return _binary(scores, pair_features(readings, positions))


def _binary(chances: Sequence[float] | Floats, features: Floats) -> HeadInput:
    return HeadInput(log_odds(np.asarray(chances, np.float32), _FLOOR)[:, None], features)


def _states(encoding: Encoding) -> Floats:
    """Each piece's states from all stages, side by side. A stage that was skipped gives zeros."""
    windows = (
        [*stages, *[np.zeros_like(stages[0])] * (len(STAGE_FILES) - len(stages))]
        for stages in encoding.windows
    )
    return np.concatenate([np.concatenate(stages, axis=2)[0, 1:-1] for stages in windows])
