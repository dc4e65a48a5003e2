"""Where training runs, in what precision, and what it may run out of."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from safetensors import SafetensorError

from underway.errors import InputError, UnderwayError


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, number = name.partition(":")
    if name != "cpu" and not (kind == "cuda" and (number or "0").isdecimal()):
        raise InputError(f"device: {name!r} is not auto, cpu, cuda or cuda:N.")
    if kind == "cuda" and int(number or 0) >= torch.cuda.device_count():
        raise InputError(f"device: PyTorch finds no {name} here. Leave --device out.")
    return torch.device(name)


def mixed_precision(device: torch.device) -> torch.autocast:
    """bf16 where the hardware has it. Elsewhere it is slower than fp32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


@contextmanager
def shortages_explained() -> Iterator[None]:
    try:
        yield
    except SafetensorError as error:
        raise UnderwayError(f"Weights can't be written ({error}). Is the disk full?") from error
    except torch.OutOfMemoryError as error:
        raise UnderwayError("The GPU's memory is full. Free it, or use --device cpu.") from error
