"""Labelling.

The store's sentences are those of `reuters-dev`, repeated, with a number that makes each differ.
A full scan is SQLite's search for a word in every article's text, with the file in memory. Calls
are timed over HTTP, as the page makes them, and each figure is a median. Before the next item is
timed, 500 are labelled, and the server is still retraining on them. For `spans`, items with events
are rare and are sought in the background, so there the labeller takes a second over each.
"""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import count, cycle
from statistics import median

from timing.bench import command, seconds
from timing.markdown import beside, duration
from underway.detect.sentences import split_sentences
from underway.label.store import Store

_QUERIES = ['mexico AND (debt OR "capital flight")', "strike* OR protest*", "the"]


def run(bench):
    file, wanted = bench.folder() / "labels.db", bench.pick(1_000_000, 2000)
    news = bench.json_lines(_varied(bench.corpus("reuters-dev.jsonl.gz"), wanted))
    gold = bench.json_lines([{"sentence": "It rained.", "label": 0}])
    adding = command("label", news, "--store", file, "--import", gold)
    with closing(Store(file)) as store:
        size = f"{store.read('SELECT count(*) FROM sentences')[0][0]:,} sentences"
        scan = seconds(lambda: store.read("SELECT count(*) FROM articles WHERE text LIKE '%debt%'"))
    with _serving(file) as call:
        for query in _QUERIES:
            taken = _median(call, "search", query=query)
            yield beside(f"Search for `{query}`", size, taken, "A full scan", scan)
        for token in range(bench.pick(500, 5)):
            (item,) = call("next", query="", order="random", holding=[], count=1)["items"]
            saving = {"id": item["id"], "token": str(token), "answer": bool(item["suggestion"])}
            call("save", **saving)
        for order in ("random", "uncertain"):
            for query in ("", _QUERIES[0], _QUERIES[1]):
                taken = _median(call, "next", query=query, order=order, holding=[], count=1)
                what = f"Next item, {order}" + f", for `{query}`" * bool(query)
                yield beside(what, size, taken, "A full scan", scan)
        yield beside("Saving", size, _median(call, "save", **saving), "A full scan", scan)
        taken = _median(
            call,
            "next",
            bench.pick(1, 0),
            task="spans",
            query="",
            order="random",
            holding=[],
            count=1,
        )
        yield beside("Next item for `spans`, with no query", size, taken, "A full scan", scan)
    yield f"Making the store, of {file.stat().st_size / 1e6:.0f} MB, takes {duration(adding)}."


def _varied(articles, wanted):
    numbers, made = count(), 0
    for article in cycle(articles):
        text = article["text"]
        sentences = [f"No{next(numbers)} {text[a:b]}" for a, b in split_sentences(text)]
        yield {"date": article["date"], "text": "\n\n".join(sentences)}
        if (made := made + len(sentences)) >= wanted:
            return


@contextmanager
def _serving(file):
    start = [sys.executable, "-m", "underway", "label", "--store", file, "--port", "0"]
    with subprocess.Popen(start, stderr=subprocess.PIPE, text=True) as server:
        connection = http.client.HTTPConnection(re.search(r"//(.*)/", server.stderr.readline())[1])

        def call(name, **body):
            content = json.dumps({"task": "sentence", "name": "A", **body}).encode()
            connection.request(
                "POST", f"/api/{name}", content, {"Content-Type": "application/json"}
            )
            reply = json.load(connection.getresponse())
            return sys.exit(reply["error"]) if "error" in reply else reply

        try:
            yield call
        finally:
            server.kill()


def _median(call, name, pause=0, **body):
    times = []
    for token in range(15):
        time.sleep(pause)
        started = time.perf_counter()
        call(name, **body | ({"token": f"again {token}"} if "token" in body else {}))
        times.append(time.perf_counter() - started)
    return median(times)
