"""Workers on a Dask cluster. They need the package, and none of the run's files."""

import logging
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from underway.errors import InputError, UnderwayError
from underway.run.workers import In, Out, in_order

try:
    import distributed
    from distributed.comm.core import CommClosedError
except ImportError:
    raise InputError("--scheduler needs Dask: pip install 'underway[dask]'") from None

_CONNECT_SECONDS, _RECOUNT_SECONDS = 10, 2
_LOST = (CancelledError, CommClosedError, distributed.client.ClosedClientError)


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        advice = "Start one, and give its address, as in tcp://HOST:8786"
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {address}. {advice}."
        ) from None
    with client:
        cluster = Cluster(client)
        try:
            yield cluster
        finally:
            cluster.unshare()


def quieten() -> None:
    """For the command, which says in a line what Dask would log in several tracebacks."""
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [logging.NullHandler()], False


class Cluster:
    """Dask gives a dead worker's shards to the others."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._shared: list[str] = []
        self._threads, self._counted = sum(client.nthreads().values()), time.monotonic()
        if not self._threads:
            logging.getLogger(__name__).warning("Waiting for the cluster's first worker.")

    def map(self, function: Callable[[In], Out], shards: Iterable[In]) -> Iterator[Out]:
        submit = partial(self._client.submit, pure=False)
        checked = partial(_run, _version(), function)
        try:
            yield from in_order(submit, self._count, checked, shards)
        except distributed.KilledWorker as error:
            problem = "One shard stopped several workers, perhaps for lack of memory."
            raise UnderwayError(f"{problem} Give each worker 1 GB or more.") from error
        except ModuleNotFoundError as error:
            problem = f"The cluster lacks {error.name}."
            raise UnderwayError(
                f"{problem} Install underway on its scheduler and workers."
            ) from error
        except _LOST as error:
            raise UnderwayError("The connection to the scheduler was lost.") from error

    def share(self, folder: Path) -> os.PathLike[str]:
        files = {
            file.relative_to(folder).as_posix(): file.read_bytes()
            for file in folder.rglob("*")
            if file.is_file()
        }
        name = f"underway-{uuid.uuid4().hex}"
        self._client.register_plugin(_Parcel(name, files), name=name)
        self._shared.append(name)
        return _Delivered(name)

    def stop(self, *, at_once: bool) -> None:
        """These workers are elsewhere, and not ours to stop."""

    def unshare(self) -> None:
        for name in self._shared if self._client.status == "running" else ():
            with suppress(OSError, *_LOST):
                self._client.unregister_worker_plugin(name)

    def _count(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS and self._client.status == "running":
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return int(self._threads)


@dataclass
class _Parcel(distributed.WorkerPlugin):
    """A folder's files, for each worker that there is or that joins."""

    name: str
    files: dict[str, bytes]

    def setup(self, worker: Any) -> None:
        for name, content in self.files.items():
            file = Path(worker.local_directory, self.name, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


@dataclass
class _Delivered:
    name: str

    def __fspath__(self) -> str:
        return os.path.join(distributed.get_worker().local_directory, self.name)


@cache
def _version() -> str:
    return version("underway")


def _run(wanted: str, function: Callable[[In], Out], shard: In) -> Out:
    if _version() != wanted:
        raise InputError(f"A worker has underway {_version()}. Install {wanted} on all of them.")
    return function(shard)
