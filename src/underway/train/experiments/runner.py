"""Run experiments by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from underway.errors import InputError
from underway.models.papers.architectures import ARCHITECTURES, with_settings
from underway.train.experiments import (
    ongoing_data,
    ongoing_tables,
    own_data,
    protest_analyses,
    protest_tables,
)
from underway.train.experiments.experiment import Experiment
from underway.train.experiments.lab import Lab, Setup, TaskData
from underway.train.experiments.output import write_table
from underway.train.experiments.protest_data import files_used, read_case

_PAPERS = {
    "ongoing": ongoing_data.EXPERIMENTS | ongoing_tables.EXPERIMENTS,
    "protest": protest_tables.EXPERIMENTS | protest_analyses.EXPERIMENTS,
}
EXPERIMENTS = {
    f"{paper}-{name}": found[name] for paper, found in _PAPERS.items() for name in sorted(found)
}


def choose(name: str) -> dict[str, Experiment]:
    chosen = {k: v for k, v in EXPERIMENTS.items() if name in (k, k.partition("-")[0])}
    if not chosen:
        names = ", ".join([*_PAPERS, *EXPERIMENTS])
        raise InputError(f"{name!r} is not an experiment. Choose from {names}.")
    return chosen


def open_data(
    name: str, data: Path, labels: Path, output: Path
) -> tuple[Callable[[str], TaskData], str]:
    """How to read each task's data, and a sentence that says what it is."""
    if not data.exists():
        raise InputError(f"{data}: no such file or folder.")
    if name.startswith("ongoing"):
        return lambda _: ongoing_data.read_oed(data), ongoing_data.SOURCE
    if own_data.holds_corpora(data):
        own_data.write_case_files(data, labels, output / "data")
        return partial(read_case, output / "data"), own_data.SOURCE
    return partial(read_case, data), f"The data is {', '.join(files_used(data))}, in {data}."


def run_experiments(
    chosen: Mapping[str, Experiment], lab: Lab, seeds: int | None, output: Path
) -> Iterator[Path]:
    for experiment in chosen.values():  # a fault in any file shows before the first training
        for setup in experiment.setups(lab):
            lab.data(setup.task)
            lab.config(setup)
    for name, experiment in chosen.items():
        setups, count = (
            experiment.setups(lab),
            (seeds or experiment.seeds) if experiment.is_seeded else 1,
        )
        lab.train(setups, count)
        notes = [lab.source, *_method(lab, setups, count, experiment)]
        title = f"{name}: {experiment.title}"
        yield write_table(experiment.table(lab, count), title, notes, output / name)


def _method(lab: Lab, setups: Sequence[Setup], seeds: int, experiment: Experiment) -> Iterator[str]:
    if lab.limit:
        yield f"At most {lab.limit:,} rows of each training file were used."
    if not setups:
        return
    if experiment.is_seeded:
        yield f"Seeds: {seeds}. The paper has {experiment.seeds}."
    changed: dict[str, object] = {}
    sources: dict[str, None] = {}
    for setup in setups:
        config = lab.config(setup)
        usual = asdict(with_settings(ARCHITECTURES[setup.task][setup.arch], setup.settings))
        sources |= dict.fromkeys(f"{kind} {name}" for kind, name in config.sources.items())
        changed |= {
            name: value
            for name, value in asdict(config).items()
            if value != usual[name] and name not in ("encoder", "vectors", "spacy")
        }
    yield f"Built on: {', '.join(sources)}."
    if "encoder" in lab.settings and any(source.startswith("encoder") for source in sources):
        yield "Every transformer here is that encoder, whatever its row is called."
    if changed:
        listed = ", ".join(f"{name} {value}" for name, value in changed.items())
        yield f"Settings that differ from the defaults: {listed}."
