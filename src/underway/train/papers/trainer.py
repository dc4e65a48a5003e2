"""Train one of the papers' networks."""

import hashlib
import json
import logging
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from underway.models.interface import TAGS, Floats
from underway.models.papers import configs
from underway.models.papers.assets import Assets, gather_assets
from underway.models.papers.network import Item, Lesson, Network, length, parts
from underway.models.papers.stored import build_network
from underway.models.papers.svm import Svm
from underway.models.papers.text import Text
from underway.progress import Progress, no_progress
from underway.train.checkpoint import Checkpoint
from underway.train.devices import mixed_precision
from underway.train.loop import Course, History, Schedule, fit
from underway.train.papers.data import Example, examples_of
from underway.train.papers.scoring import watched
from underway.train.papers.split import Split

log = logging.getLogger(__name__)

_BATCHES_SORTED = 16  # shuffled examples are sorted by length in runs of so many batches
_FEW = 100


@dataclass(frozen=True, kw_only=True)
class Bench:
    """Where training happens."""

    device: torch.device
    features: Path  # the folder of frozen features
    progress: Progress = no_progress

    def named(self, name: str) -> "Bench":
        return replace(self, progress=lambda stage, *at: self.progress(f"{name}: {stage}", *at))


class Trained(NamedTuple):
    config: configs.Config
    assets: Assets
    network: Network
    history: History
    device: torch.device
    items: Mapping[Text, Item]  # of the training and validation texts

    def answer(self, examples: Sequence[Example]) -> list[Floats]:
        new = sorted({example.text for example in examples} - self.items.keys())
        with torch.no_grad(), mixed_precision(self.device):
            items = {**self.items, **dict(zip(new, self.network.prepare(new), strict=True))}
            return self.network.answer([items[example.text] for example in examples])


def train_network(
    config: configs.Config, data: Split, seed: int, checkpoints: Path, bench: Bench
) -> Trained:
    training, validation = map(examples_of, data)
    bench.progress("Loading what it builds on", 0, None)
    torch.manual_seed(seed)
    assets = gather_assets(config, [example.text for example in training], bench.features)
    assets.tags = _tags_met(training) if isinstance(config, configs.Tagger) else []
    network = build_network(config, assets).to(bench.device)
    bench.progress("Reading the examples", 0, None)
    # In one order for every seed and split, so that they share the frozen features.
    texts = sorted({example.text for example in (*training, *validation)})
    with mixed_precision(bench.device):
        items = dict(zip(texts, network.prepare(texts), strict=True))
    lessons = [
        lesson
        for example in _balanced(training, getattr(config, "balance", "none"), seed)
        for lesson in network.lessons(items[example.text], torch.tensor(example.target))
    ]
    if isinstance(network, Svm):
        bench.progress("Solving", 0, None)
        network.solve(lessons)
        return Trained(config, assets, network, History(), bench.device, items)
    assert isinstance(config, configs.Looped)
    held = [(items[example.text], torch.tensor(example.target)) for example in validation]

    def validate() -> list[float]:
        score = watched(config, validation, network.answer([item for item, _ in held]))
        # A few examples, or a network that says nothing yet, give the same score again and again.
        few = len(held) < _FEW or score == 0
        return [score, -sum(map(float, _losses(network, held))) if few else 0.0]

    course = Course(
        batches=lambda epoch: _batches(lessons, config.batch, random.Random(f"{seed} {epoch}")),
        losses=lambda batch: _losses(network, batch),
        validate=validate,
    )
    file = checkpoints / f"{_resuming_key(config, data, seed)}.safetensors"
    if not file.exists() and any(checkpoints.glob("*.safetensors")):
        log.warning("Starting anew: the checkpoint here is of other data or settings.")
    history = fit(network, course, _schedule(config, seed), Checkpoint(file), bench.progress)
    return Trained(config, assets, network, history, bench.device, items)


def fingerprint(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def source_stamps(config: configs.Config) -> list[tuple[int, int]]:
    """What changes when a source that is a file or folder here is replaced."""
    paths = (Path(name) for name in config.sources.values())
    files = (file for path in paths for file in (path, *sorted(path.glob("*"))) if file.is_file())
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]


def _resuming_key(config: configs.Looped, data: Split, seed: int) -> str:
    """A stopped run may go on with other limits, where its rates don't depend on them."""
    limits = {"patience": 0} | ({"epochs": 0} if config.decay == "none" else {})
    return fingerprint(asdict(config) | limits, data, seed, *source_stamps(config))


def _schedule(config: configs.Looped, seed: int) -> Schedule:
    return Schedule(
        rate=config.rate,
        head_rate=getattr(config, "head_rate", 0) or config.rate,
        epochs=config.epochs,
        patience=config.patience,
        decay=config.decay,
        weight_decay=config.weight_decay,
        clip=config.clip,
        seed=seed,
    )


def _tags_met(examples: Sequence[Example]) -> list[str]:
    roles = {TAGS[index][2:] for example in examples for index in example.target}
    return [tag for tag in TAGS if tag == "O" or tag[2:] in roles]


def _balanced(examples: Sequence[Example], balance: str, seed: int) -> Sequence[Example]:
    rare, common = sorted(([e for e in examples if e.target[0] == x] for x in (0, 1)), key=len)
    if balance == "none" or not rare:
        return examples
    chance = random.Random(seed)
    if balance == "undersample":
        return rare + chance.sample(common, len(rare))
    return common + rare + chance.choices(rare, k=len(common) - len(rare))


def _batches(lessons: Sequence[Lesson], size: int, chance: random.Random) -> list[list[Lesson]]:
    """Random batches of like length, since padding can be half of the work."""
    shuffled, run = chance.sample(lessons, len(lessons)), size * _BATCHES_SORTED
    batches = []
    for start in range(0, len(shuffled), run):
        ordered = sorted(shuffled[start : start + run], key=lambda lesson: length(lesson[0]))
        batches += [ordered[at : at + size] for at in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


def _losses(network: Network, lessons: Sequence[Lesson]) -> Iterator[Tensor]:
    total = sum(len(target) for _, target in lessons)
    for part in parts([item for item, _ in lessons]):
        items, targets = zip(*(lessons[index] for index in part), strict=True)
        yield network.loss(items, targets) * (sum(map(len, targets)) / total)
