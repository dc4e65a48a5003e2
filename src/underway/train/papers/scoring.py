"""Score a network's answers to examples, by the tasks' own metrics."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from underway.detect.clusters import cluster_links
from underway.errors import InputError
from underway.models.interface import TAGS, Floats
from underway.models.papers import configs
from underway.models.papers.text import word_offsets
from underway.tasks import metrics
from underway.tasks.metrics import Average, Scores
from underway.train.loop import DIVERGED
from underway.train.papers.data import Example, Unit

_THRESHOLDS_TRIED = 25
_AVERAGES: dict[type, Average] = {
    configs.TriggerRnn: "sentence",
    configs.WindowCnn: "batch",
    configs.Svm: "pooled",
}


def score(config: configs.Config, examples: Sequence[Example], answers: Sequence[Floats]) -> Scores:
    """For coreference this scores the pairs. `score_clusters` scores what is made of them."""
    if isinstance(config, configs.Tagger):
        return metrics.span_f1(as_tags([e.target for e in examples]), as_tags(answers))
    if average := _AVERAGES.get(type(config)):
        sentences = [str(example.text) for example in examples]
        found = [
            [word for word, p in zip(word_offsets(text), row, strict=True) if p >= config.threshold]
            for text, row in zip(sentences, answers, strict=True)
        ]
        return metrics.ongoing_f1(sentences, [e.triggers for e in examples], found, average)
    predicted = (np.concatenate(answers) >= config.threshold).astype(int).tolist()
    return metrics.classification([example.target[0] for example in examples], predicted)


def watched(
    config: configs.Config, examples: Sequence[Example], answers: Sequence[Floats]
) -> float:
    """The figure that the paper stops this network on."""
    if np.isnan(np.concatenate(answers)).any():
        raise InputError(DIVERGED)
    labels = [example.target[0] for example in examples]
    if isinstance(config, configs.WordClassifier) and len(set(labels)) > 1:
        from sklearn.metrics import roc_auc_score

        return float(roc_auc_score(labels, np.concatenate(answers)))
    scores = score(config, examples, answers)
    return float(scores["paper_f1" if "paper_f1" in scores else "score"])


def with_useful_threshold(
    config: configs.Config, examples: Sequence[Example], answers: Sequence[Floats]
) -> configs.Config:
    """The paper's, or a lower one if it is better: a network ranks words before it is sure."""
    steps = range(_THRESHOLDS_TRIED, 0, -1)
    tried = (replace(config, threshold=config.threshold * s / _THRESHOLDS_TRIED) for s in steps)
    return max(tried, key=lambda candidate: score(candidate, examples, answers)["score"])


def score_clusters(units: Sequence[Unit], answers: Sequence[Floats], threshold: float) -> Scores:
    pairs, found = iter(answers), []
    for unit in units:
        size = sum(map(len, unit.clusters))
        linked = np.zeros((size, size), bool)
        mine = islice(pairs, len(unit.examples))
        linked[np.triu_indices(size, 1)] = [answer[0] >= threshold for answer in mine]
        found.append(cluster_links(linked | linked.T))
    return metrics.conll([unit.clusters for unit in units], found)


def as_tags(rows: Sequence[Sequence[int] | Floats]) -> list[list[str]]:
    return [[TAGS[int(index)] for index in row] for row in rows]
