"""The row of `events` for the merged reports of one event."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from underway.findings import distinct_phrases
from underway.resolve.accounts import Account
from underway.resolve.dates.period import combine
from underway.resolve.merging.merge import Merged
from underway.resolve.places.gazetteer import Level
from underway.resolve.places.home_towns import source_key
from underway.resolve.places.location import Location

LIST_COLUMNS = {
    "claims": "claim",
    "triggers": "trigger",
    "participants": "participant",
    "organizers": "organizer",
    "targets": "target",
    "facilities": "fname",
}
# A district is given as the region that it lies in.
_PLACE_PRECISIONS = {
    Level.TOWN: "city",
    Level.DISTRICT: "admin1",
    Level.REGION: "admin1",
    Level.COUNTRY: "country",
}


def event_row(
    event: Merged, originals: Mapping[str, str], best_mentions: Mapping[str, str]
) -> dict[str, object]:
    """`best_mentions` has the id of each report's best sentence."""
    reports = sorted(event.reports, key=lambda report: report.order)
    accounts = [report.account for report in reports]
    every = [*accounts, *(reprint.account for reprint in event.reprints)]
    best = max(reports, key=lambda report: report.account.score)
    stories = {originals.get(r.article, r.article): r.source for r in reversed(reports)}
    return {
        "event_id": reports[0].id,
        "first_reported": reports[0].published,
        **_time(accounts, lasting=event.lasting),
        **_place(
            [a for a in accounts if a.nationwide and a.location and event.nationwide] or accounts
        ),
        "category": Counter(account.category for account in accounts).most_common(1)[0][0] or None,
        **{
            column: list(distinct_phrases(p for a in accounts for p in a.phrases.get(role, ())))
            or None
            for column, role in LIST_COLUMNS.items()
        },
        **_size(every),
        **{
            kind: _highest(a.tolls.get(kind) for a in every)
            for kind in ("killed", "injured", "arrested")
        },
        "ongoing": any(account.ongoing for account in accounts),
        "n_articles": len(stories),
        "n_sources": len(set(map(source_key, filter(None, stories.values())))) or None,
        "score": best.account.score,
        "sentence": best.account.sentence,
        "best_mention_id": best_mentions[best.id],
    }


def _time(accounts: Sequence[Account], *, lasting: bool) -> dict[str, object]:
    stated = [a.period for a in accounts if a.period and a.date_is_stated]
    published = [a.period for a in accounts if a.period and not a.date_is_stated]
    if lasting and (common := Counter(p.first for p in stated).most_common(1)) and common[0][1] > 1:
        stated = [
            period for period in stated if period.first >= common[0][0]
        ]  # a stray earlier start
    # A publication date says that a strike still ran, but not that a march took another day.
    to_the_day = [period for period in stated if period.precision == "day"]
    brief = to_the_day or [p for p in stated if not p.lasts] + published[:1] or stated
    if not (period := combine(stated + published if lasting else brief)):
        return {"date_basis": "unknown"}
    from_text = (period.first, period.precision) in ((p.first, p.precision) for p in stated)
    return {
        "date": period.first,
        "end_date": period.last,
        "date_precision": period.precision,
        "date_basis": "text" if from_text else "publication",
    }


def _place(accounts: Sequence[Account]) -> dict[str, object]:
    locations = [account.location for account in accounts if account.location]
    if not locations:
        return {}
    return location_cells(
        min(locations, key=lambda at: (at.level, bool(at.name), at.basis != "text"))
    )


def location_cells(location: Location) -> dict[str, object]:
    row: dict[str, object] = {"place": location.name, "place_basis": location.basis}
    if place := location.place:
        row |= {
            "admin1": place.admin1,
            "country": place.country,
            "place": location.name or place.name,
        }
        # The middle of a country says nothing of where a village in it is.
        if not location.name or place.level < Level.COUNTRY:
            row |= {
                "latitude": place.latitude,
                "longitude": place.longitude,
                "geonames_id": place.geonames_id,
                "place_precision": _PLACE_PRECISIONS[place.level],
            }
    return row


def _size(accounts: Sequence[Account]) -> dict[str, object]:
    sizes = [size for account in accounts for size in account.sizes]
    if not sizes:
        return {}
    return {
        "size_low": min(size.low for size in sizes),
        "size_high": max(size.high for size in sizes),
        "size_text": "; ".join(distinct_phrases(size.text for size in sizes)),
    }


def _highest(counts: Iterable[int | None]) -> int | None:
    return max((count for count in counts if count is not None), default=None)
