"""One of the papers' networks, as the model for its one task."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from underway.models.interface import TAGS, Floats, Linkage, Reading
from underway.models.papers.quiet import quietly
from underway.models.papers.stored import load_scorer
from underway.models.papers.text import word_offsets


class PaperModel:
    linkage: Linkage = "greedy"

    def __init__(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        self.name: str = manifest["name"]
        self.tasks: Sequence[str] = manifest["tasks"]
        self.thresholds: Mapping[str, float] = manifest["thresholds"]
        self.roles: Sequence[str] = manifest["roles"]
        self.other_languages: Sequence[str] = manifest["other_languages"]
        (self._task,) = self.tasks
        with quietly():
            self._scorer = load_scorer(self._task, manifest["arch"], manifest, folder)

    def read(self, sentence: str) -> Reading:
        if self._task in ("document", "coreference") or not (words := word_offsets(sentence)):
            return Reading(text=sentence)
        (answer,) = self._scorer.predict([sentence])
        if self._task == "sentence":
            return Reading(text=sentence, protest=float(answer[0]))
        if self._task == "ongoing":
            return Reading(text=sentence, words=words, ongoing=answer)
        chosen = np.eye(len(TAGS), dtype=np.float32)[answer.astype(int)]
        return Reading(text=sentence, words=words, tag_logits=chosen)

    def read_event(self, sentence: str) -> Reading:
        return self.read(sentence)

    def score_document(self, readings: Sequence[Reading]) -> float:
        text = " ".join(reading.text for reading in readings)
        return float(self._scorer.predict([text])[0][0]) if text else 0.0

    def score_sentences(self, readings: Sequence[Reading]) -> list[float]:
        return [reading.protest for reading in readings]

    def score_pairs(self, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
        scores = np.zeros((len(readings), len(readings)), np.float32)
        if pairs := list(combinations((reading.text for reading in readings), 2)):
            scores[np.triu_indices(len(readings), 1)] = np.concatenate(self._scorer.predict(pairs))
        return scores + scores.T
