"""Train students of several shapes for one short course each, and compare accuracy and speed.

It needs the teachers of a finished `make model`. docs/shipped-model.md gives the method.
"""

import argparse
import gzip
import json
import time
from itertools import islice
from pathlib import Path

import numpy as np
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from underway.detect.sentences import split_sentences
from underway.models.folder import load_model
from underway.models.multitask import STAGE_FILES
from underway.train.build import save_model, write_manifest
from underway.train.calibrate import score_ongoing
from underway.train.corpora import CORPORA, load_corpus
from underway.train.distil import Recipe, prepare_lessons, train_student
from underway.train.export import trace_stages
from underway.train.labels import load_labels, load_oed, training_records
from underway.train.pool import choose_pool
from underway.train.scores import score_split
from underway.train.student import Shape

LABELS = Path(__file__).parent.parent / "labels"
SIX = "sentence-transformers/all-MiniLM-L6-v2"
E5 = "intfloat/e5-small-v2"
SHAPES = {
    "6": Shape(SIX, ((0, 1, 2, 3, 4, 5),)),
    "6-pruned": Shape(SIX, ((0, 1, 2, 3, 4, 5),), inner=512),
    "3": Shape(SIX, ((0, 2, 4),)),
    "3+3": Shape(SIX, ((0, 1, 2), (3, 4, 5))),
    "4+2": Shape(SIX, ((0, 1, 2, 3), (4, 5))),
    "e5-4+4": Shape(E5, ((0, 1, 2, 3), (4, 5, 6, 7))),
}
STATIC = "6"  # the shape that is also quantised statically
MEASURES = ("sentence, macro F1", "spans, F1, seven CASE roles", "ongoing, f1")


class Samples(CalibrationDataReader):
    def __init__(self, lessons):
        texts = (example.text for example in lessons.labelled[::200])
        self.inputs = ({"ids": np.array([lessons.tokenizer.encode(text).ids])} for text in texts)

    def get_next(self):
        return next(self.inputs, None)


def save_static(student, lessons, records, folder):
    """Activations get one scale each, from a sample, in place of one for each sentence."""
    folder.mkdir(exist_ok=True)
    lessons.tokenizer.save(str(folder / "tokenizer.json"))
    (model,) = trace_stages(student)
    weights = {tensor.name for tensor in model.graph.initializer}
    products = [n.name for n in model.graph.node if n.op_type == "MatMul" and n.input[1] in weights]
    quantize_static(
        model,
        folder / STAGE_FILES[0],
        Samples(lessons),
        quant_format=QuantFormat.QOperator,
        nodes_to_quantize=products[:-1],
        activation_type=QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,
    )
    write_manifest([folder / STAGE_FILES[0]], records, folder)


def train(names, records, corpora, work):
    pool = choose_pool(corpora, records, Recipe().pool_size)
    lessons = prepare_lessons(training_records(records), pool, Recipe(), work)
    for name in names:
        recipe = Recipe(shape=SHAPES[name], epochs=1, pool_parts=3)
        student = train_student(lessons, recipe, work / f"shape-{name}.safetensors")
        save_model(student, lessons.tokenizer, records, work / f"shape-{name}")
        if name == STATIC:
            save_static(student, lessons, records, work / f"shape-{name}-static")


def words_a_second(models, data):
    """Of `read` alone on one core: the best of five turns, taken in rotation."""
    with gzip.open(data / "reuters-dev.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, 0, None, 100)]
    sentences = [text[start:end] for text in texts for start, end in split_sentences(text)]
    best = dict.fromkeys(models, float("inf"))
    for _ in range(5):
        for name, model in models.items():
            started = time.perf_counter()
            for sentence in sentences:
                model.read(sentence)
            best[name] = min(best[name], time.perf_counter() - started)
    return {name: len(" ".join(sentences).split()) / seconds for name, seconds in best.items()}


def compare(data, records, work):
    folders = sorted(file.parent for file in work.glob("shape-*/model.json"))
    models = {folder.name.removeprefix("shape-"): load_model(folder) for folder in folders}
    oed = [s for r in records if (r.corpus, r.split) == ("oed", "validation") for s in r.sentences]
    print("shape", *MEASURES, "OED f1", "mean", "words a second", sep=" | ")
    for name, speed in words_a_second(models, data).items():
        model = models[name]
        figures = score_split(model, records, "validation", resamples=0)
        scores = [figures[measure].value for measure in MEASURES]
        scores.append(score_ongoing(model.read, oed, model.thresholds["ongoing"])["f1"])
        print(name, *(f"{s:.3f}" for s in (*scores, np.mean(scores))), f"{speed:,.0f}", sep=" | ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    given = parser.parse_args()
    corpora = {corpus: load_corpus(given.data, corpus) for corpus in CORPORA}
    records = [*load_labels(LABELS, corpora), *load_oed(given.data)]
    train(SHAPES, records, corpora, given.work)
    compare(given.data, records, given.work)


if __name__ == "__main__":
    main()
