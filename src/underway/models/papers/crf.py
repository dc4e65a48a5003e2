"""A linear-chain conditional random field over the valid sequences of span tags."""

import torch
from torch import Tensor, nn

from underway.models.interface import TAGS
from underway.models.tags import BAD_STARTS, BAD_STEPS, best_path

NEVER = -1e4  # minus infinity would give gradients that are not numbers


class Crf(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.starts = nn.Parameter(torch.zeros(len(TAGS)))
        self.ends = nn.Parameter(torch.zeros(len(TAGS)))
        self.transitions = nn.Parameter(torch.zeros(len(TAGS), len(TAGS)))  # (previous, next)

    def log_likelihood(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """(batch,), from (batch, words, TAGS) emissions that are padded at the end."""
        starts = self.starts.masked_fill(torch.from_numpy(BAD_STARTS).to(mask.device), NEVER)
        moves = self.transitions.masked_fill(torch.from_numpy(BAD_STEPS).to(mask.device), NEVER)
        last = tags.gather(1, mask.sum(dim=1, keepdim=True) - 1)[:, 0]
        gold = starts[tags[:, 0]] + self.ends[last]
        gold = gold + (emissions.gather(2, tags[..., None])[..., 0] * mask).sum(dim=1)
        gold = gold + (moves[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]).sum(dim=1)
        totals = starts + emissions[:, 0]
        for word in range(1, emissions.shape[1]):
            further = (totals[:, :, None] + moves).logsumexp(dim=1) + emissions[:, word]
            totals = torch.where(mask[:, word, None], further, totals)
        return gold - (totals + self.ends).logsumexp(dim=1)

    def best_path(self, emissions: Tensor) -> list[int]:
        """For one sentence's (words, TAGS) emissions."""
        scores = emissions.detach().clone()
        scores[0] += self.starts.detach()
        scores[-1] += self.ends.detach()
        return best_path(scores.cpu().numpy(), self.transitions.detach().cpu().numpy())
