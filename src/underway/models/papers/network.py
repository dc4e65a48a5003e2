"""What every network of the papers offers to the training loop and to a model folder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from underway.models.interface import Floats
from underway.models.papers.text import Text

Item = dict[str, Tensor]  # one text's features, of which the first has the text's length
Lesson = tuple[Item, Tensor]

# A larger batch is taken in parts, so that long documents fit in a laptop's memory.
_PART_LENGTH = 2048


class Scorer(Protocol):
    def predict(self, texts: Sequence[Text]) -> list[Floats]:
        """For each text, its probability, or each word's; for spans, each word's index in TAGS."""


class Network(nn.Module):
    """`forward` takes items and gives their logits end to end: one a text, or one a word."""

    by_word = False

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        raise NotImplementedError

    def lessons(self, item: Item, target: Tensor) -> list[Lesson]:
        """What a text gives to be shuffled into batches."""
        return [(item, target)]

    def loss(self, items: Sequence[Item], targets: Sequence[Tensor]) -> Tensor:
        """The mean over the targets."""
        return self.cross_entropy(self(items), targets)

    def cross_entropy(self, logits: Tensor, targets: Sequence[Tensor]) -> Tensor:
        wanted = torch.cat(list(targets)).to(logits.device, torch.float32)
        return binary_cross_entropy_with_logits(logits.float(), wanted)

    def decode(self, items: Sequence[Item]) -> Sequence[Tensor]:
        sizes = [length(item) if self.by_word else 1 for item in items]
        probabilities: Tensor = self(items).float().sigmoid().cpu()
        return torch.split(probabilities, sizes)

    def answer(self, items: Sequence[Item]) -> list[Floats]:
        return [answer.float().numpy() for answer in in_parts(self.decode, items)]

    def predict(self, texts: Sequence[Text]) -> list[Floats]:
        return self.answer(self.prepare(texts))

    def own_weights(self) -> dict[str, Tensor]:
        """All but the encoder's, which has its own files."""
        return {k: v for k, v in self.state_dict().items() if not k.startswith("encoder.")}

    def restore(self, weights: Mapping[str, Tensor]) -> None:
        if weights.keys() != self.own_weights().keys():
            raise ValueError("the weights are not this architecture's")
        self.load_state_dict(weights, strict=False)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


def length(item: Item) -> int:
    return len(next(iter(item.values())))


def parts(items: Sequence[Item]) -> Iterator[list[int]]:
    """Indices of items of like length, as many at a time as are safe to hold."""
    lengths = [length(item) for item in items]
    part: list[int] = []
    for index in sorted(range(len(items)), key=lengths.__getitem__):
        if part and (len(part) + 1) * lengths[index] > _PART_LENGTH:
            yield part
            part = []
        part.append(index)
    if part:
        yield part


def in_parts(
    function: Callable[[Sequence[Item]], Sequence[Tensor]], items: Sequence[Item]
) -> list[Tensor]:
    """Each item's result, in the items' order and with no gradient."""
    results: dict[int, Tensor] = {}
    with torch.no_grad():
        for part in parts(items):
            results.update(zip(part, function([items[index] for index in part]), strict=True))
    return [results[index] for index in range(len(items))]


def pad(rows: Sequence[Tensor], device: torch.device, filler: int = 0) -> tuple[Tensor, Tensor]:
    """(batch, longest, ...) values, and the mask of those that are real."""
    lengths = torch.tensor([len(row) for row in rows])
    values = pad_sequence(list(rows), batch_first=True, padding_value=filler)
    return values.to(device), (torch.arange(values.shape[1]) < lengths[:, None]).to(device)
