"""Kinds of text.

About the same number of words of each kind, on one worker. The command's time includes its start,
and Python's does not. The bare encoder is the same run's time in `InferenceSession.run`.
"""

from bisect import bisect
from functools import partial
from itertools import accumulate

import underway
from timing.bench import in_python, words
from timing.markdown import duration, figure

_DATE = "2021-03-02"


def run(bench):
    enough = partial(_first, bench.pick(40_000, 300))
    general = enough(bench.corpus("reuters-dev.jsonl.gz"))
    documents = bench.corpus("glocon-dev/documents.jsonl")
    protests = enough(bench.corpus("protest-sentences.jsonl.gz"))
    headlines = [{"text": row["title"]} for row in bench.corpus("reuters-dev.jsonl.gz")]
    kinds = {
        "General news": general,
        "Protest-heavy news": enough([row | {"date": _DATE} for row in documents]),
        "Only protest sentences": _joined(protests, 8),
        "One very long article": _joined(general, len(general)),
        "One very long article of protests": _joined(protests, len(protests)),
        "Headlines alone": enough([row for row in headlines if row["text"]]),
    }
    for interface, time in {
        "command": lambda news: bench.extract(news, "--workers", 1, probed=True),
        "Python": lambda news: in_python(partial(underway.extract, news, workers=1)),
    }.items():
        usual = None
        for name, news in list(kinds.items())[: bench.pick(None, 2)]:
            timed = time(news)
            rate = words(news) / timed.seconds
            usual = usual or rate
            yield {
                "What": f"{name}, {interface}",
                "Articles": f"{len(news):,}",
                "Time": duration(timed.seconds),
                "Words a second": f"{rate:,.0f}",
                "Against general news": figure(rate / usual),
                "Times the bare encoder's time": figure(timed.seconds / timed.encoder.seconds),
            }


def _first(wanted, articles):
    return articles[: 1 + bisect(list(accumulate(words([row]) for row in articles)), wanted)]


def _joined(articles, size):
    return [
        {"date": _DATE, "text": "\n\n".join(row["text"] for row in articles[at : at + size])}
        for at in range(0, len(articles), size)
    ]
