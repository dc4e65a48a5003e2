"""Train an architecture, alone or as an ensemble, into a model folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from underway.detect.language import other_language
from underway.models.interface import Floats
from underway.models.papers import configs
from underway.models.papers.architectures import members
from underway.models.papers.assets import check_sources
from underway.models.papers.files import MEMBERS_FOLDER
from underway.models.papers.stored import save_network
from underway.train.model_folder import ModelFolder
from underway.train.papers.data import Example, examples_of
from underway.train.papers.scoring import score, score_clusters, with_useful_threshold
from underway.train.papers.split import Split
from underway.train.papers.trainer import Bench, Trained, train_network
from underway.train.papers.votes import choose_vote

_TEXTS_IDENTIFIED, _LEAST_SHARE = 500, 0.05


def train_model(
    task: str,
    arch: str,
    config: configs.Config,
    data: Split,
    *,
    seed: int,
    languages: Sequence[str],
    keep_threshold: bool,
    folder: ModelFolder,
    bench: Bench,
) -> dict[str, Any]:
    """Returns the manifest."""
    training, validation = map(examples_of, data)
    roles: list[str] = []
    if isinstance(config, configs.Ensemble):
        entry, answers = _ensemble(task, config, data, seed, folder, bench)
    else:
        trained = train_network(config, data, seed, folder.work / arch, bench)
        answers = trained.answer(validation)
        if not keep_threshold:
            config = with_useful_threshold(config, validation, answers)
        entry = _saved(trained, folder.staging)
        roles = [tag[2:] for tag in trained.assets.tags if tag[0] == "B"]
    scores = score(config, validation, answers)
    if task == "coreference":
        scores = score_clusters(data.validation, answers, config.threshold) | {"pairs": scores}
    held_out = len(validation) if data.validation is not data.training else 0
    return folder.publish(
        "papers",
        {
            "arch": arch,
            "tasks": [task],
            "thresholds": {} if task == "spans" else {task: config.threshold},
            "roles": roles,
            "other_languages": sorted({*languages, *_languages(training)}),
            "seed": seed,
            "examples": {"training": len(training), "validation": held_out},
            "scores": scores,
            **entry,
        },
    )


def _ensemble(
    task: str, config: configs.Ensemble, data: Split, seed: int, folder: ModelFolder, bench: Bench
) -> tuple[dict[str, Any], list[Floats]]:
    validation, wanted = examples_of(data.validation), members(task, config)
    for member in wanted.values():
        check_sources(member)
    trained: dict[str, Trained] = {}
    answers = {}
    for name, member in wanted.items():
        # One --encoder makes members alike. For the mean they differ by seed; a gate needs no twin.
        twins = sum(other.config == member for other in trained.values())
        if twins and isinstance(config, configs.GatedEnsemble):
            continue
        trained[name] = train_network(
            member, data, seed + twins, folder.work / name, bench.named(name)
        )
        answers[name] = np.concatenate(trained[name].answer(validation))
        trained[name].network.cpu()
    vote = choose_vote(config, answers, [example.target[0] for example in validation])
    saved = {n: _saved(trained[n], folder.staging / MEMBERS_FOLDER / n) for n in vote.weights}
    return {"vote": asdict(vote), "members": saved}, list(vote.combine(answers)[:, None])


def _saved(trained: Trained, folder: Path) -> dict[str, Any]:
    history = trained.history
    return save_network(trained.network, trained.config, trained.assets, folder) | {
        "best_epoch": history.best_epoch,
        "losses": [round(loss, 5) for loss in history.losses],
        "watched": [round(scores[0], 5) for scores in history.scores],
    }


def _languages(examples: Sequence[Example]) -> list[str]:
    sample = examples[:: 1 + len(examples) // _TEXTS_IDENTIFIED]
    texts = (e.text if isinstance(e.text, str) else " ".join(e.text) for e in sample)
    counts = Counter(map(other_language, texts))
    return [code for code, count in counts.items() if code and count >= _LEAST_SHARE * len(sample)]
