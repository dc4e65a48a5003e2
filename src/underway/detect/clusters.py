"""Group an article's event sentences, from the scores of their pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from underway.models.interface import Floats, Model, Reading

# Pairs grow with the square of the sentences, so a book-length text is clustered in blocks.
MAX_BLOCK = 200


def cluster_sentences(
    model: Model, readings: Sequence[Reading], positions: Sequence[int]
) -> list[list[int]]:
    """Cluster event sentences, given each one's position in the article. Returns indices."""
    clusters = []
    for start in range(0, len(readings), MAX_BLOCK):
        block = slice(start, start + MAX_BLOCK)
        scores = model.score_pairs(readings[block], positions[block])
        least = model.thresholds["coreference"]
        average = model.linkage == "average"
        found = cluster_by_average(scores, least) if average else cluster_links(scores >= least)
        clusters += [[start + index for index in cluster] for cluster in found]
    return clusters


def cluster_by_average(scores: Floats, threshold: float) -> list[list[int]]:
    """Join the two clusters whose pairs score best on average, while that reaches `threshold`."""
    clusters = {index: [index] for index in range(len(scores))}
    means = scores.astype(np.float64)
    np.fill_diagonal(means, -np.inf)
    while len(clusters) > 1 and means.max() >= threshold:
        kept, joined = divmod(int(means.argmax()), len(means))
        sizes = [len(clusters[kept]), len(clusters[joined])]
        means[kept] = means[:, kept] = np.average(means[[kept, joined]], axis=0, weights=sizes)
        means[joined] = means[:, joined] = -np.inf
        clusters[kept] += clusters.pop(joined)
    return [sorted(cluster) for cluster in clusters.values()]


def cluster_links(
    linked: NDArray[np.bool_], *, reward: float = 0.8, penalty: float = 0.8
) -> list[list[int]]:
    """Cluster by a symmetric matrix of predicted links, in order of first mention.

    The rescoring and greedy clustering of Örs, Yeniterzi and Yeniterzi (2020).
    """
    scores = _rescore(linked, reward, penalty)
    pairs = np.argwhere(np.triu(scores > 0, 1))
    ranked = pairs[np.argsort(-scores[pairs[:, 0], pairs[:, 1]], kind="stable")]
    home: dict[int, int] = {}
    for a, b in ranked.tolist():
        # Whoever is placed stays, so two clusters never merge.
        cluster = home.get(a, home.get(b, a))
        home.setdefault(a, cluster)
        home.setdefault(b, cluster)
    clusters: dict[int, list[int]] = {}
    for sentence in range(len(linked)):
        clusters.setdefault(home.get(sentence, sentence), []).append(sentence)
    return list(clusters.values())


def _rescore(linked: NDArray[np.bool_], reward: float, penalty: float) -> NDArray[np.float64]:
    """Reward a pair for each third sentence linked to both, and penalise it for just one."""
    links = linked.astype(np.int64)
    np.fill_diagonal(links, 0)
    both = links @ links
    degree = links.sum(axis=1)
    one = degree[:, None] + degree[None, :] - 2 * both - 2 * links
    scores: NDArray[np.float64] = np.round(2 * links - 1 + reward * both - penalty * one, 9)
    return scores
