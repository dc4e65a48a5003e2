"""Merge the reports of one event across articles."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from underway.findings import STRIKE
from underway.resolve.accounts import Report
from underway.resolve.merging.likeness import Profile, likeness
from underway.resolve.places.gazetteer import Level

_BLOCK_DAYS = 7
_LONGEST_SEARCH = 54  # blocks
_MOST_COMPARED = 60  # in a block, so that time stays in step with the events
_CLEAR_LEAD = 0.5


@dataclass(eq=False)
class Merged:
    """`reports` decide the event's facts. `reprints` only repeat them."""

    profile: Profile
    reports: list[Report]
    reprints: list[Report] = field(default_factory=list)


def merge(reports: Iterable[Report], originals: Mapping[str, str]) -> list[Merged]:
    """The result does not depend on the order of `reports`."""
    own, reprints = _set_reprints_aside(sorted(reports, key=lambda r: r.order), originals)
    events: list[Merged] = []
    blocks: defaultdict[Hashable, dict[Merged, None]] = defaultdict(dict)
    # Precise reports found the events. A vague one may join one, but never links two.
    for profile, report in sorted(
        ((Profile.of(r), r) for r in own), key=lambda pair: pair[0].vagueness
    ):
        near = {
            e: None for key in _keys(profile, search=True) for e in _latest(blocks.get(key, {}))
        }
        event = _best(near, profile, report)
        if event:
            event.reports.append(report)
            event.profile = event.profile.joined(profile)
        else:
            events.append(event := Merged(profile, [report]))
        event.reprints += reprints.get(report.id, [])
        for key in _keys(event.profile, search=False):
            blocks[key][event] = None
    return events


def _set_reprints_aside(
    reports: list[Report], originals: Mapping[str, str]
) -> tuple[list[Report], dict[str, list[Report]]]:
    """A copy's "yesterday" is the original's, so its events are matched by their sentences."""
    by_story: defaultdict[str, list[Report]] = defaultdict(list)
    reprints: defaultdict[str, list[Report]] = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.article in originals):
        told = by_story[originals.get(report.article, report.article)]
        same = [
            r
            for r in told
            if r.article != report.article and r.account.wording & report.account.wording
        ]
        if same:
            match = max(same, key=lambda r: _overlap(r, report))
            reprints[match.id].append(report)
        else:
            told.append(report)
    return sorted((r for told in by_story.values() for r in told), key=lambda r: r.order), reprints


def _overlap(a: Report, b: Report) -> tuple[bool, int]:
    places = [
        r.account.location and (r.account.location.name or r.account.location.place) for r in (a, b)
    ]
    return places[0] == places[1], len(a.account.wording & b.account.wording)


def _latest(block: dict[Merged, None]) -> Iterator[Merged]:
    return (event for event, _ in zip(reversed(block), range(_MOST_COMPARED), strict=False))


def _keys(profile: Profile, *, search: bool) -> Iterator[Hashable]:
    """An event is filed under its place and the areas around it, for each week of its window."""
    if not (window := profile.window):
        return
    last = window.last.toordinal() // _BLOCK_DAYS
    first = window.first.toordinal() // _BLOCK_DAYS - (2 if search else 0)
    location = profile.location
    place = location and location.place
    areas: list[Hashable] = [None, place.country if place else None]
    if place and place.level < Level.COUNTRY:
        areas.append((place.country, place.admin1))
    if location and location.level == Level.TOWN:
        areas.append(location.name or place)
    if search and place:
        areas = areas[1:]
    for week in range(max(first, last - _LONGEST_SEARCH), last + 1 + search):
        for area in dict.fromkeys(areas):
            yield area, week


def _told_apart(a: Report, b: Report) -> bool:
    """One article's events are distinct, though it may come back to a strike under two names."""
    strike = a.account.category == b.account.category == STRIKE
    return a.article == b.article and (not strike or bool(a.account.wording & b.account.wording))


def _best(events: Iterable[Merged], profile: Profile, report: Report) -> Merged | None:
    scored = sorted(
        (
            (score, event)
            for event in events
            if (score := likeness(event.profile, profile)) > 0
            if not any(_told_apart(other, report) for other in event.reports[-_MOST_COMPARED:])
        ),
        key=lambda pair: -pair[0],
    )
    if len(scored) > 1 and scored[0][0] - scored[1][0] < _CLEAR_LEAD:
        # It could be either, which is no matter if nothing tells the two apart.
        first, second = (event.profile for _, event in scored[:2])
        if likeness(first, second) <= 0:
            return None
    return scored[0][1] if scored else None
