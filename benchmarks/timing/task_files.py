"""Files in each task's format. Their texts are real, and their answers are drawn at random."""

import json
import random
import re
from itertools import cycle, islice

from underway.findings import CASE_ROLES

_SENTENCES_A_DOCUMENT = 5


def task_file(bench, task, count, seed=0):
    """It holds both gold answers and predictions, so it can stand for either."""
    chance = random.Random(seed)
    corpus = "glocon-dev/documents.jsonl" if task == "document" else "protest-sentences.jsonl.gz"
    texts = cycle([row["text"] for row in bench.corpus(corpus)])
    if task == "spans":
        lines = [line for text in islice(texts, count) for line in _tagged(text, chance)]
    else:
        lines = [json.dumps({"id": n, **_ROWS[task](texts, chance)}) for n in range(count)]
    path = bench.folder() / task
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def _labelled(field):
    def row(texts, chance):
        label = chance.randrange(2)
        return {field: next(texts), "label": label, "prediction": label}

    return row


def _clustered(texts, chance):
    numbers = list(range(_SENTENCES_A_DOCUMENT))
    cut = chance.randrange(1, len(numbers))
    clusters = [numbers[:cut], numbers[cut:]]
    row = {"sentence_no": numbers, "sentences": [next(texts) for _ in numbers]}
    return row | {"event_clusters": clusters, "pred_clusters": clusters}


def _triggered(texts, chance):
    sentence = next(texts)
    marked = (word for word in re.finditer(r"\w+", sentence) if chance.random() < 0.1)
    return {
        "sentence": sentence,
        "triggers": [{"start": w.start(), "end": w.end()} for w in marked],
    }


def _tagged(text, chance):
    tags = ["O"] * 20 + [f"B-{role}" for role in CASE_ROLES]
    return ["SAMPLE_START\tO", *(f"{token}\t{chance.choice(tags)}" for token in text.split()), ""]


_ROWS = {
    "document": _labelled("text"),
    "sentence": _labelled("sentence"),
    "coreference": _clustered,
    "ongoing": _triggered,
}
