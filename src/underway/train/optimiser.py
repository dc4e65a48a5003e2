"""Adam, at one rate inside the encoder and another outside it."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn


class Optimiser:
    """A sparse embedding's rows move only in the steps that use them."""

    def __init__(
        self, network: nn.Module, rate: float, head_rate: float, weight_decay: float
    ) -> None:
        sparse = [m.weight for m in network.modules() if isinstance(m, nn.Embedding) and m.sparse]
        inside: list[Tensor] = []
        outside: list[Tensor] = []
        for name, weights in network.named_parameters():
            if weights.requires_grad and not any(weights is rows for rows in sparse):
                (inside if name.startswith("encoder.") else outside).append(weights)
        self._dense = inside + outside
        groups = [{"params": p, "peak": r} for p, r in ((inside, rate), (outside, head_rate)) if p]
        self._parts: list[Any] = [torch.optim.AdamW(groups, weight_decay=weight_decay, fused=True)]
        if sparse:
            self._parts.append(torch.optim.SparseAdam([{"params": sparse, "peak": head_rate}]))

    def step(self, share_of_rate: float, clip: float) -> None:
        if clip:
            nn.utils.clip_grad_norm_(self._dense, clip)
        for part in self._parts:
            for group in part.param_groups:
                group["lr"] = group["peak"] * share_of_rate
            part.step()
            part.zero_grad()

    def moments(self) -> dict[str, Tensor]:
        return {
            f"{index}/{number}/{name}": torch.as_tensor(value)
            for index, part in enumerate(self._parts)
            for number, state in part.state_dict()["state"].items()
            for name, value in state.items()
        }

    def restore(self, moments: Mapping[str, Tensor]) -> None:
        states: list[dict[int, dict[str, Any]]] = [{} for _ in self._parts]
        for key, tensor in moments.items():
            index, number, name = key.split("/")
            value = tensor if tensor.is_floating_point() else int(tensor)
            states[int(index)].setdefault(int(number), {})[name] = value
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(part.state_dict() | {"state": state})
