"""The trainings that experiments rest on. Each is done once and kept, whichever tables share it."""

import json
import random
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from underway.files import replacing
from underway.models.interface import Floats
from underway.models.papers.architectures import ARCHITECTURES, with_settings
from underway.models.papers.assets import check_sources
from underway.models.papers.configs import Config
from underway.train.papers.data import Unit, examples_of
from underway.train.papers.scoring import score
from underway.train.papers.split import Split, split
from underway.train.papers.trainer import Bench, fingerprint, source_stamps, train_network

Part = Literal["training", "validation", "test"]


class TaskData(NamedTuple):
    training: Sequence[Unit]
    test: Sequence[Unit] = ()  # empty where no labelled test file is at hand
    extra: Sequence[Unit] = ()


class Setup(NamedTuple):
    """One row's network."""

    task: str
    arch: str
    settings: Mapping[str, Any] = {}
    extended: bool = False  # with the extra training data


class Outcome(NamedTuple):
    config: Config
    units: Mapping[Part, Sequence[Unit]]
    answers: Mapping[Part, Sequence[Floats]]
    epochs: int = 0

    def scores(self, part: Part) -> dict[str, Any]:
        return score(self.config, examples_of(self.units[part]), self.answers[part])


@dataclass(kw_only=True)
class Lab:
    read: Callable[[str], TaskData]  # by task
    source: str  # a sentence that says what the data is
    settings: Mapping[str, Any]
    limit: int | None
    folder: Path
    bench: Bench
    _data: dict[str, TaskData] = field(default_factory=dict)

    def data(self, task: str) -> TaskData:
        if task not in self._data:
            training, test, extra = self.read(task)
            self._data[task] = TaskData(self._limited(training), test, self._limited(extra))
        return self._data[task]

    def config(self, setup: Setup) -> Config:
        return with_settings(
            ARCHITECTURES[setup.task][setup.arch], {**self.settings, **setup.settings}
        )

    def split(self, setup: Setup, seed: int) -> Split:
        data = self.data(setup.task)
        files = [data.training, data.extra] if setup.extended else [data.training]
        return split(setup.task, files, self.config(setup).held_out, seed)

    def train(self, setups: Sequence[Setup], seeds: int) -> None:
        """Other commands may work on the same folder: each takes the runs that are free."""
        runs = [(setup, seed) for seed in range(1, seeds + 1) for setup in setups]
        files = [self._file(*run) for run in runs]
        for (setup, _), file in zip(runs, files, strict=True):
            if not file.exists():
                check_sources(self.config(setup))
        for timeout in (0, -1):
            for number, ((setup, seed), file) in enumerate(zip(runs, files, strict=True), 1):
                bench = self.bench.named(f"Run {number} of {len(runs)}, {setup.arch}")
                try:
                    with FileLock(file.with_suffix(".lock"), timeout=timeout):
                        if not file.exists():
                            self._run(setup, seed, file, bench)
                except Timeout:
                    continue

    def outcomes(self, setup: Setup, seeds: int) -> list[Outcome]:
        found = []
        for seed in range(1, seeds + 1):
            kept = json.loads(self._file(setup, seed).read_bytes())
            answers = {
                p: [np.array(a, np.float32) for a in rows] for p, rows in kept["answers"].items()
            }
            units = self._parts(setup, seed)
            found.append(Outcome(self.config(setup), units, answers, len(kept["losses"])))
        return found

    def _run(self, setup: Setup, seed: int, file: Path, bench: Bench) -> None:
        started, config = time.monotonic(), self.config(setup)
        checkpoints = file.with_suffix("")
        trained = train_network(config, self.split(setup, seed), seed, checkpoints, bench)
        bench.progress("Scoring", 0, None)
        answers = {
            part: [
                row.astype(float).round(6).tolist() for row in trained.answer(examples_of(units))
            ]
            for part, units in self._parts(setup, seed).items()
        }
        kept = {
            **setup._asdict(),
            "config": asdict(config),
            "seed": seed,
            "seconds": round(time.monotonic() - started),
            "losses": trained.history.losses,
            "watched": [scores[0] for scores in trained.history.scores],
            "answers": answers,
        }
        with replacing(file) as partial:
            partial.write_text(json.dumps(kept, separators=(",", ":")), encoding="utf-8")
        shutil.rmtree(checkpoints, ignore_errors=True)

    def _parts(self, setup: Setup, seed: int) -> dict[Part, Sequence[Unit]]:
        training, validation = self.split(setup, seed)
        parts: dict[Part, Sequence[Unit]] = {
            "training": training if setup.task == "ongoing" else (),  # only that paper scores it
            "validation": validation,
            "test": self.data(setup.task).test,
        }
        return {part: units for part, units in parts.items() if units}

    def _file(self, setup: Setup, seed: int) -> Path:
        config, data = self.config(setup), self.data(setup.task)
        key = fingerprint(asdict(config), setup.extended, data, *source_stamps(config))
        # One --encoder makes several architectures the same, and they then share a run.
        alike = (a for a, usual in ARCHITECTURES[setup.task].items() if type(usual) is type(config))
        arch = next(a for a in alike if self.config(setup._replace(arch=a)) == config)
        return self.folder / f"{setup.task}-{arch}-{key}-{seed}.json"

    def _limited(self, units: Sequence[Unit]) -> Sequence[Unit]:
        if self.limit is None or len(units) <= self.limit:
            return units
        return random.Random(0).sample(units, self.limit)
