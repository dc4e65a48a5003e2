"""The protest paper's closer looks: confidence, the coreference split, and errors by tag."""

from statistics import fmean

import numpy as np

from underway.findings import CASE_ROLES, ROLES
from underway.tasks import metrics
from underway.train.experiments import figures
from underway.train.experiments.experiment import Experiment, Row, Table
from underway.train.experiments.lab import Lab, Setup
from underway.train.experiments.statistics import interval
from underway.train.papers.data import examples_of
from underway.train.papers.scoring import as_tags
from underway.train.papers.split import cluster_ratios

_GATE, _TAGGER = Setup("sentence", "roberta"), Setup("spans", "roberta-bilstm-crf")


def _confidence(lab: Lab, seeds: int) -> Table:
    outcomes = lab.outcomes(_GATE, seeds)
    scores = np.concatenate([row for outcome in outcomes for row in outcome.answers["validation"]])
    labels = np.array([e.target[0] for o in outcomes for e in examples_of(o.units["validation"])])
    rows: list[Row] = []
    for low in (step / 20 for step in range(1, 11)):
        sure = (scores < low) | (scores >= 1 - low)
        found = metrics.classification(labels[sure].tolist(), (scores[sure] >= 0.5).tolist())
        rows.append(
            {
                "outside": f"{low:.2f} to {1 - low:.2f}",
                "macro_f1": found["score"] if sure.any() else None,
                "share_of_sentences": float(sure.mean()),
            }
        )
    note = "Each row scores the validation sentences whose probability is outside its band."
    return Table(rows, figures.lines(rows, "outside", ["macro_f1", "share_of_sentences"]), [note])


def _split(lab: Lab, _: int) -> Table:
    rows: list[Row] = []
    for data in ("RAW", "EXT") if lab.data("coreference").extra else ("RAW",):
        drawn = lab.split(Setup("coreference", "bert", extended=data == "EXT"), seed=1)
        for part, units in drawn._asdict().items():
            single, positive = cluster_ratios(units)
            rows.append(
                {"data": data, "part": part, "articles": len(units)}
                | {"pairs": len(examples_of(units)), "single_cluster": single, "positive": positive}
            )
    labels = [f"{row['data']}: {row['part']}" for row in rows]
    figure = figures.dots(rows, labels, ["single_cluster", "positive"], "ratio")
    return Table(rows, figure, ["Seed 1's split. EXT adds the extra file to training only."])


def _tags(lab: Lab, seeds: int) -> Table:
    by_seed = [outcome.scores("validation")["roles"] for outcome in lab.outcomes(_TAGGER, seeds)]
    rows: list[Row] = []
    for role in ROLES:
        if scores := [roles[role] for roles in by_seed if role in roles]:
            means = {name: fmean(s[name] for s in scores) for name in ("precision", "recall", "f1")}
            rows.append({"tag": role, **means, "f1_ci": interval([s["f1"] for s in scores])})
    labels = [str(row["tag"]) for row in rows]
    figure = figures.dots(rows, labels, ["f1", "precision", "recall"], "score")
    return Table(rows, figure, [f"{_TAGGER.arch} on validation, by exact span."])


def _confusion(lab: Lab, seeds: int) -> Table:
    outcomes = lab.outcomes(_TAGGER, seeds)
    sides = (
        [example.target for o in outcomes for example in examples_of(o.units["validation"])],
        [row for outcome in outcomes for row in outcome.answers["validation"]],
    )
    gold, found = ([tag[2:] or "O" for tags in as_tags(side) for tag in tags] for side in sides)
    names = [name for name in (*ROLES, "O") if name in {*CASE_ROLES, *gold, *found}]
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (list(map(names.index, gold)), list(map(names.index, found))), 1)
    rows: list[Row] = [
        {"gold": name, **dict(zip(names, row, strict=True))}
        for name, row in zip(names, counts.tolist(), strict=True)
    ]
    note = f"Words of validation, by gold tag and {_TAGGER.arch}'s, summed over the seeds."
    return Table(rows, figures.confusion(counts, names), [note])


EXPERIMENTS = {
    "table5": Experiment("The coreference split", lambda _: [], _split),
    "figure1": Experiment("RoBERTa's F1 by confidence", lambda _: [_GATE], _confidence),
    "figure2": Experiment("Confusion between tags", lambda _: [_TAGGER], _confusion),
    "tags": Experiment("Scores by tag", lambda _: [_TAGGER], _tags),
}
