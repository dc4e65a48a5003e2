"""When a sentence says that its event happened."""

from datetime import date, timedelta
from typing import NamedTuple

from underway.resolve.counts.numbers import NUMBER
from underway.resolve.dates.durations import count_back
from underway.resolve.dates.expressions import Expression, before, find_expressions, read_count
from underway.resolve.dates.freshness import ENDS, can_last, is_present
from underway.resolve.dates.ownership import is_spoken, is_start, own_times
from underway.resolve.dates.period import Period
from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern

_SINCE = lower_pattern(
    r"\b(?:since|as of|starting|beginning|from) (?:(?:on|early|late|earlier|the \w+ of) |mid-)*$"
)
_RANGE = pattern(
    r""",? (?:and|to|until|till|through|into|and (?:continu|last|end)\w+ (?:on|until|into))
    \ (?:(?:on|early|again) )*| ?[-–] ?"""
)
_GOES_ON = lower_pattern(
    r"""\b(?:continu(?:es?|ed|ing)|ongoing|still|remain(?:s|ed)?|ha(?:s|ve) been (?:\w+ing|on|out)
    |(?:is|are) on(?: \w+)? strike|drag\w+ on|indefinite\w*)\b"""
)
GOES_ON_NOW = lower_pattern(r"\b(?:is continuing|continues|(?:is|are) still|remains?)\b")
_NAMES_A_TIME = pattern(
    r"(?<= )(?!Midnight)(?-i:[A-Z][a-z])|\b(?:recent|previous|past|ago|last|season|summer|winter)"
)
_EARLIER = pattern(
    rf"the previous (?:day|night)|(?P<count>{NUMBER}|a) (?P<unit>day|week|month|year)s? earlier"
)
_DAYS_AFTER = lower_pattern(rf"\b(?P<count>{NUMBER}|a|the) (?P<unit>day|week|month|year)s? after\b")


class Timing(NamedTuple):
    period: Period | None
    stated: bool = False  # the sentence gives a time, if not one that can be resolved
    otherwise: bool = False  # it dates something else, such as what someone said
    continues: bool = False  # the event has more days than the one that is named
    starts: bool = False  # the period begins when the event did


def find_timing(passage: Passage, today: date | None, later: Period | None = None) -> Timing:
    """`later` is the time of what this clause came before, as in "..., a day after the riot"."""
    times = [time for time in find_expressions(passage.text, today) if time.start >= passage.body]
    if today and len(times) == 1 and not times[0].period:
        times = [_from_today(passage, times[0], today)]
    later = later or (Period.around(today, "day") if today else None)
    if earlier := _days_before(passage, times, later):
        return Timing(earlier, stated=True)
    own = own_times(passage, times, today)
    period = _stated_period(passage, own, times, today) if own else None
    lasting = can_last(" ".join(trigger.text for trigger in passage.triggers))
    goes_on, ends = bool(_GOES_ON.search(passage.lowered)), bool(ENDS.search(passage.lowered))
    began = bool(own and is_start(passage, own[0]))
    runs_now = (began and goes_on) or (
        lasting and own and GOES_ON_NOW.search(passage.lowered, own[0].end)
    )
    if period and today and runs_now and not ends:
        period = period.until(today)
    if not began and (last := _last_day(period) if own else today):
        period = count_back(passage.lowered, last, lasting=lasting) or period
    others = [t for t in times if t not in own and t.period and t.period.precision == "day"]
    return Timing(
        period,
        stated=bool(own or period) or _has_unread_time(passage, times),
        otherwise=any(is_spoken(passage, time) or not is_present(passage) for time in others),
        starts=began or bool(period and period.lasts),
        continues=began or bool(period and period.lasts) or (lasting and (goes_on or ends)),
    )


def unspoken_times(passage: Passage, today: date | None) -> list[Period | None]:
    """The times in a sentence, other than those at which someone spoke."""
    times = find_expressions(passage.text, today)
    return [time.period for time in times if not is_spoken(passage, time)]


def _has_unread_time(passage: Passage, times: list[Expression]) -> bool:
    """Such as "during Ramadan". The hour alone says nothing of the day."""
    tagged = (Expression(span.start, span.end, None) for span in passage.tagged("etime"))
    unread = [
        span
        for span in tagged
        if span.start >= passage.body and _NAMES_A_TIME.search(passage.text, span.start, span.end)
        if not any(time.start < span.end + 2 and span.start < time.end for time in times)
    ]
    return bool(own_times(passage, unread, None))


def _from_today(passage: Passage, time: Expression, today: date) -> Expression:
    """In the present tense, "the previous day" counts from publication."""
    found = _EARLIER.fullmatch(passage.text, time.start, time.end)
    if not found or not is_present(passage):
        return time
    return time._replace(
        period=before(today, read_count(found["count"] or "a"), found["unit"] or "day")
    )


def _last_day(period: Period | None) -> date | None:
    return period.last if period and period.precision == "day" and not period.lasts else None


def _days_before(passage: Passage, times: list[Expression], later: Period | None) -> Period | None:
    """For "he resigned on Friday, two days after the riot"."""
    found = "after" in passage.lowered and _DAYS_AFTER.search(passage.lowered)
    if not found or not passage.triggers or passage.triggers[0].start < found.end():
        return None
    if any(time.start > found.end() for time in times):
        return None
    last = _last_day(times[0].period if times else later)
    return before(last, read_count(found["count"]), found["unit"]) if last else None


def _stated_period(
    passage: Passage, own: list[Expression], times: list[Expression], today: date | None
) -> Period | None:
    chosen, period = own[0], own[0].period
    for other in own[1:]:  # "on Monday" is better than "this week"
        within = period and other.period and not period.days_from(other.period)
        if within and period and other.period and other.period.vagueness < period.vagueness:
            chosen, period = other, other.period
    if not period:
        return None
    for other in times:
        if other != chosen and (whole := _range(passage, *sorted((chosen, other)))):
            return whole
    since = _SINCE.search(passage.before(chosen.start, 40))
    if not since or not today or passage.after(chosen.end).startswith("'s"):
        return period
    runs = since[0].startswith("since") or _GOES_ON.search(passage.lowered)
    return period.until(today) if runs else period


def _range(passage: Passage, left: Expression, right: Expression) -> Period | None:
    gap = left.end, right.start
    ended = is_start(passage, left) and ENDS.search(passage.lowered, *gap)
    if not (left.period and right.period and (ended or _RANGE.fullmatch(passage.text, *gap))):
        return None
    first, last = left.period.first, right.period.last
    if first > last and "day" in passage.lowered[left.start : left.end]:
        first -= timedelta(7)  # "from Friday to Monday", in a Friday's paper
    elif first > last and (first.month, first.day) != (2, 29):
        first = first.replace(year=last.year)  # "between July 30 and August 2, 2010"
    return Period(first, last, left.period.precision, lasts=True) if first <= last else None
