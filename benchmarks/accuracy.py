"""Score a model on people's labels, and its event table on the labelled whole articles.

docs/model-card.md gives the method.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.optimize import linear_sum_assignment

import underway
from underway.detect.sentences import split_sentences
from underway.findings import CATEGORIES
from underway.models.folder import SHIPPED, load_model
from underway.models.interface import context_threshold
from underway.train.corpora import CORPORA, load_corpus
from underway.train.intervals import bootstrap
from underway.train.labels import load_labels, load_oed
from underway.train.scores import class_measures, ongoing_measures

LABELS = Path(__file__).parent.parent / "labels"


def glocon_measures(model, data):
    documents, sentences = (
        list(map(json.loads, (data / "glocon-dev" / f"{name}.jsonl").read_bytes().splitlines()))
        for name in ("documents", "sentences")
    )
    read = cache(model.read)
    sentences.sort(key=lambda row: (row["url"], row["sent_num"]))
    alone, in_context, whole = [], [], []
    for _, group in groupby(sentences, lambda row: row["url"]):
        rows = list(group)
        labels, readings = [row["label"] for row in rows], [read(row["sentence"]) for row in rows]
        alone.append(list(zip(labels, (reading.protest for reading in readings), strict=True)))
        in_context.append(list(zip(labels, model.score_sentences(readings), strict=True)))
    for row in documents:
        readings = [read(row["text"][start:end]) for start, end in split_sentences(row["text"])]
        whole.append([(row["label"], model.score_document(readings))])
    thresholds = model.thresholds
    yield from class_measures("glocon-dev sentence", alone, thresholds["sentence"])
    yield from class_measures(
        "glocon-dev sentence in context", in_context, context_threshold(model)
    )
    yield from class_measures("glocon-dev document", whole, thresholds["document"])


def oed_measures(model, data, split):
    records = [record for record in load_oed(data) if record.split == split]
    figures = ("f1", "precision", "recall", "paper_f1")
    for name, *rest in ongoing_measures(model, cache(model.read), records, figures):
        yield f"OED {split} {name}", *rest


def table_measures(folder, data, split):
    """A labelled event has a row if the table holds one of its sentences."""
    corpora = {corpus: load_corpus(data, corpus) for corpus in CORPORA}
    records = [
        replace(r, id=f"{r.corpus}/{r.id}")
        for r in load_labels(LABELS, corpora)
        if r.split == split and r.document is not None and r.corpus != "written"
    ]
    news = [{"id": r.id, **corpora[r.corpus][r.id.partition("/")[2]]} for r in records]
    mentions = underway.extract(news, model=folder).mentions
    rows = defaultdict(lambda: defaultdict(set))
    for article, event, text in mentions.select("article_id", "event_id", "sentence").rows():
        rows[article][event].add(text)
    found, apart, real = [], [], []
    for record in records:
        events = defaultdict(list)
        for sentence in record.sentences:
            if sentence.event:
                events[sentence.cluster].append(sentence)
        own = list(rows[record.id].values())
        shared = [[any(s.text in row for s in event) for row in own] for event in events.values()]
        shared = np.array(shared, bool).reshape(len(events), len(own))
        categories = [event[0].category for event in events.values()]
        found.append(list(zip(categories, shared.any(axis=1).tolist(), strict=True)))
        paired = shared[linear_sum_assignment(shared, maximize=True)].sum()
        apart.append([bool(number < paired) for number in range(len(events))])
        real.append(shared.any(axis=0).tolist())
    yield "rows that hold a labelled event", real, mean
    yield "events with a row of their own", apart, mean
    for category in ("all", *CATEGORIES):
        chosen = [[hit for kind, hit in events if category in ("all", kind)] for events in found]
        if any(chosen):
            yield f"events with a row, {category}", chosen, mean


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    parser.add_argument("split", choices=["validation", "test"], help="of OED and of our labels")
    parser.add_argument("--model", type=Path, default=SHIPPED)
    given = parser.parse_args()
    model = load_model(given.model)
    for measures in (
        glocon_measures(model, given.data),
        oed_measures(model, given.data, given.split),
        table_measures(given.model, given.data, given.split),
    ):
        for name, articles, score in measures:
            print(f"{name:<52}{bootstrap(articles, score)}")


if __name__ == "__main__":
    main()
