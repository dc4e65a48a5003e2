"""What every group is given, and the ways to time a call, a command and a call to the model."""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import loky

from timing import probe

CORES = loky.cpu_count()
_LEAST_SECONDS = 0.2
WARM_UP = {"text": "Dockers marched in Leeds on Monday and are on strike.", "date": "2021-03-02"}


class Timed(NamedTuple):
    seconds: float
    encoder: probe.Usage | None = None  # of that process alone, so not of any workers
    folder: Path | None = None


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path
    quick: bool
    sample: int

    def pick(self, usual, quick):
        return quick if self.quick else usual

    def corpus(self, name):
        """The rows of a file in the corpora's folder, in a seeded random order."""
        path = self.data / name
        if not path.is_file():
            sys.exit(f"{path}: no such file.")
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            rows = list(map(json.loads, file))
        return random.Random(0).sample(rows, len(rows))

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def json_lines(self, rows):
        path = self.folder() / "rows.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def extract(self, news, *options, probed=False):
        """The whole process, into a new folder, so that it finds no kept work."""
        folder = self.folder()
        news = news if isinstance(news, Path) else self.json_lines(news)
        call = ["extract", news, "-o", folder, *options]
        timed = self.probed(*call) if probed else Timed(command(*call))
        return timed._replace(folder=folder)

    def probed(self, *arguments):
        """A command, with the time that it spends in the encoder."""
        log = self.folder() / "usage.json"
        return Timed(program("-m", "timing.probe", log, *arguments), probe.Usage.load(log))


def seconds(work, runs=2):
    """The best of several calls, since the first may have to import something."""
    times = []
    while len(times) < runs or sum(times) < _LEAST_SECONDS:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def command(*arguments):
    return program("-m", "underway", *arguments)


def function_as_program(function, *arguments):
    """A baseline for a command: a process that only calls a function, with strings."""
    call = f"import sys, {function.__module__} as home; home.{function.__name__}(*sys.argv[1:])"
    return program("-c", call, *arguments)


def program(*arguments):
    """Seconds from a Python process's start to its end."""
    paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, env=environment, check=False
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, arguments))} failed:\n{done.stderr.decode()}")
    return time.perf_counter() - started


def in_python(work):
    """One call, in a new process that has loaded the model but remembers no sentence."""
    with loky.ProcessPoolExecutor(1) as process:
        return process.submit(_after_warming_up, work).result()


def _after_warming_up(work):
    import underway

    underway.extract(WARM_UP)
    with probe.watching() as usage:
        started = time.perf_counter()
        work()
        return Timed(time.perf_counter() - started, usage)


def words(articles):
    return sum(
        len(f"{article.get('title') or ''} {article['text']}".split()) for article in articles
    )
