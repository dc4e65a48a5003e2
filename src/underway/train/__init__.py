"""Tune the shipped model. With the [train] extra, train and reproduce the papers' models too."""

from underway.train.api import train
from underway.train.experiments.api import reproduce

__all__ = ["reproduce", "train"]
