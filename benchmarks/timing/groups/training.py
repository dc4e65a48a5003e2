"""Training.

One epoch of the papers' sentence classifier on MiniLM-L6, in batches of 32. The baseline is a plain
loop over transformers' own classifier, with the same optimiser and precision. The sentences are of
like length, so that the baseline loses little to padding.
"""

import time

import transformers

from timing import bare
from timing.bench import command, function_as_program
from timing.markdown import beside
from underway.train.api import train

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def run(bench):
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    texts = (row["text"] for row in bench.corpus("protest-sentences.jsonl.gz"))
    alike = [text for text in texts if 18 <= len(text.split()) <= 26][: bench.pick(400, 80)]
    rows = [{"id": n, "sentence": text, "label": n % 2} for n, text in enumerate(alike)]
    file, size = bench.json_lines(rows), f"{len(rows)} sentences"
    ours, theirs = [], []
    train(
        "sentence",
        file,
        arch="roberta",
        output=bench.folder(),
        device="cpu",
        settings={"encoder": _ENCODER, "epochs": 1},
        progress=lambda stage, *_: stage.startswith("epoch") and ours.append(time.perf_counter()),
    )
    bare.fine_tune(file, _ENCODER, bench.folder(), lambda: theirs.append(time.perf_counter()))
    yield beside("A step, Python", size, _mean_gap(ours), "PyTorch", _mean_gap(theirs))
    if not bench.quick:
        options = ["--arch", "roberta", "--encoder", _ENCODER, "--epochs", 1, "--device", "cpu"]
        whole = command("train", "sentence", file, "-o", bench.folder(), *options)
        script = function_as_program(bare.fine_tune, file, _ENCODER, bench.folder())
        yield beside("`train`, command", size, whole, "A PyTorch script", script)


def _mean_gap(moments):
    return (moments[-1] - moments[0]) / (len(moments) - 1)
