"""The OED data set, and Tables 1 and 2 of its paper, which describe it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from underway.errors import InputError
from underway.models.papers.parser import LABELS, parse
from underway.tasks.oed import read_oed_archive, read_oed_folder
from underway.train.experiments import figures
from underway.train.experiments.experiment import Experiment, Row, Table
from underway.train.experiments.lab import Lab, Setup, TaskData
from underway.train.labels import OED_ARCHIVE
from underway.train.papers.data import Unit, examples_of, trigger_units

SOURCE = "The OED data set, labelled by Maisonnave, Delbianco, Tohmé, Maguitman and Milios."
_PARTS = ("training", "testing")
_VOCABULARIES = {"sentences": 2200, "words": 8647, "E": 34, "P": 16, "D": 47, "T": 47}
_TOTALS = {
    "training": {"tokens": 76_629, "words": 67_032, "entity tokens": 11_502, "events": 5119},
    "test": {"tokens": 7382, "words": 6442, "entity tokens": 950, "events": 416},
}


def read_oed(path: Path) -> TaskData:
    """From its archive, its unpacked folder, or a folder that holds either."""
    for place in (path, path / Path(OED_ARCHIVE).name, path / OED_ARCHIVE, path / "oed"):
        if place.is_file():
            return TaskData(*(list(trigger_units(read_oed_archive(place, p))) for p in _PARTS))
        if (place / _PARTS[0]).is_dir():
            return TaskData(*(list(trigger_units(read_oed_folder(place / p))) for p in _PARTS))
    advice = "Name its .tar.gz, or the folder that holds 'training' and 'testing'"
    raise InputError(f"{path}: the OED data set is not here. {advice}.")


def _tokens(lab: Lab, units: Sequence[Unit]) -> list[Any]:
    pipeline = lab.config(Setup("ongoing", "bilstm", {"features": "E"})).sources["spacy"]
    sentences = (" ".join(str(example.text).split()) for example in examples_of(units))
    return [token for sentence in sentences for token in parse(pipeline, sentence)]


def _vocabularies(lab: Lab, _: int) -> Table:
    data = lab.data("ongoing")
    units = [*data.training, *data.test]
    tokens = _tokens(lab, units)
    found = {"sentences": len(units), "words": len({token.text for token in tokens})}
    found |= {feature: len(set(map(label, tokens))) for feature, label in LABELS.items()}
    rows: list[Row] = [
        {"distinct": name, "count": found[name], "printed_count": printed}
        for name, printed in _VOCABULARIES.items()
    ]
    return _counted(rows, list(_VOCABULARIES))


def _totals(lab: Lab, _: int) -> Table:
    rows: list[Row] = []
    for (part, printed), units in zip(_TOTALS.items(), lab.data("ongoing"), strict=False):
        tokens = _tokens(lab, units)
        found = {
            "tokens": len(tokens),
            "words": sum(not token.is_punct for token in tokens),
            "entity tokens": sum(bool(token.ent_type_) for token in tokens),
            "events": sum(len(example.triggers) for example in examples_of(units)),
        }
        rows += [
            {"part": part, "of": name, "count": count}
            | {"per_sentence": count / len(units), "printed_count": printed[name]}
            for name, count in found.items()
        ]
    return _counted(rows, [f"{row['part']}: {row['of']}" for row in rows])


def _counted(rows: Sequence[Row], labels: Sequence[str]) -> Table:
    figure = figures.dots(rows, labels, ["count", "printed_count"], "count")
    figure.axes[0].set_xscale("log")
    return Table(rows, figure, ["Tokens and tags are spaCy's, as in the paper."])


EXPERIMENTS = {
    "table1": Experiment("The data set's vocabularies", lambda _: [], _vocabularies),
    "table2": Experiment("The data set's totals", lambda _: [], _totals),
}
