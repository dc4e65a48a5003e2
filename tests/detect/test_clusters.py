from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from texts import MARCH

from underway.detect.clusters import MAX_BLOCK, cluster_by_average, cluster_links, cluster_sentences


def clustered(numbers, pairs, **weights):
    linked = np.array([[(a, b) in pairs or (b, a) in pairs for b in numbers] for a in numbers])
    return [[numbers[index] for index in cluster] for cluster in cluster_links(linked, **weights)]


def test_the_papers_worked_example():
    pairs = {(2, 4), (2, 27), (2, 36), (4, 27), (4, 36), (4, 37), (4, 40), (4, 43)}
    pairs |= {(27, 36), (27, 37), (36, 37), (40, 43)}
    found = clustered([2, 4, 27, 36, 37, 40, 43], pairs, reward=1, penalty=1)
    assert found == [[2, 4, 27, 36, 37], [40, 43]]


def test_unlinked_sentences_stand_alone():
    assert clustered([1, 2, 3], {(1, 3)}) == [[1, 3], [2]]


def test_shared_neighbours_mend_a_missing_link():
    assert clustered([1, 2, 3, 4], set(combinations(range(1, 5), 2)) - {(1, 2)}) == [[1, 2, 3, 4]]


def test_one_stray_link_does_not_join_two_events():
    pairs = {*combinations([1, 2, 3], 2), *combinations([4, 5, 6], 2), (3, 4)}
    assert clustered([1, 2, 3, 4, 5, 6], pairs) == [[1, 2, 3], [4, 5, 6]]


def test_every_sentence_of_a_huge_article_is_placed(model):
    count = MAX_BLOCK + 5
    clusters = cluster_sentences(model, [model.read(MARCH)] * count, range(count))
    assert sorted(index for cluster in clusters for index in cluster) == list(range(count))


@pytest.mark.parametrize("count", [2, 3, 7, 30])
@pytest.mark.parametrize("threshold", [0.3, 0.5, 0.7])
def test_average_linkage_is_scipys_in_order_of_first_mention(count, threshold):
    pairs = np.random.default_rng(count).random(count * (count - 1) // 2)
    homes = fcluster(linkage(1 - pairs, "average"), 1 - threshold, "distance")
    expected = sorted(np.flatnonzero(homes == home).tolist() for home in set(homes))
    assert cluster_by_average(squareform(pairs), threshold) == expected
