"""Keep transformers' bars and reports off the terminal: they concern heads that aren't used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import transformers

_logging: Any = transformers.logging


@contextmanager
def quietly() -> Iterator[None]:
    verbosity, bars = _logging.get_verbosity(), _logging.is_progress_bar_enabled()
    _logging.set_verbosity_error()
    _logging.disable_progress_bar()
    try:
        yield
    finally:
        _logging.set_verbosity(verbosity)
        if bars:
            _logging.enable_progress_bar()
