"""The hidden part of a result folder: its lock, scratch space, and the work that is kept."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from underway.errors import InputError


class Workspace:
    def __init__(self, results: Path) -> None:
        self._results = results
        self._path = results / ".underway"
        self.scratch = self._path / "scratch"
        self.cache_file = self._path / "findings.sqlite"
        self.swap_note = self._path / "replacing"  # exists while the tables are being swapped

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its process ends, however it ends."""
        folders = (self._path, *self._path.parents)
        new = [folder for folder in folders if not folder.exists()]
        try:
            self._path.mkdir(parents=True, exist_ok=True)
        except (PermissionError, NotADirectoryError, FileExistsError) as error:
            raise InputError(f"{self._results}: can't be written ({error.strerror}).") from None
        lock_file = self._path / "lock"
        try:
            lock = FileLock(lock_file).acquire(timeout=0)
        except Timeout:
            problem = "another run is writing to this folder. Wait for it, or name another"
            raise InputError(f"{self._results}: {problem}.") from None
        try:
            with lock:
                try:
                    shutil.rmtree(self.scratch, ignore_errors=True)  # left by a run that was killed
                    self.scratch.mkdir(exist_ok=True)
                    yield
                finally:
                    shutil.rmtree(self.scratch, ignore_errors=True)
                    with suppress(OSError):  # Windows removes it on release
                        lock_file.unlink()
        finally:
            # A run that kept nothing leaves nothing behind.
            with suppress(OSError):
                for folder in new or [self._path]:
                    folder.rmdir()
