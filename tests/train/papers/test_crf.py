from itertools import pairwise, product

import pytest
import torch

from underway.models.interface import TAGS
from underway.models.papers.crf import Crf


def is_valid(path):
    tags = [TAGS[index] for index in path]
    return all(b[0] != "I" or a[2:] == b[2:] for a, b in zip(["O", *tags], tags, strict=False))


def scored_paths(crf, emissions):
    starts, ends, moves, emitted = (
        t.tolist() for t in (crf.starts, crf.ends, crf.transitions, emissions)
    )
    return {
        path: starts[path[0]]
        + ends[path[-1]]
        + sum(emitted[word][tag] for word, tag in enumerate(path))
        + sum(moves[a][b] for a, b in pairwise(path))
        for path in filter(is_valid, product(range(len(TAGS)), repeat=len(emissions)))
    }


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_brute_force_in_a_padded_batch(seed):
    torch.manual_seed(seed)
    crf, lengths = Crf(), [3, 1, 2]
    for weights in crf.parameters():
        torch.nn.init.normal_(weights, std=2)
    emissions = torch.randn(3, 3, len(TAGS))
    tags = torch.tensor([[1, 2, 0], [3, 0, 0], [0, 5, 0]])
    found = crf.log_likelihood(emissions, tags, torch.arange(3) < torch.tensor(lengths)[:, None])
    for row, length in enumerate(lengths):
        scores = scored_paths(crf, emissions[row, :length])
        total = torch.tensor(list(scores.values())).logsumexp(0).item()
        gold = scores[tuple(tags[row, :length].tolist())]
        assert found[row].item() == pytest.approx(gold - total, abs=1e-4)
        assert tuple(crf.best_path(emissions[row, :length])) == max(scores, key=scores.get)
