"""Invented sentences with known answers, for tuning and the labelling tool."""

import json
import random
from itertools import product

WHO = "Nurses Teachers Miners Students Farmers Dockers Drivers Doctors Pilots Cleaners".split()
WHERE = "Leeds Lagos Lima Pune Durban Perth Cork Accra".split()
DONE = ["marched through {} on Monday over pay", "blocked the main road in {} yesterday"]
PLANNED = ["plan to strike in {} next month", "will hold a protest in {} next week"]
NEITHER = ["will attend a conference in {} next month", "opened a new office in {} on Monday"]


def sentences(wordings, seed=0):
    found = [f"{w} {what.format(place)}." for w, what, place in product(WHO, wordings, WHERE)]
    return random.Random(seed).sample(found, len(found))


def planned_rows(each):
    """By a codebook in which planned protests count."""
    kinds = ((DONE, 1), (PLANNED, 1), (NEITHER, 0))
    return [{"sentence": s, "label": label} for w, label in kinds for s in sentences(w)[:each]]


def write_rows(path, rows):
    path.write_text("".join(json.dumps({"id": n, **row}) + "\n" for n, row in enumerate(rows)))
    return path
