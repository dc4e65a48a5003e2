"""Check what the page sends."""

import re
from collections.abc import Callable, Mapping
from inspect import Signature
from typing import Any

from underway.errors import InputError

_LONGEST_NAME = 60


def arguments_for(signature: Signature, body: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {}
    for name, parameter in signature.parameters.items():
        try:
            if name in body or parameter.default is parameter.empty:
                arguments[name] = _READERS[name](body[name])
        except (KeyError, TypeError, ValueError):
            raise InputError(f"The {name} is missing or can't be used.") from None
    return arguments


def _exactly(kind: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError
        return value

    return read


def _short_text(value: Any) -> str:
    text = " ".join(str.split(value))
    if not 0 < len(text) <= _LONGEST_NAME or re.search("[\0\ud800-\udfff]", text):
        raise ValueError
    return text


def _id(value: Any) -> int:
    if not 0 <= (key := int(value, 10)) < 2**63:
        raise ValueError
    return key


_READERS: dict[str, Callable[[Any], Any]] = {
    "name": _short_text,
    "token": _short_text,
    "id": _id,
    "holding": lambda ids: list(map(_id, _exactly(list)(ids))),
    "query": _exactly(str),
    "order": _exactly(str),
    "count": _exactly(int),
    "settles": _exactly(bool),
    "answer": lambda answer: answer,  # the task checks it against the item
}
