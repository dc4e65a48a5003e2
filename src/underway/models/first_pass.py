"""A guess at a sentence's protest score from its word pieces alone, with no encoder."""

import json
import math
from functools import cache

from underway.models.multitask import MultitaskModel
from underway.models.words import split_pieces

FIRST_PASS_FILE = "first-pass.json"


def first_guess(model: MultitaskModel, sentence: str) -> float:
    weights = _weights(model)
    pieces = set(split_pieces(model.tokenizer, sentence).ids)
    hundredths = sum(map(weights.__getitem__, pieces)) + weights[-1]
    return 0.5 + 0.5 * math.tanh(hundredths / 200)


@cache
def _weights(model: MultitaskModel) -> list[int]:
    """In hundredths of a logit, for each word piece and then the bias."""
    weights: list[int] = json.loads((model.folder / FIRST_PASS_FILE).read_bytes())
    return weights
