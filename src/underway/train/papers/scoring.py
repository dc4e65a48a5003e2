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
    """The paper's, unless another does better: a small network ranks well before it is sure."""
    others: Sequence[float] = ()
    if isinstance(config, configs.TriggerNetwork):  # only lower, as its paper favours recall
        others = np.linspace(config.threshold, 0, _THRESHOLDS_TRIED, endpoint=False).tolist()
    elif isinstance(config, configs.WordClassifier):  # its best epoch is chosen by ranking alone
        seen = np.unique(np.concatenate(answers))
        others = ((seen[1:] + seen[:-1]) / 2)[:: 1 + len(seen) // _THRESHOLDS_TRIED].tolist()
    tried = (replace(config, threshold=round(t, 5)) for t in (config.threshold, *others))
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
