"""Invented news of all kinds, on which a tuned head is held to its base's answers.

Labels that were chosen by keyword say nothing of other news. Left free there, a head that has
learnt that more counts as a protest would find one in a fifth of all sentences.
"""

from functools import lru_cache
from pathlib import Path

import numpy as np

from underway.detect.sentences import split_sentences
from underway.models.interface import Floats
from underway.models.multitask import MultitaskModel
from underway.models.tuned import document_input, sentence_input

_ARTICLES = Path(__file__).with_name("anchor-news.txt")  # one a line, those with a protest last
_JOINED = (1, 2, 5)  # articles at a time, as real ones are often longer


@lru_cache(maxsize=2)  # the labelling tool tunes again and again
def anchor_features(task: str, base: MultitaskModel) -> Floats | None:
    """The other tasks need none, as a keyword does not choose a text's other words or pairs."""
    if task not in ("document", "sentence"):
        return None
    texts = _ARTICLES.read_text("utf-8").splitlines()
    articles = (base.encode([text[a:b] for a, b in split_sentences(text)]) for text in texts)
    if task == "sentence":
        inputs = [sentence_input(encoding) for article in articles for encoding in article]
    else:
        readings = [[encoding.reading for encoding in article] for article in articles]
        inputs = [
            document_input(base, [reading for own in readings[at : at + size] for reading in own])
            for size in _JOINED
            for at in range(0, len(readings), size)
        ]
    return np.concatenate([each.features for each in inputs])
