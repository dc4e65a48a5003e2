"""The small network that is shipped: layers of a pretrained BERT, in stages that each answer."""

import copy
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu
from transformers import AutoModel

from underway.train.network import Heads, Outputs


class Shape(NamedTuple):
    """Only a possible event goes through a second stage."""

    source: str
    stages: tuple[tuple[int, ...], ...]  # the source's layers, counted from 0
    inner: int | None = None  # how many feed-forward units each layer keeps


class Student(nn.Module):
    def __init__(self, shape: Shape, sample: Tensor) -> None:
        """`sample` is (batch, pieces) of running text, by which the units to keep are chosen."""
        super().__init__()
        torch.manual_seed(0)
        source = AutoModel.from_pretrained(shape.source, add_pooling_layer=False)
        # Most words never occur in training, and tuning the rest would leave them behind.
        self.embeddings = source.embeddings.requires_grad_(False)
        self.attention_heads: int = source.config.num_attention_heads
        self.encoder = nn.ModuleList(
            nn.ModuleList(Layer(source.encoder.layer[number]) for number in numbers)
            for numbers in shape.stages
        )
        if shape.inner:
            self._prune(sample, shape.inner)
        self.heads = nn.ModuleList(Heads(source.config.hidden_size) for _ in shape.stages)

    @property
    def stage_heads(self) -> list[Heads]:
        return [heads for heads in self.heads if isinstance(heads, Heads)]

    def forward(self, ids: Tensor, mask: Tensor) -> list[Outputs]:
        """Each stage's answer. `ids` and `mask` are (batch, pieces)."""
        states, answers = self.embeddings(input_ids=ids), []
        for stage, heads in enumerate(self.heads):
            states = self.run_stage(stage, states, mask)
            answers.append(heads(states, mask))
        return answers

    def run_stage(self, stage: int, states: Tensor, mask: Tensor | None = None) -> Tensor:
        for layer in self.encoder[stage].children():
            states = layer(states, mask)
        return states

    def thinned(self, sample: Tensor, inner: int) -> "Student":
        """A copy of the first stage alone, with so many feed-forward units in each layer."""
        thin = copy.deepcopy(self)
        del thin.encoder[1:], thin.heads[1:]
        thin._prune(sample, inner)
        return thin

    @torch.no_grad()
    def _prune(self, sample: Tensor, inner: int) -> None:
        states = self.embeddings(input_ids=sample)
        for layer in self.encoder.modules():
            if isinstance(layer, Layer):
                layer.prune(states, inner)
                states = layer(states)


class Layer(nn.Module):
    """One BERT layer, with its query, key and value projections as a single product."""

    def __init__(self, source: Any) -> None:
        super().__init__()
        attention = source.attention.self
        parts = (attention.query, attention.key, attention.value)
        self.heads, self.size = attention.num_attention_heads, attention.attention_head_size
        self.project = _linear(
            torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts])
        )
        self.mix, self.mix_norm = source.attention.output.dense, source.attention.output.LayerNorm
        self.widen, self.narrow = source.intermediate.dense, source.output.dense
        self.norm = source.output.LayerNorm

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self._attend(states, mask)
        output: Tensor = self.norm(states + self.narrow(gelu(self.widen(states))))
        return output

    def _attend(self, states: Tensor, mask: Tensor | None) -> Tensor:
        """Written out, as the stock attention trains ten times slower in bf16 on a CPU."""
        rows = len(states)
        by_head = self.project(states).reshape(rows, -1, 3 * self.heads, self.size).transpose(1, 2)
        query, key, value = by_head.split(self.heads, dim=1)  # (batch, heads, pieces, size)
        scores = query @ key.transpose(2, 3) * self.size**-0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -torch.inf)
        mixed = (scores.softmax(dim=-1) @ value).transpose(1, 2)
        output: Tensor = self.mix_norm(states + self.mix(mixed.reshape(rows, -1, states.shape[2])))
        return output

    def prune(self, states: Tensor, inner: int) -> None:
        """Keep the units that move the output most, and let them stand in for the others."""
        active = gelu(self.widen(self._attend(states, None))).flatten(0, 1)
        kept = (active.std(dim=0) * self.narrow.weight.norm(dim=0)).topk(inner).indices
        mean = active.mean(dim=0)
        covariance = torch.cov(active.T)
        ridge = 1e-3 * covariance.diag().mean() * torch.eye(inner)
        stand_ins = torch.linalg.solve(covariance[kept][:, kept] + ridge, covariance[kept])
        weight = self.narrow.weight @ stand_ins.T
        self.narrow = _linear(weight, self.narrow(mean) - weight @ mean[kept])
        self.widen = _linear(self.widen.weight[kept], self.widen.bias[kept])


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear
