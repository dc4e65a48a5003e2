"""The training loop, and running a trained network over examples."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from underway.train.batches import Batch, Encoded, collate, plan_batches
from underway.train.examples import Example
from underway.train.network import Network, Outputs

log = logging.getLogger(__name__)

_HEAD_RATE = 1e-3
_WARM_UP = 0.06
_READING_PIECES = 2048
# Per sentence for the first two, per word for the others.
_LOSSES: dict[str, tuple[Callable[..., Tensor], float]] = {
    "event": (binary_cross_entropy_with_logits, 1.0),
    "category": (cross_entropy, 0.4),
    "tags": (cross_entropy, 0.12),
    "ongoing": (binary_cross_entropy_with_logits, 0.16),
}


@dataclass(frozen=True, kw_only=True)
class Schedule:
    rate: float
    batch_pieces: int
    seed: int = 0


def fit(
    network: Network, epochs: Sequence[Sequence[Encoded]], schedule: Schedule, checkpoint: Path
) -> None:
    """Train on each epoch's examples in turn, going on from `checkpoint` if it exists."""
    plans = [
        plan_batches(items, schedule.batch_pieces, schedule.seed + number)
        for number, items in enumerate(epochs)
    ]
    steps = sum(map(len, plans))
    heads = [*network.sentence_head.parameters(), *network.word_head.parameters()]
    groups: list[dict[str, Any]] = [
        {"params": list(network.encoder.parameters())},
        {"params": heads, "lr": _HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, lr=schedule.rate, fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        rates.load_state_dict(saved["rates"])
        done = saved["epochs"]
    network.train()
    for number, plan in enumerate(plans[done:], done + 1):
        torch.manual_seed(schedule.seed + number)
        started, total = time.monotonic(), 0.0
        for items in plan:
            batch = collate(items)
            loss = _loss(_forward(network, batch), batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            rates.step()
            total += loss.item()
        seconds = time.monotonic() - started
        log.info(
            "epoch %d of %d: loss %.3f, %.0f s", number, len(plans), total / len(plan), seconds
        )
        state = {
            "network": network.state_dict(),
            "optimizer": optimizer.state_dict(),
            "rates": rates.state_dict(),
            "epochs": number,
        }
        torch.save(state, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
    network.eval()


def guess(network: Network, items: Sequence[Encoded]) -> Iterator[Example]:
    """Yield each example, in no set order, with the network's probabilities as its targets."""
    for group in plan_batches(items, _READING_PIECES, seed=0):
        with torch.no_grad():
            outputs = _forward(network, collate(group))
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


def _forward(network: Network, batch: Batch) -> Outputs:
    # Without hardware support, bf16 is slower than fp32.
    native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    with torch.autocast("cpu", torch.bfloat16, enabled=native):
        outputs: Outputs = network(batch.ids, batch.mask)
    return outputs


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
