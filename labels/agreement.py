"""Compare the second opinions in twice-*.jsonl with the labels that train the model."""

import json
from collections import defaultdict
from pathlib import Path

from sklearn.metrics import cohen_kappa_score

from underway.findings import CASE_ROLES
from underway.tasks.metrics import conll

FOLDER = Path(__file__).parent


def sentences(pattern, kind):
    """Those labelled for `kind`, by their article and place in it."""
    lines = (line for file in FOLDER.glob(pattern) for line in file.read_bytes().splitlines())
    return {
        (record["corpus"], record["id"], sentence["field"], sentence["start"]): sentence
        for record in map(json.loads, lines)
        for sentence in record["sentences"]
        if kind in sentence
    }


def read_twice(kind):
    first = sentences("*/*.jsonl", kind)
    second = sentences("twice-*.jsonl", kind)
    return {key: (first[key], sentence) for key, sentence in second.items() if key in first}


def report_labels(kind):
    pairs = [(one[kind], other[kind]) for one, other in read_twice(kind).values()]
    same = sum(one == other for one, other in pairs) / len(pairs)
    kappa = cohen_kappa_score(*zip(*pairs, strict=True))
    print(f"{kind}: {same:.3f} the same, kappa {kappa:.3f}, on {len(pairs)} sentences")


def report_marks(kind, wanted=lambda mark: True):
    pairs = read_twice(kind)
    one, other = (
        {(key, *mark) for key, pair in pairs.items() for mark in pair[side][kind] if wanted(mark)}
        for side in (0, 1)
    )
    f1 = 2 * len(one & other) / (len(one) + len(other))
    print(f"{kind}: F1 {f1:.3f} on {len(pairs)} sentences")


def report_clusters():
    articles = defaultdict(lambda: (defaultdict(list), defaultdict(list)))
    for key, pair in read_twice("cluster").items():
        for clusters, sentence in zip(articles[key[:2]], pair, strict=True):
            clusters[sentence["cluster"]].append(key)
    sides = ([list(pair[side].values()) for pair in articles.values()] for side in (0, 1))
    print(f"clusters: CoNLL {conll(*sides)['score']:.3f} on {len(articles)} articles")


if __name__ == "__main__":
    report_labels("event")
    report_labels("category")
    report_marks("spans", lambda span: span[0] in CASE_ROLES)
    report_clusters()
    report_marks("triggers")
