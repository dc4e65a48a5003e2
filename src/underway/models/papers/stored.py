"""Build the papers' networks, and keep them in folders."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from underway.models.papers import classifiers, configs, svm, taggers, triggers
from underway.models.papers.architectures import ARCHITECTURES, with_settings
from underway.models.papers.assets import Assets, load_assets, save_assets
from underway.models.papers.ensembles import Vote, Voters
from underway.models.papers.files import MEMBERS_FOLDER, WEIGHTS_FILE
from underway.models.papers.network import Network, Scorer

_NETWORKS: dict[type, Callable[[Any, Assets], Network]] = {
    configs.WordCnn: classifiers.WordCnn,
    configs.WordRnn: classifiers.WordRnn,
    configs.TransformerClassifier: classifiers.TransformerClassifier,
    configs.PairClassifier: classifiers.TransformerClassifier,
    configs.Tagger: taggers.Tagger,
    configs.CrfTagger: taggers.CrfTagger,
    configs.TriggerRnn: triggers.TriggerRnn,
    configs.WindowCnn: triggers.WindowCnn,
    configs.Svm: svm.Svm,
}


def build_network(config: configs.Config, assets: Assets) -> Network:
    return _NETWORKS[type(config)](config, assets)


def save_network(
    network: Network, config: configs.Config, assets: Assets, folder: Path
) -> dict[str, Any]:
    """Returns what the manifest needs to load it."""
    folder.mkdir(parents=True, exist_ok=True)
    save_assets(assets, folder)
    weights = {name: tensor.cpu().contiguous() for name, tensor in network.own_weights().items()}
    save_file(weights, folder / WEIGHTS_FILE)
    return {"config": asdict(config)}


def load_scorer(task: str, arch: str, entry: Mapping[str, Any], folder: Path) -> Scorer:
    if "vote" in entry:
        vote = Vote(**entry["vote"])
        members = {
            name: load_scorer(task, name, entry["members"][name], folder / MEMBERS_FOLDER / name)
            for name in vote.weights
        }
        return Voters(vote, members)
    config = with_settings(ARCHITECTURES[task][arch], entry["config"])
    network = build_network(config, load_assets(config, folder))
    network.restore(load_file(folder / WEIGHTS_FILE))
    return network.eval()
