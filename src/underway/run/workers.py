"""Run a function over shards, on local or remote cores, in order and in bounded memory."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

import loky

from underway.errors import UnderwayError

In = TypeVar("In")
Out = TypeVar("Out")

# Each worker is one core's work, so its libraries need no threads of their own.
_SINGLE_THREADED = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1"
)
_QUEUED_PER_WORKER = 4
# Fewer shards than this are done sooner than workers could start.
_WORTH_WORKERS = 3


class Workers(Protocol):
    def map(self, function: Callable[[In], Out], shards: Iterable[In]) -> Iterator[Out]: ...

    def share(self, folder: Path) -> os.PathLike[str]:
        """Where a worker finds this folder's files."""

    def stop(self, *, at_once: bool) -> None:
        """End the processes that this run started, and so free their memory."""


class LocalWorkers:
    """loky, unlike multiprocessing, works from notebooks and from scripts with no main guard."""

    def __init__(self, count: int | None) -> None:
        self._count: int = count or loky.cpu_count()
        self._pool: Any = None

    def map(self, function: Callable[[In], Out], shards: Iterable[In]) -> Iterator[Out]:
        rest = iter(shards)
        first = list(islice(rest, _WORTH_WORKERS))
        if self._count == 1 or len(first) < _WORTH_WORKERS:
            yield from map(function, chain(first, rest))
            return
        self._pool = loky.get_reusable_executor(
            self._count, env=_SINGLE_THREADED, initializer=_follow
        )
        try:
            yield from in_order(
                self._pool.submit, lambda: self._count, function, chain(first, rest)
            )
        except loky.BrokenProcessPool as error:
            problem = "A worker stopped, perhaps for lack of memory. Try fewer --workers."
            raise UnderwayError(problem) from error

    def share(self, folder: Path) -> os.PathLike[str]:
        return folder.absolute()  # a reused worker keeps its first working folder

    def stop(self, *, at_once: bool) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=at_once)


def in_order(
    submit: Callable[[Callable[[], Out]], Any],
    workers: Callable[[], int],
    function: Callable[[In], Out],
    shards: Iterable[In],
) -> Iterator[Out]:
    """`submit` returns a future. `workers` counts them, which on a cluster may change."""
    queued: deque[Any] = deque()
    for shard in shards:
        queued.append(submit(partial(function, shard)))
        if len(queued) >= _QUEUED_PER_WORKER * max(1, workers()):
            yield queued.popleft().result()
    while queued:
        yield queued.popleft().result()


def _follow() -> None:
    """Leave Ctrl-C to the main process, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
