"""`evaluate`.

Random answers on real texts. A command's baseline is a process too, which imports the library.
"""

from functools import partial

from timing import bare
from timing.bench import command, function_as_program, seconds
from timing.markdown import beside
from timing.task_files import task_file
from underway.tasks.evaluate import evaluate

_TASKS = {
    "document": (10_000, "scikit-learn", bare.score_labels),
    "sentence": (50_000, "scikit-learn", bare.score_labels),
    "coreference": (400, "scorch", bare.score_clusters),
    "spans": (5000, "seqeval", bare.score_spans),
    "ongoing": (5000, "scikit-learn", bare.score_triggers),
}


def run(bench):
    for task, (large, library, score) in _TASKS.items():
        for count in bench.pick((10, large), (10,)):
            files, size = (
                [task_file(bench, task, count, seed) for seed in (0, 1)],
                f"{count:,} rows",
            )
            ours, theirs = command("evaluate", task, *files), function_as_program(score, *files)
            yield beside(f"`{task}`, command", size, ours, library, theirs)
        ours, theirs = seconds(partial(evaluate, task, *files)), seconds(partial(score, *files))
        yield beside(f"`{task}`, Python", size, ours, library, theirs)
