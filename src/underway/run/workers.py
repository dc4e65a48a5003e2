"""Run a function over batches on several cores, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

import loky

from underway.errors import UnderwayError

In = TypeVar("In")
Out = TypeVar("Out")

# Each worker is one core's work, so its libraries need no threads of their own.
_SINGLE_THREADED = dict.fromkeys(("OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
_QUEUED_PER_WORKER = 4
# Fewer batches than this are done sooner than workers could start.
_WORTH_WORKERS = 3


def map_in_order(
    function: Callable[[In], Out], batches: Iterable[In], workers: int | None
) -> Iterator[Out]:
    """loky, unlike multiprocessing, works from notebooks and from scripts with no main guard."""
    workers = workers or loky.cpu_count()
    rest = iter(batches)
    first = list(islice(rest, _WORTH_WORKERS))
    if workers == 1 or len(first) < _WORTH_WORKERS:
        yield from map(function, chain(first, rest))
        return
    pool = loky.get_reusable_executor(workers, env=_SINGLE_THREADED)
    queued: deque[Future[Out]] = deque()
    try:
        for batch in chain(first, rest):
            queued.append(pool.submit(function, batch))
            if len(queued) >= workers * _QUEUED_PER_WORKER:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except loky.BrokenProcessPool as error:
        problem = "A worker stopped, perhaps for lack of memory. Try fewer --workers."
        raise UnderwayError(problem) from error
    finally:
        for future in queued:
            future.cancel()
