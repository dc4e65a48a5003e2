"""Train a network on all tasks at once, and run a trained one over examples."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from underway.train.batches import Batch, Encoded, collate, plan_batches
from underway.train.checkpoint import Checkpoint
from underway.train.devices import mixed_precision
from underway.train.examples import Example
from underway.train.loop import Course, Schedule, fit
from underway.train.network import Network, Outputs

_READING_PIECES = 2048
# Per sentence for the first two, per word for the others.
_LOSSES: dict[str, tuple[Callable[..., Tensor], float]] = {
    "event": (binary_cross_entropy_with_logits, 1.0),
    "category": (cross_entropy, 0.4),
    "tags": (cross_entropy, 0.12),
    "ongoing": (binary_cross_entropy_with_logits, 0.16),
}


def teach(
    network: Network, epochs: Sequence[Sequence[Encoded]], rate: float, pieces: int, file: Path
) -> None:
    """Train on each epoch's examples in turn, in batches of about so many pieces."""

    def losses(items: Sequence[Encoded]) -> Iterator[Tensor]:
        batch = collate(items)
        yield _loss(network(batch.ids, batch.mask), batch)

    course = Course(batches=lambda epoch: plan_batches(epochs[epoch], pieces, epoch), losses=losses)
    schedule = Schedule(
        rate=rate, head_rate=1e-3, epochs=len(epochs), decay="linear", weight_decay=0.01, clip=1
    )
    fit(network, course, schedule, Checkpoint(file))


def guess(network: Network, items: Sequence[Encoded]) -> Iterator[Example]:
    """Yield each example, in no set order, with the network's probabilities as its targets."""
    for group in plan_batches(items, _READING_PIECES, seed=0):
        batch = collate(group)
        with torch.no_grad(), mixed_precision(torch.device("cpu")):
            outputs = network(batch.ids, batch.mask)
        for item, overall, pieces in zip(group, outputs.overall, outputs.pieces, strict=True):
            words = pieces[item.firsts]
            yield Example(
                text=item.example.text,
                words=item.example.words,
                event=overall[:1].sigmoid().numpy(),
                category=overall[1:].softmax(dim=0).numpy(),
                tags=words[:, 1:].softmax(dim=1).numpy(),
                ongoing=words[:, 0].sigmoid().numpy(),
            )


def _loss(outputs: Outputs, batch: Batch) -> Tensor:
    logits: dict[str, list[Tensor]] = {name: [] for name in _LOSSES}
    targets: dict[str, list[np.ndarray]] = {name: [] for name in _LOSSES}
    for item, overall, pieces in zip(batch.items, outputs.overall, outputs.pieces, strict=True):
        words = pieces[item.firsts]
        parts = {
            "event": overall[:1],
            "category": overall[None, 1:],
            "tags": words[:, 1:],
            "ongoing": words[:, 0],
        }
        for name, part in parts.items():
            if (target := getattr(item.example, name)) is not None:
                logits[name].append(part)
                targets[name].append(target.reshape(part.shape))
    total = torch.zeros(())
    for name, (function, weight) in _LOSSES.items():
        if logits[name]:
            wanted = torch.from_numpy(np.concatenate(targets[name]))
            total = total + weight * function(torch.cat(logits[name]), wanted, reduction="sum")
    return total / len(batch.items)
