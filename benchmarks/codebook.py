"""Teach the shipped model that planned protests count, from 300 labels, through the command."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from underway.models.folder import load_model, shipped_model
from underway.tasks.evaluate import score_rows
from underway.tasks.predict import answer
from underway.train.corpora import CORPORA, load_corpus
from underway.train.labels import labelled_sentence, load_labels

LABELS = Path(__file__).parent.parent / "labels" / "planned.jsonl"


def load_rows(data):
    records = list(map(json.loads, LABELS.read_bytes().splitlines()))
    corpora = {name: load_corpus(data, name) for name in {r["corpus"] for r in records}}
    for record in records:
        text = labelled_sentence(record, corpora[record["corpus"]][record["id"]], LABELS).text
        yield record | {"sentence": text, "label": int(record["kind"] != "neither")}


def general_rows(data):
    """The validation split of whole articles, which no keyword chose."""
    corpora = {name: load_corpus(data, name) for name in CORPORA}
    for record in load_labels(LABELS.parent, corpora):
        if (
            record.split == "validation"
            and record.corpus != "written"
            and record.document is not None
        ):
            for sentence in record.sentences:
                kind = "event" if sentence.event else "neither"
                yield {"sentence": sentence.text, "label": int(sentence.event), "kind": kind}


def report(name, model, rows):
    answers = [answer("sentence", model, row) for row in rows]
    line = f"{name:<18} macro F1 {score_rows('sentence', rows, answers)['score']:.3f}"
    for kind in sorted({row["kind"] for row in rows}):
        said = [a["prediction"] for a, r in zip(answers, rows, strict=True) if r["kind"] == kind]
        line += f", yes to {sum(said)} of {len(said)} {kind}"
    print(line)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    data = parser.parse_args().data
    rows, general = list(load_rows(data)), list(general_rows(data))
    training, test = ([row for row in rows if row["split"] == s] for s in ("train", "test"))
    with tempfile.TemporaryDirectory() as scratch:
        gold, folder = Path(scratch, "gold.jsonl"), Path(scratch, "model")
        gold.write_text("".join(json.dumps(row) + "\n" for row in training))
        started = time.perf_counter()
        call = [sys.executable, "-m", "underway", "train", "sentence", gold, "-o", folder]
        subprocess.run(call, check=True, capture_output=True)
        print(f"{len(training)} labels took {time.perf_counter() - started:.1f} s")
        for name, model in (("shipped", shipped_model()), ("tuned", load_model(folder))):
            report(f"{name}, keywords", model, test)
            report(f"{name}, general", model, general)


if __name__ == "__main__":
    main()
