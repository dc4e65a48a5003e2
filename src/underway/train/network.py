"""The heads that teachers and the student share, and the teacher's network."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel

from underway.findings import CATEGORIES
from underway.models.interface import TAGS


class Outputs(NamedTuple):
    overall: Tensor  # (batch, 1 + CATEGORIES) logits: protest sentence, then category
    pieces: Tensor  # (batch, pieces, 1 + TAGS) logits: ongoing trigger, then span tag
    vector: Tensor  # (batch, width)


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.sentence = nn.Linear(2 * width, 1 + len(CATEGORIES))
        self.word = nn.Linear(width, 1 + len(TAGS))

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Outputs:
        """`states` is (batch, pieces, width). No mask means no padding."""
        states = states.float()
        if mask is None:
            mean, peak = states.mean(dim=1), states.amax(dim=1)
        else:
            mean = (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
            peak = states.masked_fill(~mask[..., None], -torch.inf).amax(dim=1)
        # The peak lets one event word count as much in a long sentence as in a short one.
        overall = self.sentence(torch.cat([mean, peak], dim=1))
        return Outputs(overall.float(), self.word(states).float(), mean)


class Teacher(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.encoder = AutoModel.from_pretrained(
            name,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        # Most words never occur in training, and tuning the rest would leave them behind.
        self.encoder.embeddings.requires_grad_(False)
        self.heads = Heads(self.encoder.config.hidden_size)

    def forward(self, ids: Tensor, mask: Tensor) -> list[Outputs]:
        """`ids` and `mask` are (batch, pieces)."""
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return [self.heads(states, mask)]
