"""The open corpora that the labels point into. Those marked "evaluate only" are not here."""

import gzip
import json
import re
from pathlib import Path
from typing import Any

from underway.errors import InputError

CORPORA = ("protest-sentences", "current-events", "wikinews", "ecb-plus")

Fields = dict[str, str]

# Label offsets count in the output of these rules: changing one invalidates labels.
_DETOKENISE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"`` ?", "“"),
        (r" ?' ?'", "”"),
        (r'" ([^"]*?) "', r'"\1"'),
        (r'^" ', '"'),
        (r' "$', '"'),
        (r'(?<=[,.]) "(?= )', '"'),
        (r"(?<=\d) - (?=\w)", "-"),
        (r" ?([’']) ?(s|t|re|ve|ll|d|m)\b(?![’'])", r"\1\2"),
        (r" n([’'])t\b", r"n\1t"),
        (r"(?<!\S)['`] ([^']*?) '(?!\S)", r"'\1'"),
        (r"(?<=s) '(?= )", "'"),
        (r" ([,;:!?%)\]”’]|\.(?!\d))", r"\1"),
        (r"([(\[“‘$#£]) ", r"\1"),
    ]
]
# ECB+ also splits at every hyphen and inside numbers and initials.
_REJOIN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\w) - (?=\w)", "-"),
        (r"(?<=\d), (?=\d{3}\b)", ","),
        (r"(?<=\d)([.:]) (?=\d)", r"\1"),
        (r"(?<=\b[A-Za-z]\.) (?=[A-Za-z]\.)", ""),
    ]
]


def detokenise(text: str) -> str:
    """Undo Treebank-style spacing around punctuation and clitics."""
    for pattern, replacement in _DETOKENISE:
        text = pattern.sub(replacement, text)
    return text


def load_corpus(folder: Path, corpus: str) -> dict[str, Fields]:
    """Map each id in a corpus to its `title` and `text`."""
    path = folder / f"{corpus}.jsonl.gz"
    if not path.is_file():
        raise InputError(
            f"{path}: no such file. docs/shipped-model.md gives the corpora's sources."
        )
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = map(json.loads, lines)
        return {r["id"]: {"title": r.get("title") or "", "text": _text(corpus, r)} for r in rows}


def _text(corpus: str, row: dict[str, Any]) -> str:
    if corpus == "ecb-plus":
        sentences = (s["text"] for s in row["sentences"] if not s["text"].startswith("http"))
        text = "\n\n".join(map(detokenise, sentences))
        for pattern, replacement in _REJOIN:
            text = pattern.sub(replacement, text)
        return text
    return detokenise(row["text"]) if corpus == "protest-sentences" else str(row["text"])
