"""The pretrained parts that a network is built on: fetched for training, then kept with it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from underway.errors import InputError
from underway.models.lemmas import lemma
from underway.models.papers.configs import Config
from underway.models.papers.encoder import Encoder
from underway.models.papers.files import ENCODER_FOLDER, VECTORS_FILE, VOCABULARY_FILE
from underway.models.papers.parser import Parser, find_labels, load_pipeline
from underway.models.papers.text import Text, words_of
from underway.models.papers.vectors import Vectors, gather_vectors


@dataclass(init=False)
class Assets:
    """Each is there only if the config's `sources` name it."""

    encoder: Encoder
    vectors: Vectors
    parser: Parser
    tags: list[str]  # those that training met, for spans


def check_sources(config: Config) -> None:
    """Raise InputError now for what would be found missing hours into several trainings."""
    sources = config.sources
    if "spacy" in sources:
        load_pipeline(sources["spacy"])
    if "vectors" in sources:
        _check_vectors(sources["vectors"])
    if "encoder" in sources:
        _check_encoder(sources["encoder"])


@cache
def _check_vectors(source: str) -> None:
    gather_vectors(source, ())


@cache
def _check_encoder(name: str) -> None:
    Encoder.pretrained(name)


def gather_assets(config: Config, texts: Sequence[Text], features: Path | None) -> Assets:
    assets, sources = Assets(), config.sources
    if "spacy" in sources:
        labels = find_labels(sources["spacy"], list(map(str, texts)))
        assets.parser = Parser(sources["spacy"], labels)
        if "Sp" in getattr(config, "features", ()) and not assets.parser.width:
            raise InputError(f"{sources['spacy']} gives no tensors, which the feature Sp needs.")
    if "vectors" in sources:
        words = {word for text in texts for word in words_of(text)}
        if "stem" in getattr(config, "channels", ()):
            words |= {lemma(word.lower()) for word in words}
        assets.vectors = gather_vectors(sources["vectors"], words)
    if "encoder" in sources:
        assets.encoder = Encoder.pretrained(sources["encoder"], features)
    return assets


def save_assets(assets: Assets, folder: Path) -> None:
    vocabulary: dict[str, Any] = {"tags": assets.tags}
    if hasattr(assets, "parser"):
        vocabulary |= {"labels": assets.parser.labels, "spacy_version": assets.parser.version}
    if hasattr(assets, "vectors"):
        words, trained, table, are_pieces = assets.vectors
        vocabulary |= {"are_pieces": are_pieces, "trained": trained, "words": words}
        save_file({"table": table}, folder / VECTORS_FILE)
    if hasattr(assets, "encoder"):
        assets.encoder.save(folder / ENCODER_FOLDER)
    (folder / VOCABULARY_FILE).write_text(json.dumps(vocabulary), encoding="utf-8")


def load_assets(config: Config, folder: Path) -> Assets:
    assets, sources = Assets(), config.sources
    vocabulary = json.loads((folder / VOCABULARY_FILE).read_bytes())
    assets.tags = vocabulary["tags"]
    if "spacy" in sources:
        name, version = sources["spacy"], vocabulary["spacy_version"]
        assets.parser = Parser(name, vocabulary["labels"])
        if "Sp" in getattr(config, "features", ()) and assets.parser.version != version:
            command = f"python -m spacy download {name}-{version} --direct"
            raise InputError(f"{folder}: it was trained on {name} {version}. Run: {command}")
    if "vectors" in sources:
        table = load_file(folder / VECTORS_FILE)["table"]
        assets.vectors = Vectors(
            vocabulary["words"], vocabulary["trained"], table, vocabulary["are_pieces"]
        )
    if "encoder" in sources:
        assets.encoder = Encoder.load(folder / ENCODER_FOLDER)
    return assets
