"""The closing summary of `underway extract`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

_REASONS_SHOWN = 3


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
        reasons = list(run["skipped_reasons"].items())[:_REASONS_SHOWN]
        lines += [f"  {count:,}: {reason}" for reason, count in reasons]
    first = "ongoing" if only == "ongoing" else "events"
    table = output / f"{first}.{table_format}"
    lines.append(f"The results are in {output}. Start with {output / 'report.html'} or {table}.")
    return "\n".join(lines)


def some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
