"""The state of a training run, in one safetensors file."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from underway.files import replacing

Groups = Mapping[str, Mapping[str, Tensor]]

_LONGEST_GAP = 300  # seconds
_WORK_PER_SAVE = 20  # saving takes at most a twentieth of the time


class Checkpoint:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._saved_at, self._cost = time.monotonic(), 0.0

    def load(self) -> tuple[dict[str, Any], Groups] | None:
        groups: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self._file, "pt") as file:
                facts = file.metadata()
                for name in file.keys():  # noqa: SIM118 (it is not a dict)
                    group, _, rest = name.partition("/")
                    groups.setdefault(group, {})[rest] = file.get_tensor(name).clone()
        except (FileNotFoundError, SafetensorError):
            return None
        return json.loads(facts["state"]), groups

    def is_due(self, *, epoch_ended: bool) -> bool:
        waited = time.monotonic() - self._saved_at
        return waited >= _WORK_PER_SAVE * self._cost and (epoch_ended or waited >= _LONGEST_GAP)

    def save(self, state: Mapping[str, Any], groups: Groups) -> None:
        started = time.monotonic()
        tensors = {
            f"{group}/{name}": tensor.detach().cpu().contiguous()
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        for stale in self._file.parent.glob(f"{self._file.name}.*.partial"):
            stale.unlink()  # left by a run that was killed
        with replacing(self._file) as partial:
            save_file(tensors, partial, {"state": json.dumps(state)})
        self._saved_at = time.monotonic()
        self._cost = self._saved_at - started
