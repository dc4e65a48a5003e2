"""Rescale a student's scores so that they can be read as probabilities (Platt scaling)."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from underway.models.heads import log_odds
from underway.train.batches import Encoded
from underway.train.multitask import guess
from underway.train.student import Student


def scale_scores(student: Student, validation: Sequence[Encoded]) -> None:
    """The scale is folded into each stage's heads, so it costs nothing in use."""
    for stage, heads in enumerate(student.stage_heads):
        guessed = {example.text: example for example in guess(student, validation, stage)}
        for target, layer in (("event", heads.sentence), ("ongoing", heads.word)):
            known = [i.example for i in validation if getattr(i.example, target) is not None]
            labels = np.concatenate([getattr(e, target) for e in known])
            scores = np.concatenate([getattr(guessed[e.text], target) for e in known])
            fitted = LogisticRegression().fit(log_odds(scores, 1e-6)[:, None], labels)
            _fold(layer, float(fitted.coef_[0, 0]), float(fitted.intercept_[0]))


def _fold(layer: nn.Linear, scale: float, shift: float) -> None:
    with torch.no_grad():
        layer.weight[0] *= scale
        layer.bias[0] = layer.bias[0] * scale + shift
