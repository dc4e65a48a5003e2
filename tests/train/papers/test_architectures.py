"""Every architecture, on tiny encoders and vectors."""

import json

import numpy as np
import pytest
import torch

from underway.models.folder import load_model
from underway.models.papers.architectures import ARCHITECTURES, configure, members
from underway.models.papers.configs import Ensemble
from underway.models.papers.stored import load_scorer, save_network
from underway.tasks.evaluate import evaluate
from underway.tasks.predict import predict
from underway.train import train
from underway.train.papers.data import examples_of, read_units
from underway.train.papers.split import Split
from underway.train.papers.trainer import Bench, train_network

EVERY = [(task, arch, {}) for task, archs in ARCHITECTURES.items() for arch in archs]
VARIANTS = [
    ("sentence", "gru", {"bidirectional": True, "tune_vectors": False, "balance": "undersample"}),
    ("sentence", "gated-ensemble", {"preset": "roberta-rnn"}),
    ("sentence", "gated-ensemble", {"preset": "roberta-lexstem"}),
    ("ongoing", "bilstm", {"features": "W,P,T,D,E,Sp,B,S", "layers": "8,4"}),
    *(("ongoing", "bilstm", {"features": feature}) for feature in ("W", "T", "Sp")),
    ("ongoing", "window-cnn", {"window": 5, "features": "W,E,Po"}),
    *(("ongoing", "svm", {"kernel": kernel}) for kernel in ("linear", "polynomial", "rbf")),
]


def quick(tiny, task, arch, settings):
    config = configure(task, arch, settings)
    networks = members(task, config).values() if isinstance(config, Ensemble) else [config]
    family = arch.partition("-")[0]
    sources = {"encoder": getattr(tiny, family, tiny.bert), "vectors": tiny.vectors}
    sources["spacy"] = tiny.spacy
    chosen = {name: sources[name] for network in networks for name in network.sources}
    if arch != "svm":
        chosen |= {"epochs": 12, "patience": 12, "rate": 0.01, "batch": 8}
    if "encoder" in chosen and task in ("document", "coreference"):
        chosen |= {"epochs": 40, "patience": 40, "rate": 0.003}  # a word among many is slow to find
    return chosen | settings


@pytest.mark.parametrize(("task", "arch", "settings"), EVERY + VARIANTS, ids=str)
def test_it_fits_a_small_set_and_answers_from_its_folder(tiny, tmp_path, task, arch, settings):
    gold, folder, answers = tiny.gold[task], tmp_path / "model", tmp_path / "answers"
    settings = quick(tiny, task, arch, settings) | {"held_out": 0}
    train(task, gold, arch=arch, output=folder, settings=settings)
    answers.write_text("\n".join(predict(task, gold, load_model(folder))))
    assert evaluate(task, gold, answers)["score"] == 1
    assert {f.suffix for f in folder.rglob("*") if f.is_file()} == {".json", ".safetensors"}
    assert json.loads((folder / "model.json").read_text())["format_version"] == 3


@pytest.mark.parametrize(
    ("task", "arch", "settings"),
    [case for case in EVERY + VARIANTS if case[0] != "document" and "ensemble" not in case[1]],
    ids=str,
)
def test_it_predicts_the_same_when_loaded_and_alone(tiny, tmp_path, task, arch, settings):
    shortened = {} if arch == "svm" else {"epochs": 1}
    config = configure(task, arch, quick(tiny, task, arch, settings) | shortened)
    units = read_units(task, tiny.gold[task])
    bench = Bench(device=torch.device("cpu"), features=tmp_path / "features")
    trained = train_network(config, Split(units, units), 1, tmp_path / "checkpoint", bench)
    entry = save_network(trained.network, config, trained.assets, tmp_path / "model")
    loaded = load_scorer(task, arch, json.loads(json.dumps(entry)), tmp_path / "model")
    # Of different lengths, with unknown words, and one past the encoder's 40 pieces.
    texts = ["Miners rioted", "The Zulu nurses marched in [SEP] ports.", "The miners work. " * 30]
    texts = [(text, texts[0]) for text in texts] if task == "coreference" else texts
    texts += [example.text for example in examples_of(units)[:2]]
    before = trained.network.predict(texts)
    for text, expected, together in zip(texts, before, loaded.predict(texts), strict=True):
        np.testing.assert_array_equal(together, expected)
        np.testing.assert_allclose(loaded.predict([text])[0], expected, atol=1e-3)
    if task in ("spans", "ongoing"):
        assert len(before[2]) == 120


def test_the_defaults_are_the_papers():
    model_7 = configure("ongoing", "bilstm", {})
    assert (model_7.features, model_7.layers, model_7.batch) == (("B", "S"), (15,), 1)
    rates = [
        configure(task, "roberta", {}).rate for task in ("document", "sentence", "coreference")
    ]
    assert rates == [2e-4, 5e-5, 2.75e-5]
    assert {configure("coreference", a, {}).threshold for a in ARCHITECTURES["coreference"]} == {
        0.6
    }


def test_no_default_needs_spacy():
    assert not any("spacy" in c.sources for archs in ARCHITECTURES.values() for c in archs.values())
