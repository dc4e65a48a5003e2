"""The closing summary of `underway extract`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

_REASONS_SHOWN = 3
_DECISIONS_SHOWN = 10


def summary(run: Mapping[str, Any], output: Path, table_format: str) -> str:
    counts, only = run["counts"], run["settings"]["only"]
    events, mentions = (
        some(counts["events"], "protest event"),
        some(counts["mentions"], "sentence"),
    )
    found = {
        "protests": f"{events} in {mentions}",
        "ongoing": some(counts["ongoing"], "ongoing-event trigger"),
    }
    lines = [
        f"Read {some(counts['articles'], 'article')} in {run['timings']['seconds']:.1f} s.",
        f"Found {found[only] if only else ', and '.join(found.values())}.",
    ]
    if reused := run["timings"]["articles_already_read"]:
        lines.append(f"The model had already read {some(reused, 'article')}.")
    if duplicates := counts["duplicates"]:
        lines.append(f"Counted {some(duplicates, 'reprint')} once with the original.")
    if (at_home := counts.get("articles_with_home_town")) is not None:
        lines.append(f"--source-places named the source of {some(at_home, 'article')}.")
    if undated := counts["undated_articles"]:
        lines.append(f"No date for {some(undated, 'article')}.")
    if unread := counts["unread_dates"]:
        lines.append(f"Could not read {some(unread, 'date')}: see --date-format.")
    if foreign := counts["other_language"]:
        lines.append(f"Not in English, so not scored: {some(foreign, 'article')}.")
    if cut := counts["cut_short"]:
        lines.append(f"Cut short before underway got the text: {some(cut, 'article')}.")
    if skipped := counts["skipped"]:
        lines.append(f"Skipped records or files: {skipped:,}, listed in skipped.{table_format}.")
        lines += commonest_reasons(run["skipped_reasons"])
    if corrections := run.get("corrections"):
        lines += _corrections(corrections, counts["corrected_events"])
    first = "ongoing" if only == "ongoing" else "events"
    table = output / f"{first}.{table_format}"
    lines.append(f"The results are in {output}. Start with {output / 'report.html'} or {table}.")
    return "\n".join(lines)


def _corrections(outcome: Mapping[str, Any], corrected: int) -> list[str]:
    from underway.read.decisions import cite  # slow to load, and --help needs none of it

    lines = [
        f"Applied {outcome['applied']:,} of {some(outcome['decisions'], 'decision')} in"
        f" {outcome['file']}: {some(corrected, 'event')} corrected,"
        f" {outcome['dropped_events']:,} dropped."
    ]
    lists = {
        "Not applied:": ("not_applied", "{action} {mention_id}: {reason}"),
        "Not in the gazetteer, so without coordinates:": ("places_not_found", "{place}"),
    }
    for heading, (key, form) in lists.items():
        if items := outcome[key]:
            shown = items[:_DECISIONS_SHOWN]
            lines.append(heading)
            lines += [f"  {cite(i['row'], i['sheet'])}, {form.format_map(i)}" for i in shown]
            if more := len(items) - len(shown):
                lines.append(f"  and {more:,} more, listed in run.json")
    return lines


def commonest_reasons(reasons: Mapping[str, int]) -> list[str]:
    return [f"  {count:,}: {reason}" for reason, count in list(reasons.items())[:_REASONS_SHOWN]]


def some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
