import re

import numpy as np
import pytest

from underway.models.interface import TAGS, Reading
from underway.models.pairs import pair_features


def reading(text, **roles):
    words = [found.span() for found in re.finditer(r"\w+", text)]
    tags = {word: f"B-{role}" for role, word in roles.items()}
    chosen = [TAGS.index(tags.get(text[start:end], "O")) for start, end in words]
    return Reading(
        text=text,
        words=words,
        categories=np.ones(2, np.float32),
        tag_logits=np.eye(len(TAGS), dtype=np.float32)[chosen],
        ongoing=np.zeros(len(words), np.float32),
        vector=np.ones(2, np.float32),
    )


def test_each_pair_is_compared_role_by_role():
    readings = [
        reading("Miners marched in Leeds", trigger="marched", place="Leeds"),
        reading("Miners march in York", trigger="march", place="York", participant="Miners"),
        reading("Leeds is calm"),
    ]
    features = pair_features(readings, [0, 1, 5])
    overlap, echoes = features[:, 6:24].reshape(3, 6, 3), features[:, -10:-3]
    # (pair, role, fact): the triggers agree, the places conflict, and the participant is new.
    assert np.argwhere(overlap).tolist() == [[0, 0, 0], [0, 1, 1], [0, 4, 2]]
    assert echoes[:, 0] == pytest.approx([3 * 2 / 10**0.5, 3 / 7**0.5, 0])
    assert np.argwhere(echoes[:, 1:]).tolist() == [[0, 0], [0, 4], [1, 1]]
