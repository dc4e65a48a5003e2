from itertools import pairwise, product

import numpy as np
import pytest

from underway.detect.spans import best_tags
from underway.models.interface import TAGS


def is_valid(tags):
    return all(b[0] != "I" or a[2:] == b[2:] for a, b in pairwise(["O", *tags]))


@pytest.mark.parametrize("seed", range(10))
def test_decoding_finds_the_best_valid_sequence(seed):
    logits = np.random.default_rng(seed).normal(size=(3, len(TAGS))).astype(np.float32)
    valid = filter(is_valid, product(TAGS, repeat=3))
    best = max(valid, key=lambda tags: sum(logits[i, TAGS.index(t)] for i, t in enumerate(tags)))
    assert best_tags(logits) == list(best)


def test_no_words_give_no_tags():
    assert best_tags(np.zeros((0, len(TAGS)), np.float32)) == []
