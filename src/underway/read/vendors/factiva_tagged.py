"""Factiva with field tags: a table whose rows are HD (title), PD (date), LP and TD (body), ..."""

import re
from collections.abc import Sequence

from underway.read.vendors.containers.line import Line

_HEADER = "SE CLM HD BY CR WC PD ET SN SC NGC GC ED PG VOL LA CY".split()
_CODED = "CO IN NS RE".split()
_FOOTER = [*_CODED, *"CT RF ART IPC IPD PUB AN".split()]
_TAG = re.compile(r"\s*([A-Z]{2,3})(?:[^\S\t]*(\t|\||$)|[^\S\t])")
_CODE = re.compile(r"\s*(?:\w+ ?:|$)")
_CELL_OF_TAG = {
    "HD": "title",
    "PD": "date",
    "SN": "source",
    "SE": "section",
    "BY": "byline",
    "LA": "language",
    "WC": "word_count",
}


def is_tagged(lines: Sequence[Line]) -> bool:
    tags = {found[1] for line in lines if (found := _TAG.match(line.raw))}
    return "PD" in tags and len(tags & {"HD", "WC", "SN", "LP"}) > 1


def read_tagged(lines: Sequence[Line]) -> list[tuple[dict[str, str], list[str]]]:
    """The fields and the lines of the body, for each article."""
    matches = [_TAG.match(line.raw) for line in lines]
    # "TD Bank said" is a tag only in a copy whose table has become spaces.
    is_table = any(found and found[1] == "PD" and found[2] is not None for found in matches)
    articles: list[dict[str, list[str]]] = [{}]
    tag = ""
    for line, found in zip(lines, matches, strict=True):
        value = line.raw
        if found and (found[2] is not None or not is_table):
            rest = line.raw[found.end() :].rstrip().removesuffix("|" if found[2] == "|" else "")
            if found[1] == "HD" and "PD" in articles[-1] and (found[2] or "AN" in articles[-1]):
                articles.append({})
            if _may_follow(found[1], rest, articles[-1]):
                tag, value = found[1], rest
        articles[-1].setdefault(tag, []).append(value)
    return [_fields_and_body(rows) for rows in articles]


def _may_follow(tag: str, value: str, rows: dict[str, list[str]]) -> bool:
    if tag in rows or (tag in _CODED and not _CODE.match(value)):
        return False
    in_body = "LP" in rows or "TD" in rows
    return (
        tag in ("LP", "TD") or (tag in _FOOTER and "PD" in rows) or (tag in _HEADER and not in_body)
    )


def _fields_and_body(rows: dict[str, list[str]]) -> tuple[dict[str, str], list[str]]:
    fields = {
        cell: " ".join(rows[tag]).strip() for tag, cell in _CELL_OF_TAG.items() if tag in rows
    }
    if "TD" in rows:
        fields.pop("word_count", None)  # it only serves to tell a lead from a whole article
    return fields, [*rows.get("LP", []), "", *rows.get("TD", [])]
