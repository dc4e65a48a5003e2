"""Merge the reports of one event across articles."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from underway.findings import ATTACK, STRIKE
from underway.resolve.accounts import Report
from underway.resolve.merging.likeness import CONTINUED_GAP, IMPOSSIBLE, PRESS_DELAY, likeness
from underway.resolve.merging.profile import Profile
from underway.resolve.places.gazetteer import Level, name_key

_BLOCK_DAYS = 7
_LONGEST_SEARCH = 54  # blocks
_MOST_COMPARED = 60  # in a block, so that time stays in step with the events
_CLEAR_LEAD = 0.5
_LEAST_FOR_FOLLOW_UP = -1.3


@dataclass(eq=False)
class Merged:
    """`reports` decide the event's facts. `reprints` only repeat them."""

    reports: list[Report]
    reprints: list[Report]
    lasting: bool = False
    nationwide: bool = False


@dataclass(eq=False)
class _Cluster:
    profile: Profile
    reports: list[Report]


def merge(reports: Iterable[Report], originals: Mapping[str, str]) -> Iterator[Merged]:
    """The result does not depend on the order of `reports`."""
    own, reprints = _set_reprints_aside(sorted(reports, key=lambda r: r.order), originals)
    datable = []
    for report in own:
        if profile := Profile.of(report):
            datable.append((profile, report))
        else:
            yield Merged([report], reprints.get(report.id, []))
    for cluster in _clusters(datable):
        copies = [copy for report in cluster.reports for copy in reprints.get(report.id, ())]
        yield Merged(cluster.reports, copies, cluster.profile.lasting, cluster.profile.nationwide)


def _clusters(reports: list[tuple[Profile, Report]]) -> list[_Cluster]:
    """Precise reports found the events. A vague one may join one, but never links two."""
    clusters = []
    blocks: defaultdict[Hashable, dict[_Cluster, None]] = defaultdict(dict)
    for profile, report in sorted(reports, key=lambda pair: pair[0].vagueness):
        near = (blocks[key] for key in _keys(profile, search=True) if key in blocks)
        latest = {c: None for block in near for c in islice(reversed(block), _MOST_COMPARED)}
        if cluster := _best(latest, profile, report):
            cluster.reports.append(report)
            cluster.profile = cluster.profile.joined(profile)
        else:
            clusters.append(cluster := _Cluster(profile, [report]))
        for key in _keys(cluster.profile, search=False):
            blocks[key][cluster] = None
    return clusters


def _set_reprints_aside(
    reports: list[Report], originals: Mapping[str, str]
) -> tuple[list[Report], dict[str, list[Report]]]:
    """A copy's "yesterday" is the original's, so its events are matched by their sentences."""
    copied = set(originals.values())
    own: list[Report] = []
    by_sentence: defaultdict[tuple[str, int], list[int]] = defaultdict(list)  # indexes into `own`
    reprints: defaultdict[str, list[Report]] = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.article in originals):
        story = originals.get(report.article, report.article)
        sentences = [(story, s) for s in report.account.wording] if story in copied else []
        told = sorted({index for sentence in sentences for index in by_sentence[sentence]})
        if same := [own[index] for index in told if own[index].article != report.article]:
            match = max(same, key=lambda r: _overlap(r, report))
            reprints[match.id].append(report)
        else:
            for sentence in sentences:
                by_sentence[sentence].append(len(own))
            own.append(report)
    return sorted(own, key=lambda r: r.order), reprints


def _overlap(a: Report, b: Report) -> tuple[bool, int]:
    places = [
        r.account.location and (r.account.location.name or r.account.location.place) for r in (a, b)
    ]
    return places[0] == places[1], len(a.account.wording & b.account.wording)


def _keys(profile: Profile, *, search: bool) -> Iterator[Hashable]:
    """An event is filed under its place and the areas around it, for each week of its window."""
    location, window = profile.location, profile.window
    place = location.place if location else None
    areas: list[Hashable] = [] if search and location else [None]
    if place:
        areas += [place.country, (place.country, place.admin1)]
    if location and location.level == Level.TOWN:
        areas.append(name_key(location.name or (place.name if place else "")))
    margin = 0 if not search else CONTINUED_GAP if profile.lasting else PRESS_DELAY
    first, last = (
        (day.toordinal() + shift) // _BLOCK_DAYS
        for day, shift in ((window.first, -margin), (window.last, margin))
    )
    for week in range(max(first, last - _LONGEST_SEARCH), last + 1):
        for area in areas:
            yield area, week


def _told_apart(a: Report, b: Report) -> bool:
    """One article's events are distinct, though it may come back to a strike under two names."""
    return a.article == b.article and not a.account.category == b.account.category == STRIKE


def _best(events: Iterable[_Cluster], profile: Profile, report: Report) -> _Cluster | None:
    possible = sorted(
        (
            (score, event)
            for event in events
            if (score := likeness(event.profile, profile)) > IMPOSSIBLE
            if not any(_told_apart(other, report) for other in event.reports[-_MOST_COMPARED:])
        ),
        key=lambda pair: -pair[0],
    )
    scored = [(score, event) for score, event in possible if score > 0]
    if not scored:
        return _only_antecedent(possible, profile)
    if len(scored) > 1 and scored[0][0] - scored[1][0] < _CLEAR_LEAD:
        # It could be either, which is no matter if nothing tells the two apart.
        first, second = (event.profile for _, event in scored[:2])
        if likeness(first, second) <= 0:
            return None
        return max((event for _, event in scored[:2]), key=lambda event: len(event.reports))
    return scored[0][1]


def _only_antecedent(possible: list[tuple[float, _Cluster]], profile: Profile) -> _Cluster | None:
    """A follow-up on "the bombing in Manchester" needs no more, if there was just one that week."""
    attacks = [pair for pair in possible if pair[1].profile.category == ATTACK]
    if profile.category != ATTACK or profile.exact or len(attacks) != 1:
        return None
    score, event = attacks[0]
    return event if score > _LEAST_FOR_FOLLOW_UP else None
