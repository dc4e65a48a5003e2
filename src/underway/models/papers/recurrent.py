"""One LSTM or GRU layer, in one direction or two, on which padding has no effect."""

import torch
from torch import Tensor, nn


class Recurrent(nn.Module):
    """Each direction is a layer of its own, since packed sequences are slow on a CPU."""

    def __init__(self, width: int, hidden: int, *, cell: str = "lstm", both: bool = True) -> None:
        super().__init__()
        kind = nn.LSTM if cell == "lstm" else nn.GRU
        self.directions = nn.ModuleList(
            kind(width, hidden, batch_first=True) for _ in range(1 + both)
        )
        self.width = hidden * len(self.directions)
        # Keras's starting weights, as in both papers.
        for name, weights in self.named_parameters():
            if "weight" in name:
                (nn.init.xavier_uniform_ if "_ih" in name else nn.init.orthogonal_)(weights)
            else:
                nn.init.zeros_(weights)
                nn.init.constant_(weights[hidden : 2 * hidden], cell == "lstm" and "_ih" in name)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """(batch, words, width), for inputs that are padded at the end."""
        with torch.autocast(inputs.device.type, enabled=False):
            inputs = inputs.float()
            states = [self.directions[0](inputs)[0]]
            if len(self.directions) > 1:
                states.append(_flip(self.directions[1](_flip(inputs, mask))[0], mask))
        return torch.cat(states, dim=2)

    def final(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """(batch, width): each direction's state once it has read the whole text."""
        forward, *backward = self(inputs, mask).chunk(len(self.directions), dim=2)
        last = forward[torch.arange(len(mask)), mask.sum(dim=1) - 1]
        return torch.cat([last, *(states[:, 0] for states in backward)], dim=1)


def _flip(values: Tensor, mask: Tensor) -> Tensor:
    """Reverse each row's words, and leave its padding at the end."""
    if len(values) == 1:
        return values.flip(1)
    steps = torch.arange(mask.shape[1], device=mask.device)
    order = (mask.sum(dim=1, keepdim=True) - 1 - steps) % mask.shape[1]
    return values.gather(1, order[..., None].expand_as(values))
