"""Examples as padded tensors, for any tokenizer."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from underway.models.multitask import MAX_PIECES
from underway.train.examples import Example

# Few distinct shapes keep the CPU's cache of compiled bf16 kernels small and warm.
_LENGTH_STEP = 4


class Encoded(NamedTuple):
    example: Example
    ids: Tensor  # (pieces,)
    firsts: Tensor  # (words,) the piece that stands for each word


class Batch(NamedTuple):
    items: Sequence[Encoded]
    ids: Tensor  # (batch, pieces)
    mask: Tensor  # (batch, pieces)


def encode(tokenizer: Tokenizer, examples: Sequence[Example]) -> list[Encoded]:
    """Align each example's words with this tokenizer's pieces, leaving out overlong examples."""
    encoded = []
    for example in examples:
        encoding = tokenizer.encode(example.text)
        if example.words and len(encoding.ids) <= MAX_PIECES + 2:
            ends = [end for _, end in encoding.offsets[1:-1]]
            firsts = [1 + bisect_right(ends, start) for start, _ in example.words]
            encoded.append(Encoded(example, torch.tensor(encoding.ids), torch.tensor(firsts)))
    return encoded


def plan_batches(items: Sequence[Encoded], pieces: int, seed: int) -> list[list[Encoded]]:
    """Shuffled groups of like length, with about `pieces` word pieces in each."""
    generator = random.Random(seed)
    by_length: dict[int, list[Encoded]] = {}
    for item in generator.sample(items, len(items)):
        by_length.setdefault(_padded(len(item.ids)), []).append(item)
    groups = [
        group
        for length, bucket in by_length.items()
        for group in _slices(bucket, max(1, pieces // length))
    ]
    generator.shuffle(groups)
    return groups


def collate(items: Sequence[Encoded]) -> Batch:
    lengths = torch.tensor([len(item.ids) for item in items])
    ids = pad_sequence([item.ids for item in items], batch_first=True)
    ids = torch.nn.functional.pad(ids, (0, _padded(ids.shape[1]) - ids.shape[1]))
    return Batch(items, ids, torch.arange(ids.shape[1]) < lengths[:, None])


def _padded(length: int) -> int:
    return -(-length // _LENGTH_STEP) * _LENGTH_STEP


def _slices(items: list[Encoded], size: int) -> Iterator[list[Encoded]]:
    return (items[start : start + size] for start in range(0, len(items), size))
