"""Errors whose message is meant for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class UnderwayError(Exception):
    """The work failed, for the reason in the message."""


class InputError(UnderwayError, ValueError):
    """The call is wrong or its input can't be used."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around imports: turn a missing library into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'In a clone of underway, run: pip install ".[{extra}]"'
        raise InputError(f"{purpose} needs {error.name}. {advice}") from None
