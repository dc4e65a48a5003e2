"""Build a model folder from the labels and the corpora."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from underway.findings import TASKS
from underway.models.folder import FORMAT_VERSION, MANIFEST_FILE
from underway.models.multitask import TOKENIZER_FILE, MultitaskModel
from underway.train.batches import encode
from underway.train.calibrate import calibrate
from underway.train.corpora import Fields
from underway.train.distil import Recipe, prepare_lessons, train_quick_look, train_student
from underway.train.examples import make_example
from underway.train.export import export_student
from underway.train.first_pass import training_sentences, write_first_pass
from underway.train.labels import Record, training_records
from underway.train.pool import choose_pool
from underway.train.scaling import scale_scores
from underway.train.student import Student

_SECOND_LOOK = 0.03  # the first stage's score from which a sentence goes through the second


def build(
    corpora: Mapping[str, Mapping[str, Fields]],
    records: Sequence[Record],
    recipe: Recipe,
    work: Path,
    output: Path,
) -> None:
    """`work` holds checkpoints, from which a stopped build goes on."""
    pool = choose_pool(corpora, records, recipe.pool_size)
    lessons = prepare_lessons(training_records(records), pool, recipe, work)
    student = train_student(lessons, recipe, work / "student.safetensors")
    quick = train_quick_look(student, lessons, recipe, work / "quick.safetensors")
    save_model(student, lessons.tokenizer, records, output, quick)
    model = MultitaskModel(output, json.loads((output / MANIFEST_FILE).read_bytes()))
    embeddings = student.embeddings.word_embeddings.weight.numpy()
    write_first_pass(model, embeddings, list(training_sentences(corpora, records)))


def save_model(
    student: Student,
    tokenizer: Tokenizer,
    records: Sequence[Record],
    output: Path,
    quick: Student | None = None,
) -> None:
    # Invented text is easier than real news, and protest-sentences has next to no negatives.
    real = (r for r in records if r.corpus not in ("written", "protest-sentences"))
    validation = [s for record in real if record.split == "validation" for s in record.sentences]
    examples = encode(tokenizer, [make_example(tokenizer, s) for s in validation])
    for network in filter(None, (student, quick)):
        scale_scores(network, examples)
    output.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(output / TOKENIZER_FILE), pretty=False)
    write_manifest(export_student(student, output, quick), records, output)


def write_manifest(stages: Sequence[Path], records: Sequence[Record], output: Path) -> None:
    fingerprint = hashlib.sha256(b"".join(file.read_bytes() for file in stages)).hexdigest()[:12]
    manifest = {
        "format_version": FORMAT_VERSION,
        "kind": "multitask",
        "name": f"multitask-{fingerprint}",
        "tasks": TASKS,
        "second_look": _SECOND_LOOK if len(stages) > 1 else None,
        "thresholds": {},
        "heads": {},
    }
    manifest |= calibrate(MultitaskModel(output, manifest), records)
    entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items())
    (output / MANIFEST_FILE).write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
