"""Turn news articles into protest events and ongoing events."""

from importlib import import_module
from typing import TYPE_CHECKING

from underway.errors import InputError, UnderwayError

if TYPE_CHECKING:
    from underway.article import Article
    from underway.run.api import extract
    from underway.run.causes import Causes, causes
    from underway.run.results import Results
    from underway.run.series import Series, series

__all__ = [
    "Article",
    "Causes",
    "InputError",
    "Results",
    "Series",
    "UnderwayError",
    "causes",
    "extract",
    "series",
]

# Loaded on first use, so that the command starts at once.
_HOMES = {
    "Article": "article",
    "extract": "run.api",
    "Results": "run.results",
    "series": "run.series",
    "Series": "run.series",
    "causes": "run.causes",
    "Causes": "run.causes",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'underway' has no attribute {name!r}")
        return getattr(import_module(f"underway.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
