"""One article a call.

`underway.extract` in a Python loop, with the model already loaded.
"""

from functools import partial

import underway
from timing.bench import in_python
from timing.markdown import beside

_CORPORA = {
    "General news": ("reuters-dev.jsonl.gz", 200),
    "Protest sentences": ("protest-sentences.jsonl.gz", 300),
}


def run(bench):
    for name, (corpus, count) in _CORPORA.items():
        news = bench.corpus(corpus)[: bench.pick(count, 3)]
        loop = in_python(partial(_one_by_one, news)).seconds
        once = in_python(partial(underway.extract, news, workers=1)).seconds
        yield beside(name, f"{len(news)} articles", loop, "One call, on one worker", once)


def _one_by_one(news):
    for article in news:
        underway.extract([article])
