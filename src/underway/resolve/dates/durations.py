"""Count back from "for a fifth day" or "the three-week-old strike" to the day it began."""

from datetime import date

from underway.resolve.counts.numbers import NUMBER
from underway.resolve.dates.expressions import ORDINAL, before, read_count
from underway.resolve.dates.period import Period
from underway.resolve.patterns import lower_pattern

_UNIT = "(?P<unit>day|night|week|month)"
_NTH = rf"(?P<count>{ORDINAL}) (?:(?:straight|consecutive|successive|full) )?{_UNIT}\b"
# Each form, with whether it fits any event or only one that lasts, and the units whose count
# includes the current one: a strike's fifth day is four days after its first.
_FORMS = [
    (rf"\b(?:for|enter\w*) (?:an?|the|its|their) {_NTH}", True, ("day", "week", "month")),
    (
        rf"""(?:\b(?:in|into|on|reach\w*|mark\w*|beg[ai]n\w*) |^|, )(?:an?|the|its|their) {_NTH}""",
        False,
        ("day", "week", "month"),
    ),
    (rf"\b(?:for|in) the (?:past|last) (?:(?P<count>{NUMBER}) )?{_UNIT}s?\b", True, ("day",)),
    (
        rf"""\b(?:end\w*|call\w+ off|suspend\w*|abandon\w*|lift\w*) (?:an?|the|their|its)
        \ (?P<count>{NUMBER})[- ]{_UNIT}\b""",
        False,
        ("day",),
    ),
    (rf"\b(?P<count>{NUMBER}|the)[- ]{_UNIT}[- ]old\b(?! (?:baby|boy|girl|child|gov))", False, ()),
    (rf"\bafter (?P<count>{NUMBER}) {_UNIT}s (?=of (?:\w+ )?strik|on )", False, ()),
    (
        rf"""\bha(?:s|ve) been (?:on|out|\w+ing)\b[^,;]{{0,50}}?\bfor (?:\w+ (?:than )?)??
        (?P<count>{NUMBER}|a) {_UNIT}s?\b""",
        False,
        (),
    ),
]
_PATTERNS = [(lower_pattern(form), general, inclusive) for form, general, inclusive in _FORMS]
_WEEKLY = lower_pattern(r"for (?!the (?:past|last))")  # "marched for a ninth week": once a week
_ANY_UNIT = lower_pattern(rf"\b{_UNIT}")


def count_back(text: str, last: date, *, lasting: bool) -> Period | None:
    """The period up to `last` for which a lower-case sentence says that the event has run."""
    for form, general, inclusive in _PATTERNS if _ANY_UNIT.search(text) else ():
        if (general or lasting) and (found := form.search(text)):
            unit = found["unit"].replace("night", "day")
            if unit != "day" and not lasting and _WEEKLY.match(found[0]):
                return None
            start = before(last, read_count(found["count"] or "a") - (unit in inclusive), unit)
            return start and start.until(last)
    return None
