"""How well two reports agree. A vague date or place is a debt that other evidence must repay."""

from underway.findings import ATTACK, CLASH, STRIKE
from underway.resolve.merging.profile import Profile
from underway.resolve.places.gazetteer import Level

IMPOSSIBLE = float("-inf")
_STRIKE_GAP, CONTINUED_GAP, PRESS_DELAY = 2, 14, 2  # days
# By the wider of the two places: when they are the same, and when one lies in the other.
_BY_PLACE = {
    Level.TOWN: (0.1, -0.4),
    Level.DISTRICT: (-0.1, -0.4),
    Level.REGION: (-0.1, -0.4),
    Level.COUNTRY: (-0.5, -0.6),
}
_NO_PLACE = -2.0
_VAGUE_TIME, _SAME_VAGUE_TIME = -0.6, -0.1
_OTHER_CATEGORY = -0.9  # the model confuses them, though seldom an attack with a march
_PER_ROLE, _PER_NAME, _ALL_WORDS = 0.6, 0.6, 4.0
_MOST_FOR_MARCHES, _OTHER_SIZE = 1.4, -0.3
_SAME_TRADE, _SAME_START, _SAME_TOLL, _OTHER_TOLL = 0.9, 0.7, 0.5, -1.0


def likeness(a: Profile, b: Profile) -> float:
    """Above 0 if they are one event."""
    if (when := _time(a, b)) is None or (where := _place(a, b)) is None:
        return IMPOSSIBLE
    categories = {a.category, b.category}
    striking = categories == {STRIKE}
    if a.actors.oppose(b.actors) or (
        STRIKE in categories and not striking and a.lasting != b.lasting
    ):
        return IMPOSSIBLE
    if a.actors.differ(b.actors, striking=striking) and not _echo(a, b):
        return IMPOSSIBLE
    score = when + where + _PER_ROLE * a.actors.shared(b.actors) + _wording(a, b) + _counts(a, b)
    if len(categories) > 1:
        return score + _OTHER_CATEGORY * (1 + (ATTACK in categories))
    # One trade seldom has two strikes at once, and one city often has.
    return score + (_SAME_TRADE if _same_trade(a, b) else min(when, 0)) if striking else score


def _time(a: Profile, b: Profile) -> float | None:
    gap = a.window.days_from(b.window)
    later = a if a.window.last > b.window.last else b
    runs = a.lasting and b.lasting and a.dated and b.dated
    if runs and gap <= (CONTINUED_GAP if later.continues else _STRIKE_GAP):
        same_start = a.stated and b.stated and a.window.first == b.window.first
        return -0.3 if gap else _SAME_START * same_start
    if a.exact != b.exact and (b if a.exact else a).window.lasts:
        return None  # "protests since June" are not any one of them
    if not (a.exact and b.exact):
        same = a.stated and a.window == b.window
        return None if gap else _SAME_VAGUE_TIME if same else _VAGUE_TIME
    # Papers come out after the event. But with no day stated at all, crowds may march daily.
    stated = a.stated or b.stated
    longest = PRESS_DELAY if stated else a.category in (ATTACK, CLASH)
    if 0 < gap <= longest and not later.stated:
        return -0.5 * gap - (0.5 if stated else 1.0)
    return None if gap else 0


def _place(a: Profile, b: Profile) -> float | None:
    if not (a.location and b.location):
        return _NO_PLACE
    holds = a.location.holds(b.location), b.location.holds(a.location)
    same, nested = _BY_PLACE[max(a.location.level, b.location.level)]
    return same if all(holds) else nested if any(holds) else None


def _echo(a: Profile, b: Profile) -> bool:
    """The model's spans differ, but each text still has the other's words for who and why."""
    roles = ((a.actors.people, b.actors.people), (a.actors.claims, b.actors.claims))
    compared = [(own, others) for own, others in roles if own and others]
    told_apart = a.actors.people & b.actors.people and not a.actors.share_people(b.actors)
    return (
        bool(compared)
        and not told_apart
        and all(own & (others | b.words) or others & a.words for own, others in compared)
    )


def _same_trade(a: Profile, b: Profile) -> bool:
    if a.actors.share_people(b.actors):
        return True
    unnamed = not (a.actors.people and b.actors.people)
    return unnamed and bool(a.actors.people & b.words or b.actors.people & a.words)


def _wording(a: Profile, b: Profile) -> float:
    share = len(a.words & b.words) / max(4, min(len(a.words), len(b.words)))
    score = _ALL_WORDS * share + _PER_NAME * min(2, len(a.names & b.names))
    # A movement's marches all share its leaders and its slogans.
    return score if a.category in (ATTACK, STRIKE) else min(score, _MOST_FOR_MARCHES)


def _may_have_risen(a: Profile, b: Profile) -> bool:
    lower, higher = sorted((a, b), key=lambda profile: profile.tolls["killed"])
    return "toll" in higher.words or higher.published > lower.published


def _counts(a: Profile, b: Profile) -> float:
    score = (
        _OTHER_SIZE if a.size and b.size and max(a.size, b.size) > 8 * min(a.size, b.size) else 0
    )
    for kind in sorted(a.tolls.keys() & b.tolls.keys()):
        fewer, more = sorted((a.tolls[kind], b.tolls[kind]))
        if 1 < more <= 1.5 * fewer:
            score += _SAME_TOLL
        elif kind == "killed" and more > 3 * fewer + 3 and not _may_have_risen(a, b):
            score += _OTHER_TOLL
    return score
