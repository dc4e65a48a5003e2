"""Train a network on all tasks at once, and run a trained one over examples."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from underway.train.batches import Batch, Encoded, collate, plan_batches
from underway.train.checkpoint import Checkpoint
from underway.train.devices import mixed_precision
from underway.train.examples import Example
from underway.train.loop import Course, Schedule, fit
from underway.train.network import Outputs
from underway.train.student import Student

_READING_PIECES = 2048
# Per sentence for the first two, per word for the others.
_LOSSES: dict[str, tuple[Callable[..., Tensor], float]] = {
    "event": (binary_cross_entropy_with_logits, 1.0),
    "category": (cross_entropy, 0.4),
    "tags": (cross_entropy, 0.2),
    "ongoing": (binary_cross_entropy_with_logits, 0.25),
}
_PER_WORD = ("tags", "ongoing")
_IMITATED_TRIGGERS, _IMITATED_LOGITS = 10.0, 0.05  # triggers are all that most sentences give


def teach(
    network: nn.Module, epochs: Sequence[Sequence[Encoded]], rate: float, pieces: int, file: Path
) -> None:
    """Train on each epoch's examples in turn, in batches of about so many pieces."""

    def losses(items: Sequence[Encoded]) -> Iterator[Tensor]:
        batch = collate(items)
        yield torch.stack([_loss(stage, batch) for stage in network(batch.ids, batch.mask)]).mean()

    _fit(network, losses, epochs, rate, pieces, file)


def imitate(
    thin: Student,
    student: Student,
    epochs: Sequence[Sequence[Encoded]],
    rate: float,
    pieces: int,
    file: Path,
) -> None:
    """Train `thin` to give the states and answers of the student's first stage."""

    def losses(items: Sequence[Encoded]) -> Iterator[Tensor]:
        _, ids, mask = collate(items)
        with torch.no_grad():
            embedded = student.embeddings(input_ids=ids)
            states = student.run_stage(0, embedded, mask)
            wanted: Outputs = student.heads[0](states, mask)
        own_states = thin.run_stage(0, embedded, mask)
        found: Outputs = thin.heads[0](own_states, mask)
        triggers = found.pieces[mask][:, 0], wanted.pieces[mask][:, 0].sigmoid()
        yield (
            mse_loss(own_states[mask].float(), states[mask].float()) / states[mask].float().var()
            + _IMITATED_TRIGGERS * binary_cross_entropy_with_logits(*triggers)
            + _IMITATED_LOGITS * mse_loss(found.overall, wanted.overall)
            + _IMITATED_LOGITS * mse_loss(found.pieces[mask], wanted.pieces[mask])
        )

    _fit(thin, losses, epochs, rate, pieces, file)


def _fit(
    network: nn.Module,
    losses: Callable[[Sequence[Encoded]], Iterator[Tensor]],
    epochs: Sequence[Sequence[Encoded]],
    rate: float,
    pieces: int,
    file: Path,
) -> None:
    course = Course(batches=lambda epoch: plan_batches(epochs[epoch], pieces, epoch), losses=losses)
    schedule = Schedule(
        rate=rate, head_rate=1e-3, epochs=len(epochs), decay="linear", weight_decay=0.01, clip=1
    )
    fit(network, course, schedule, Checkpoint(file))


def guess(network: nn.Module, items: Sequence[Encoded], stage: int = -1) -> Iterator[Example]:
    """Yield each example, in no set order, with the network's probabilities as its targets."""
    with torch.no_grad(), mixed_precision(torch.device("cpu")):
        # Under one autocast, the weights are converted once.
        answers = [
            (group, network(*collate(group)[1:])[stage])
            for group in plan_batches(items, _READING_PIECES, seed=0)
        ]
    for group, outputs in answers:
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
    pieces = outputs.pieces.flatten(0, 1)
    logits = {
        "event": outputs.overall[:, 0],
        "category": outputs.overall[:, 1:],
        "tags": pieces[:, 1:],
        "ongoing": pieces[:, 0],
    }
    total = torch.zeros(())
    for name, (function, weight) in _LOSSES.items():
        rows, targets = [], []
        for row, item in enumerate(batch.items):
            if (target := getattr(item.example, name)) is not None:
                words = item.firsts + row * batch.ids.shape[1]
                rows.append(words if name in _PER_WORD else torch.tensor([row]))
                targets.append(target)
        if rows:
            found = logits[name][torch.cat(rows)]
            wanted = torch.from_numpy(np.concatenate(targets)).reshape(found.shape)
            total = total + weight * function(found, wanted, reduction="sum")
    return total / len(batch.items)
