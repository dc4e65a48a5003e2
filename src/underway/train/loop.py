"""The one training loop: seeded, stopping early, and going on from its checkpoint."""

import logging
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from underway.errors import InputError
from underway.models.papers.configs import Decay
from underway.progress import Progress, no_progress
from underway.train.checkpoint import Checkpoint
from underway.train.devices import mixed_precision
from underway.train.optimiser import Optimiser

log = logging.getLogger(__name__)

Batch = TypeVar("Batch")
DIVERGED = "Training diverged: its figures are no longer numbers. Try a lower rate."
_WARM_UP = 0.06  # the share of the steps, where the rate decays


@dataclass(frozen=True, kw_only=True)
class Schedule:
    rate: float
    head_rate: float  # for what is outside the network's `encoder`
    epochs: int
    patience: float = math.inf
    decay: Decay = "none"
    weight_decay: float = 0.0
    clip: float = 0.0
    seed: int = 0

    def share_of_rate(self, step: int, steps: int, epoch: int) -> float:
        if self.decay == "none":
            return 1.0
        before, after = ((epoch + at / steps) / self.epochs for at in (step, step + 1))
        left = 1 - before if self.decay == "linear" else (1 + math.cos(math.pi * before)) / 2
        return min(after / _WARM_UP, left)


@dataclass(frozen=True, kw_only=True)
class Course(Generic[Batch]):
    batches: Callable[[int], Sequence[Batch]]  # the same each time for one epoch
    losses: Callable[[Batch], Iterable[Tensor]]  # of a batch's parts, adding up to its loss
    # The score, then what settles ties. Higher is better, and the best epoch's weights are kept.
    validate: Callable[[], Sequence[float]] | None = None


@dataclass
class History:
    losses: list[float] = field(default_factory=list)  # by epoch
    scores: list[list[float]] = field(default_factory=list)
    step: int = 0  # within the epoch that is under way
    summed_loss: float = 0.0
    ended_under: list[float] | None = None  # the epochs and patience of a finished run

    @property
    def best_epoch(self) -> int:
        return self.scores.index(max(self.scores)) + 1 if self.scores else len(self.losses)


def fit(
    network: nn.Module,
    course: Course[Any],
    schedule: Schedule,
    checkpoint: Checkpoint,
    progress: Progress = no_progress,
) -> History:
    try:
        return _Fitting(network, course, schedule, checkpoint).run(progress)
    finally:
        network.eval()


class _Fitting:
    def __init__(
        self, network: nn.Module, course: Course[Any], schedule: Schedule, checkpoint: Checkpoint
    ) -> None:
        self._network, self._course = network, course
        self._schedule, self._checkpoint = schedule, checkpoint
        self._weights = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self._device = next(network.parameters()).device
        self._optimiser = Optimiser(
            network, schedule.rate, schedule.head_rate, schedule.weight_decay
        )
        self._history = History()
        self._best: Mapping[str, Tensor] = {}

    def run(self, progress: Progress) -> History:
        schedule = self._schedule
        limits = [schedule.epochs, schedule.patience]
        if self._resume(limits):
            return self._history
        history = self._history
        while (done := len(history.losses)) < schedule.epochs:
            if done and done - history.best_epoch >= schedule.patience:
                break
            self._train_epoch(done, progress)
            self._validate()
            if done + 1 < schedule.epochs and self._checkpoint.is_due(epoch_ended=True):
                self._save()
        self._network.load_state_dict(self._best, strict=False)
        history.ended_under = limits
        self._checkpoint.save(asdict(history), {"weights": self._weights})
        return history

    def _train_epoch(self, epoch: int, progress: Progress) -> None:
        history, batches = self._history, self._course.batches(epoch)
        stage = f"epoch {epoch + 1} of at most {self._schedule.epochs}"
        stage += f", best score {max(history.scores)[0]:.3f}" if history.scores else ""
        if history.step == 0:
            torch.manual_seed(self._schedule.seed * 100_003 + epoch)
        self._network.train()
        for batch in batches[history.step :]:
            progress(stage, history.step, len(batches))
            share = self._schedule.share_of_rate(history.step, len(batches), epoch)
            history.summed_loss += self._learn(batch, share)
            history.step += 1
            if self._checkpoint.is_due(epoch_ended=False):
                self._save()
        history.losses.append(history.summed_loss / len(batches))
        history.step, history.summed_loss = 0, 0.0
        log.info("%s: loss %.3f", stage, history.losses[-1])

    def _learn(self, batch: Any, share_of_rate: float) -> float:
        total, losses = 0.0, iter(self._course.losses(batch))
        while True:
            with mixed_precision(self._device):
                loss = next(losses, None)
            if loss is None:
                break
            torch.autograd.backward(loss)
            total += loss.item()
        if not math.isfinite(total):
            raise InputError(DIVERGED)
        self._optimiser.step(share_of_rate, self._schedule.clip)
        return total

    def _validate(self) -> None:
        if self._course.validate:
            self._network.eval()
            with torch.no_grad(), mixed_precision(self._device):
                self._history.scores.append(list(self._course.validate()))
            if self._history.best_epoch == len(self._history.losses):
                self._best = {k: p.detach().to("cpu", copy=True) for k, p in self._weights.items()}

    def _save(self) -> None:
        moments = self._optimiser.moments()
        chance = {"cpu": torch.get_rng_state()}
        if self._device.type == "cuda":
            chance["cuda"] = torch.cuda.get_rng_state(self._device)
        groups = {
            "weights": self._weights,
            "best": self._best,
            "moments": moments,
            "chance": chance,
        }
        self._checkpoint.save(asdict(self._history), groups)

    def _resume(self, limits: list[float]) -> bool:
        """Whether the run is finished already."""
        state, groups = self._checkpoint.load() or ({}, {})
        if not state or any(map(operator.gt, limits, state["ended_under"] or ())):
            return False
        self._history = History(**state)
        self._network.load_state_dict(groups["weights"], strict=False)
        if self._history.ended_under:
            return True
        log.warning("Going on from the checkpoint, in epoch %d.", len(self._history.losses) + 1)
        self._best = groups.get("best", {})
        self._optimiser.restore(groups["moments"])
        torch.set_rng_state(groups["chance"]["cpu"])
        if self._device.type == "cuda" and "cuda" in groups["chance"]:
            torch.cuda.set_rng_state(groups["chance"]["cuda"], self._device)
        return False
