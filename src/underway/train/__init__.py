"""Train the papers' models and reproduce their experiments. Needs the [train] extra."""

from underway.train.api import train
from underway.train.experiments.api import reproduce

__all__ = ["reproduce", "train"]
