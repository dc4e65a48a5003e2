"""Errors whose message is meant for the user."""


class UnderwayError(Exception):
    """The work failed, for the reason in the message."""


class InputError(UnderwayError, ValueError):
    """The call is wrong or its input can't be used."""
