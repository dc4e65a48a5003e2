"""Regular expressions for rules, which cost nothing until they are first used."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str) -> None:
        self.pattern = source

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, re.IGNORECASE), name)
        setattr(self, name, method)
        return method


def pattern(wrapped: str) -> re.Pattern[str]:
    """A case-blind pattern. Line breaks and indents don't count, and other spaces do."""
    return cast(re.Pattern[str], _Lazy(re.sub(r"\n *", "", wrapped)))
