"""An encoder with a head for each task. Teachers and the student differ only in the encoder."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from underway.findings import CATEGORIES
from underway.models.interface import TAGS


class Outputs(NamedTuple):
    overall: Tensor  # (batch, 1 + CATEGORIES) logits: protest sentence, then category
    pieces: Tensor  # (batch, pieces, 1 + TAGS) logits: ongoing trigger, then span tag
    vector: Tensor  # (batch, width)


class Network(nn.Module):
    def __init__(self, encoder: nn.Module, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.sentence_head = nn.Linear(2 * width, 1 + len(CATEGORIES))
        self.word_head = nn.Linear(width, 1 + len(TAGS))

    def forward(self, ids: Tensor, mask: Tensor) -> Outputs:
        """`ids` and `mask` are (batch, pieces)."""
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return self.apply_heads(states.float(), mask)

    def apply_heads(self, states: Tensor, mask: Tensor | None = None) -> Outputs:
        """`states` is (batch, pieces, width). No mask means no padding."""
        if mask is None:
            mean, peak = states.mean(dim=1), states.amax(dim=1)
        else:
            mean = (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
            peak = states.masked_fill(~mask[..., None], -torch.inf).amax(dim=1)
        # The peak lets one event word count as much in a long sentence as in a short one.
        overall = self.sentence_head(self.dropout(torch.cat([mean, peak], dim=1)))
        return Outputs(overall.float(), self.word_head(self.dropout(states)).float(), mean)
