"""A simulated labeller gives OED's training labels to the labelling tool, in each of its orders.

The encoder is the shipped shape with stock weights and blank heads, as the shipped model has
learnt these sentences. Each seed holds out another fifth of the articles for the score.
"""

import argparse
import json
import tempfile
import zlib
from pathlib import Path
from statistics import mean

import torch

from underway.findings import TASKS
from underway.label.answers import answer_in
from underway.label.choice import ORDERS
from underway.label.desk import Desk
from underway.label.learner import RETRAIN_EVERY
from underway.label.store import Store
from underway.label.texts import add_stories, get_item, text_id
from underway.label.transfer import import_labels, story_in
from underway.models.folder import shipped_model
from underway.models.multitask import TOKENIZER_FILE, MultitaskModel
from underway.tasks.oed import read_oed_archive
from underway.train.distil import Recipe
from underway.train.examples import harden, load_tokenizer
from underway.train.export import export_student
from underway.train.labels import OED_ARCHIVE
from underway.train.student import Shape, Student

SEEDS = (1, 2, 3)


def stock_model(folder):
    shipped = Recipe().shape
    student = Student(Shape(shipped.source, shipped.stages[:1]), torch.ones((1, 8), dtype=int))
    for weights in student.heads.parameters():
        torch.nn.init.zeros_(weights)
    export_student(student, folder)
    harden(load_tokenizer(shipped.source)).save(str(folder / TOKENIZER_FILE))
    manifest = {"name": "stock", "tasks": TASKS, "heads": {}}
    return MultitaskModel(folder, manifest | {"thresholds": shipped_model().thresholds})


def simulate(model, rows, order, seed, labels, folder):
    """The tool's own curve, with each retraining finished before the next label."""
    store = Store(folder / f"{order}-{seed}.sqlite", test_share=0, seed=seed)
    held = [r for r in rows if zlib.crc32(f"{seed} {r['id'].split('_')[0]}".encode()) % 5 == 0]
    (folder / "held.jsonl").write_text("".join(json.dumps(row) + "\n" for row in held))
    import_labels(store, "ongoing", folder / "held.jsonl", test=True)
    add_stories(store, (story_in("ongoing", row) for row in rows))
    gold = {text_id(store, row["sentence"]): row for row in rows}
    desk = Desk(store, "ongoing", model)
    for number in range(1, labels + 1):
        key = int(desk.next("gold", "", order, [], 1)["items"][0]["id"])
        answer = answer_in("ongoing", get_item(store, "sentences", key), gold[key])
        status = desk.save("gold", key, str(number), answer)
        while number % RETRAIN_EVERY == 0 and desk.work():
            status = desk.status("gold")
    return {point["labels"]: point["score"] for point in status["curve"] if point["labels"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    parser.add_argument("--labels", type=int, default=500)
    given = parser.parse_args()
    rows = read_oed_archive(given.data / OED_ARCHIVE, "training")
    with tempfile.TemporaryDirectory() as scratch:
        model = stock_model(Path(scratch))
        for order in ORDERS:
            curves = [simulate(model, rows, order, s, given.labels, Path(scratch)) for s in SEEDS]
            for size in curves[0]:
                scores = [curve[size] for curve in curves]
                each = " ".join(f"{score:.3f}" for score in scores)
                print(f"{order:<10}{size:>5} labels: F1 {mean(scores):.3f} ({each})", flush=True)


if __name__ == "__main__":
    main()
