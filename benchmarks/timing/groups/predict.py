"""`predict`.

Documents of `glocon-dev`, and `protest-sentences` for the other tasks. The bare encoder is the same
run's time in `InferenceSession.run`, shared between as many cores as there are rows for.
"""

from functools import partial

from timing.bench import CORES, in_python
from timing.markdown import beside
from timing.task_files import task_file
from underway.models.folder import load_models
from underway.tasks.predict import predict

_ROWS = {"document": 80, "sentence": 500, "coreference": 100, "spans": 500, "ongoing": 500}


def run(bench):
    for task, count in _ROWS.items():
        count = bench.pick(count, 2)
        file = task_file(bench, task, count)
        cases = [("command", count, bench.probed("predict", task, file))]
        if not bench.quick:
            cases.insert(
                0, ("command", 1, bench.probed("predict", task, task_file(bench, task, 1)))
            )
        cases.append(("Python", count, in_python(partial(_predict, task, file))))
        for interface, rows, timed in cases:
            what, size = f"`{task}`, {interface}", f"{rows:,} row{'s' * (rows > 1)}"
            bare = timed.encoder.seconds / min(rows, CORES)
            yield beside(what, size, timed.seconds, "The bare encoder", bare)


def _predict(task, file):
    return list(predict(task, file, load_models()[task]))
