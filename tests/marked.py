"""Run the pipeline on marked-up text, so that rules are tested apart from the model.

"[Nurses|participant] [marched] in [Leeds|place]": a bare mark is a trigger, and a sentence with
one reports an event. An article's sentences form one cluster.
"""

import re
from unittest.mock import patch

import underway
from underway.detect.sentences import split_sentences
from underway.findings import CATEGORIES, Findings, Mention, Sentence, Span

WEDNESDAY = "2024-03-06"
_MARK = re.compile(r"\[([^]|]+)(?:\|(\w+))?]")
_CATEGORIES = {"industrial action": "strike|walked out", "armed militancy": "bomb|attack"}


def extract(*articles, **options):
    """An article is marked text, or a dict with such a `text`."""
    rows = [{"date": WEDNESDAY, **({"text": a} if isinstance(a, str) else a)} for a in articles]
    findings = {_plain(row["text"]): _findings(row["text"]) for row in rows}
    with patch(
        "underway.run.shards.detect", lambda pairs, *_, **__: [findings[t] for _, t in pairs]
    ):
        plain = [row | {"text": _plain(row["text"])} for row in rows]
        return underway.extract(plain, workers=1, **options)


def rows(columns, *articles, **options):
    """The events' values in these columns, with dates as text, sorted."""
    events = extract(*articles, **options).events.select(columns.split())
    found = [tuple(str(v) if hasattr(v, "year") else v for v in row) for row in events.rows()]
    return sorted(found, key=repr)


def one(columns, *articles, **options):
    (row,) = rows(columns, *articles, **options)
    return row if len(row) > 1 else row[0]


def _plain(marked):
    return _MARK.sub(r"\1", marked)


def _findings(marked):
    text = _plain(marked)
    spans = []
    for mark in _MARK.finditer(marked):
        start = len(_plain(marked[: mark.start()]))
        spans.append(Span(mark[2] or "trigger", start, start + len(mark[1]), mark[1]))
    sentences, mentions = [], []
    for start, end in split_sentences(text):
        sentences.append(Sentence("text", start, text[start:end]))
        own = tuple(span for span in spans if start <= span.start and span.end <= end)
        if triggers := " ".join(span.text.lower() for span in own if span.role == "trigger"):
            kind = next((c for c, words in _CATEGORIES.items() if re.search(words, triggers)), None)
            weights = tuple(float(c == (kind or "demonstration")) for c in CATEGORIES)
            mentions.append(Mention("text", start, end, text[start:end], 0.9, own, True, weights))
    return Findings(0.9, tuple(sentences), (tuple(mentions),) if mentions else (), ())
