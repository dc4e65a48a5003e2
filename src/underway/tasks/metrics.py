"""The official metrics. Each returns its figures by name, with the headline one as `score`."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, Literal

import numpy as np

from underway.detect.spans import chunks
from underway.models.interface import Offsets

Scores = dict[str, Any]
Clusters = Sequence[Collection[Hashable]]
Average = Literal["sentence", "batch", "pooled"]

_TOKEN = re.compile(r"\w+|\S")
_BATCH_TOKENS = 50


def classification(gold: Sequence[int], predicted: Sequence[int]) -> Scores:
    """F1 averaged over the labels that occur, as scikit-learn's macro average is."""
    pairs = Counter(zip(gold, predicted, strict=True))
    by_label = {
        label: _prf(pairs[label, label], predicted.count(label), gold.count(label))
        for label in (0, 1)
    }
    occurring = {*gold, *predicted}
    macro = _ratio(sum(by_label[label]["f1"] for label in occurring), len(occurring))
    return {"score": macro, "macro_f1": macro, "positive": by_label[1], "negative": by_label[0]}


def span_f1(gold: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]) -> Scores:
    """conlleval's F1 on exact span and role, from BIO sequences."""
    wanted, found = (
        {(*chunk, sample) for sample, tags in enumerate(side) for chunk in chunks(tags)}
        for side in (gold, predicted)
    )
    counts = [Counter(span[0] for span in spans) for spans in (wanted & found, found, wanted)]
    roles = {role: _prf(*(c[role] for c in counts)) for role in sorted({*counts[1], *counts[2]})}
    overall = _prf(*(count.total() for count in counts))
    return {"score": overall["f1"], **overall, "roles": roles}


def conll(gold: Sequence[Clusters], predicted: Sequence[Clusters]) -> Scores:
    """The mean of MUC, B³ and CEAF-e F1 over all documents pooled, as scorch computes it."""
    from scipy.optimize import linear_sum_assignment  # slow to load, and needed only here

    recall, precision, aligned = np.zeros(5), np.zeros(5), 0.0
    for gold_clusters, found_clusters in zip(gold, predicted, strict=True):
        key = [set(cluster) for cluster in gold_clusters if cluster]
        response = [set(cluster) for cluster in found_clusters if cluster]
        key += [{spurious} for spurious in set().union(*response).difference(*key)]
        shared = np.array([len(k & r) for k in key for r in response]).reshape(
            len(key), len(response)
        )
        key_sizes, response_sizes = (np.array([len(c) for c in side]) for side in (key, response))
        recall += _tallies(shared, key_sizes)
        precision += _tallies(shared.T, response_sizes)
        similarity = 2 * shared / np.add.outer(key_sizes, response_sizes)
        aligned += similarity[linear_sum_assignment(-similarity)].sum()
    parts = {
        "muc": _harmonic(_ratio(*recall[:2]), _ratio(*precision[:2])),
        "b_cubed": _harmonic(_ratio(*recall[2:4]), _ratio(*precision[2:4])),
        "ceaf_e": _harmonic(_ratio(aligned, recall[4]), _ratio(aligned, precision[4])),
    }
    average = sum(parts.values()) / len(parts)
    return {"score": average, "conll": average, **parts}


def _tallies(shared: np.ndarray, sizes: np.ndarray) -> list[float]:
    """For the rows' clusters: MUC's kept and total links, B³'s credit and mentions, clusters."""
    kept_links = shared.sum() - np.count_nonzero(shared)
    credit = ((shared**2).sum(axis=1) / sizes).sum()
    return [kept_links, (sizes - 1).sum(), credit, sizes.sum(), len(sizes)]


def ongoing_f1(
    sentences: Sequence[str],
    gold: Sequence[Sequence[Offsets]],
    predicted: Sequence[Sequence[Offsets]],
    average: Average = "sentence",
) -> Scores:
    """Pooled token F1, and the paper's F1 of sensitivity and specificity.

    The paper averages its RNN's by sentence and its CNN's by batch, and pools its SVM's.
    """
    groups = [
        [(_touches(t.span(), wanted), _touches(t.span(), found)) for t in _TOKEN.finditer(sentence)]
        for sentence, wanted, found in zip(sentences, gold, predicted, strict=True)
    ]
    tokens = [token for group in groups for token in group]
    if average != "sentence":
        size = _BATCH_TOKENS if average == "batch" else len(tokens) + 1
        groups = [tokens[start : start + size] for start in range(0, len(tokens), size)]
    rates = [(_recall(o, True), _recall(o, False)) for o in map(Counter, groups)]
    pooled = Counter(tokens)
    hits = pooled[True, True]
    usual = _prf(hits, hits + pooled[False, True], hits + pooled[True, False])
    return {
        "score": usual["f1"],
        **usual,
        "specificity": _recall(pooled, False),
        "paper_f1": _ratio(sum(_harmonic(*pair) for pair in rates), len(rates)),
        "paper_sensitivity": _ratio(sum(pair[0] for pair in rates), len(rates)),
        "paper_specificity": _ratio(sum(pair[1] for pair in rates), len(rates)),
    }


def _touches(token: Offsets, spans: Iterable[Offsets]) -> bool:
    return any(start < token[1] and token[0] < end for start, end in spans)


def _recall(outcomes: Counter[tuple[bool, bool]], label: bool) -> float:
    return _ratio(outcomes[label, label], outcomes[label, True] + outcomes[label, False])


def _prf(hits: int, found: int, wanted: int) -> dict[str, float]:
    precision, recall = _ratio(hits, found), _ratio(hits, wanted)
    return {"f1": _harmonic(precision, recall), "precision": precision, "recall": recall}


def _harmonic(a: float, b: float) -> float:
    return _ratio(2 * a * b, a + b)


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
