"""Score the event table's dates, places, counts and merging against labels/event-facts-*.jsonl.

Usage: events.py DATA dev|test. docs/events.md gives the method.
"""

import gzip
import hashlib
import json
import sys
from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment

import underway
from underway.resolve.places.gazetteer import Level, Naming, Place, load_gazetteer

LABELS = Path(__file__).parent.parent / "labels"
TOLLS = ("killed", "injured", "arrested")
COLUMNS = {"date": "date", "place": "country", "size": "size_low", **{kind: kind for kind in TOLLS}}
NOWHERE = Place(Level.TOWN, "", None, "", None, None, None, 0)


def load(data, split):
    """The labelled articles, each with its `events`."""
    lines = (LABELS / f"event-facts-{split}.jsonl").read_bytes().splitlines()
    labels = {row["id"]: row for row in map(json.loads, lines)}
    articles = []
    for corpus in sorted({row["corpus"] for row in labels.values()}):
        with gzip.open(data / f"{corpus}.jsonl.gz") as rows:
            articles += [
                row | labels[row["id"]] for row in map(json.loads, rows) if row["id"] in labels
            ]
    for article in articles:
        if not hashlib.sha256(article["text"].encode()).hexdigest().startswith(article["sha256"]):
            sys.exit(f"{article['id']}: the corpus's text is not the text that was labelled.")
    return articles


def match(articles):
    """Each labelled event that the model detects, with its `row`: None if another one took it."""
    results = underway.extract(
        [{k: a.get(k) for k in ("id", "date", "title", "text")} for a in articles]
    )
    rows = {row["event_id"]: row for row in results.events.iter_rows(named=True)}
    names = results.spans.filter(pl.col("role").is_in(["place", "country"]))
    names = names.sort("role", descending=True, maintain_order=True)
    found = defaultdict(lambda: defaultdict(set))
    for mention in results.mentions.iter_rows(named=True):
        found[mention["article_id"]][mention["event_id"]].add((mention["field"], mention["start"]))
    matched = []
    for article in articles:
        sentences = found[article["id"]]
        tagged = names.filter(article_id=article["id"]).select("field", "start", "text").rows()
        events = []
        for event in article["events"]:
            own = {(field, start) for field, start, _ in event["sentences"]}
            shares = [len(own & other) / len(own | other) for other in sentences.values()]
            inside = (
                n for f, at, n in tagged for g, a, b in event["sentences"] if f == g and a <= at < b
            )
            if any(shares):
                events.append(
                    event
                    | {"article": article, "shares": shares, "name": next(inside, ""), "row": None}
                )
        if events:
            # Events that share their sentences are told apart by place and date.
            candidates = [rows[event_id] for event_id in sentences]
            gains = np.array([e["shares"] for e in events])
            gains *= 1 + 0.5 * np.array(
                [
                    [bool(place_right(e, row)) + bool(date_right(e, row)) for row in candidates]
                    for e in events
                ]
            )
            for one, other in zip(*linear_sum_assignment(-gains), strict=True):
                events[one]["row"] = candidates[other] if gains[one, other] else None
        matched += events
    return matched, results.events


def date_right(event, row):
    if "date" not in event:
        return None
    first, last = map(date.fromisoformat, event["date"])
    if not row.get("date") or event["precision"] == "day":
        return row.get("date") == first
    return first <= row["date"] <= last


def place_right(event, row):
    if "level" not in event:
        return None
    if event["level"] == "country":
        return row.get("country") == event.get("country")
    if event["level"] == "admin1" or "at" not in event:
        region = (row.get("country"), row.get("admin1")) == (
            event.get("country"),
            event.get("admin1"),
        )
        return event["level"] == "admin1" and region
    spot = replace(NOWHERE, latitude=row.get("latitude"), longitude=row.get("longitude"))
    return spot.km_to(replace(NOWHERE, latitude=event["at"][0], longitude=event["at"][1])) <= 50


def size_right(event, row):
    """The two ranges overlap, and ours is not far the wider."""
    if "size" not in event:
        return None
    low, high = event["size"]
    if row.get("size_low") is None:
        return False
    return low / 5 <= row["size_low"] <= high and low <= row["size_high"] <= 5 * high


CHECKS = {
    "date": date_right,
    "place": place_right,
    "size": size_right,
    **{
        kind: lambda e, row, kind=kind: row.get(kind) == e[kind] if kind in e else None
        for kind in TOLLS
    },
}


def judge(matched, check, row_of=lambda event: event["row"] or {}):
    """(event, right) where its text gives the fact. Another report's value for it is right too."""
    reports = defaultdict(list)
    for event in matched:
        reports[event["event"]].append(event)
    return [
        (event, any(check(report, row_of(event)) for report in reports[event["event"]]))
        for event in matched
        if check(event, {}) is not None
    ]


def publication_date(event):
    published = event["article"]["date"]
    return {"date": published and date.fromisoformat(published)}


def largest_namesake(event):
    places = [e.place for e in load_gazetteer().find(event["name"]) if e.naming <= Naming.ALTERNATE]
    place = max(
        places,
        key=lambda p: (p.level in (Level.TOWN, Level.COUNTRY), p.population),
        default=NOWHERE,
    )
    return {name: getattr(place, name) for name in ("country", "admin1", "latitude", "longitude")}


def pairs(matched, key):
    """Pairs of reports in different articles that have the same key."""
    groups = defaultdict(list)
    for number, event in enumerate(matched):
        groups[key(event) or number].append(number)
    every = (pair for group in groups.values() for pair in combinations(group, 2))
    return {(a, b) for a, b in every if matched[a]["article"] is not matched[b]["article"]}


def merged_pairs(matched):
    return pairs(matched, lambda e: e["event"]), pairs(
        matched, lambda e: e["row"] and e["row"]["event_id"]
    )


def share(rights):
    return f"{np.mean(rights):.1%} of {len(rights)}" if rights else "none"


def report_facts(matched):
    judged = {name: judge(matched, check) for name, check in CHECKS.items()}
    judged["counts"] = [pair for name in ("size", *TOLLS) for pair in judged[name]]
    judged["date, baseline"] = judge(matched, date_right, publication_date)
    judged["place, baseline"] = judge(matched, place_right, largest_namesake)
    for name, results in judged.items():
        parts = defaultdict(list)
        kind = {"date": "basis", "place": "level"}.get(name.partition(",")[0])
        for event, right in results:
            for part in filter(None, (event["article"]["corpus"], event.get(kind))):
                parts[part].append(right)
        details = "; ".join(f"{part} {share(rights)}" for part, rights in sorted(parts.items()))
        print(f"{name}: {share([right for _, right in results])} ({details})")
    for name, column in COLUMNS.items():
        right = {id(event) for event, is_right in judged[name] if is_right}
        filled = (event for event in matched if (event["row"] or {}).get(column) is not None)
        print(f"{name}, right where filled: {share([id(event) in right for event in filled])}")


def report_merging(matched):
    gold, ours = merged_pairs(matched)
    both = len(gold & ours)
    score = 2 * both / (len(gold) + len(ours))
    print(f"merging: F1 {score:.3f}, {both} of {len(gold)} pairs found, {len(ours) - both} wrong")


def main(data, split):
    articles = load(data, split)
    matched, table = match(articles)
    labelled = sum(len(article["events"]) for article in articles)
    print(f"{len(articles)} articles, {labelled} labelled events, {len(table)} rows")
    print("filled:", {name: f"{table[name].is_not_null().mean():.0%}" for name in table.columns})
    with_rows = [event for event in matched if event["row"]]
    for title, events in (("that the model detects", matched), ("with their own row", with_rows)):
        print(f"\nThe {len(events)} events {title}")
        report_facts(events)
        report_merging(events)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
