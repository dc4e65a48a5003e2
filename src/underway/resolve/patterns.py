"""Regular expressions for rules, which cost nothing until they are first used."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, wrapped: str, flags: re.RegexFlag) -> None:
        self.pattern = re.sub(r"\n *", "", wrapped)
        self.flags = flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self.flags), name)
        setattr(self, name, method)
        return method


def pattern(wrapped: str) -> re.Pattern[str]:
    """A case-blind pattern. Line breaks and indents don't count, and other spaces do."""
    return cast(re.Pattern[str], _Lazy(wrapped, re.IGNORECASE))


def lower_pattern(wrapped: str) -> re.Pattern[str]:
    """The same for text that is in lower case already, which it searches twice as fast."""
    return cast(re.Pattern[str], _Lazy(wrapped, re.NOFLAG))
