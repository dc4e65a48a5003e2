"""Check a user's value for a config's field, and convert it if it came as text."""

import math
import os
from typing import Any, Literal, get_args, get_origin

from underway.errors import InputError

_SHARES = ("threshold", "held_out", "dropout", "low", "high")
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def convert(name: str, value: Any, kind: Any) -> Any:
    try:
        converted = 0 if name == "patience" and str(value) == "0" else _convert(value, kind)
        if name in _SHARES and converted >= 1:
            raise ValueError("a number from 0 to below 1")
        if name == "rate" and not converted:
            raise ValueError("a number above 0")
        if name == "window" and converted % 2 == 0:
            raise ValueError("an odd number, since the word is in the middle")
    except ValueError as wanted:
        raise InputError(f"{name}: {value!r} is not {wanted}.") from None
    return converted


def _convert(value: Any, kind: Any) -> Any:
    """A ValueError says what was wanted."""
    if get_origin(kind) is tuple:
        parts = value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()
        if not parts:
            raise ValueError("a list with commas")
        try:
            return tuple(_convert(part, get_args(kind)[0]) for part in parts)
        except ValueError as wanted:
            raise ValueError(f"a list in which each is {wanted}") from None
    if get_origin(kind) is Literal or kind is bool:
        choices = _YES_OR_NO if kind is bool else {c.lower(): c for c in get_args(kind)}
        if str(value).lower() not in choices:
            raise ValueError(f"one of {', '.join(get_args(kind) or ('true', 'false'))}")
        return choices[str(value).lower()]
    if kind in (int, float):
        try:
            number = kind(str(value))
        except ValueError:
            number = -1
        if not (kind is int) <= number < math.inf:
            raise ValueError("a whole number above 0" if kind is int else "a number, 0 or more")
        return number
    return os.fspath(value) if isinstance(value, os.PathLike) else value
