"""Build a model folder from the labels and the corpora."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from underway.findings import TASKS
from underway.models.folder import FORMAT_VERSION, MANIFEST_FILE
from underway.models.multitask import ENCODER_FILE, TOKENIZER_FILE, MultitaskModel
from underway.train.calibrate import calibrate
from underway.train.corpora import Fields
from underway.train.distil import Recipe, distil
from underway.train.export import export_encoder
from underway.train.labels import Record, training_records
from underway.train.network import Network
from underway.train.pool import choose_pool


def build(
    corpora: Mapping[str, Mapping[str, Fields]],
    records: Sequence[Record],
    recipe: Recipe,
    work: Path,
    output: Path,
) -> None:
    """`work` holds checkpoints, from which a stopped build goes on."""
    labelled = [sentence for record in training_records(records) for sentence in record.sentences]
    pool = choose_pool(corpora, records, recipe.pool_size)
    student, tokenizer = distil(labelled, pool, recipe, work)
    save_model(student, tokenizer, records, output)


def save_model(
    network: Network, tokenizer: Tokenizer, records: Sequence[Record], output: Path
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    export_encoder(network, output / ENCODER_FILE)
    tokenizer.save(str(output / TOKENIZER_FILE), pretty=False)
    fingerprint = hashlib.sha256((output / ENCODER_FILE).read_bytes()).hexdigest()[:12]
    manifest = {
        "format_version": FORMAT_VERSION,
        "kind": "multitask",
        "name": f"multitask-{fingerprint}",
        "tasks": TASKS,
        "thresholds": {},
        "heads": {},
    }
    manifest |= calibrate(MultitaskModel(output, manifest), records)
    entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items())
    (output / MANIFEST_FILE).write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
