"""Distil a model's sentence scores into one weight for each word piece, for `--only protests`."""

import json
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from underway.detect.sentences import split_sentences
from underway.models.first_pass import FIRST_PASS_FILE
from underway.models.interface import Floats
from underway.models.multitask import MultitaskModel
from underway.models.words import split_pieces
from underway.train.corpora import Fields
from underway.train.labels import Record

_PENALTY, _SHARED_SCALE, _BIAS_SCALE, _STEPS = 3, 3, 5, 150


def training_sentences(
    corpora: Mapping[str, Mapping[str, Fields]], records: Sequence[Record]
) -> Iterator[str]:
    """All that are not held out."""
    held_out = {(r.corpus, r.id) for r in records if r.split != "train"}
    for corpus, articles in corpora.items():
        for article, fields in articles.items():
            if (corpus, article) not in held_out:
                yield from (t[a:b] for t in fields.values() for a, b in split_sentences(t))
    for record in records:
        if record.split == "train" and record.corpus not in corpora:
            yield from (sentence.text for sentence in record.sentences)


def write_first_pass(model: MultitaskModel, embeddings: Floats, sentences: Sequence[str]) -> None:
    """A weight is the piece's own plus a share from its embedding, so rare words learn too."""
    scores = np.array([model.read(sentence).protest for sentence in sentences])
    pieces = [sorted(set(split_pieces(model.tokenizer, text).ids)) for text in sentences]
    ends, size = np.cumsum([0, *map(len, pieces)]), len(embeddings)
    columns = [piece for own in pieces for piece in own]
    occurs = csr_array((np.ones(ends[-1]), columns, ends), (len(sentences), size))
    centred = embeddings - embeddings.mean(axis=0)
    shared = _SHARED_SCALE * centred / np.linalg.norm(centred, axis=1, keepdims=True)

    def weights(free: np.ndarray) -> tuple[np.ndarray, float]:
        return free[:size] + shared @ free[size:-1], _BIAS_SCALE * free[-1]

    def objective(free: np.ndarray) -> tuple[float, np.ndarray]:
        by_piece, bias = weights(free)
        logits = occurs @ by_piece + bias
        errors = expit(logits) - scores
        slopes = occurs.T @ errors
        loss = (np.logaddexp(0, logits) - scores * logits).sum() + _PENALTY / 2 * free @ free
        gradient = np.concatenate([slopes, slopes @ shared, [_BIAS_SCALE * errors.sum()]])
        return float(loss), gradient + _PENALTY * free

    start = np.zeros(size + shared.shape[1] + 1)
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    hundredths = np.rint(100 * np.append(*weights(found.x))).astype(int).tolist()
    (model.folder / FIRST_PASS_FILE).write_text(json.dumps(hundredths, separators=(",", ":")))
