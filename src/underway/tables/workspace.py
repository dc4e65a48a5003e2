"""The hidden part of an output folder: its lock, scratch space, and the work that is kept."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from underway.errors import InputError


class Workspace:
    def __init__(self, folder: Path, name: str = ".underway") -> None:
        self._folder = folder
        self.path = folder / name
        self.scratch = self.path / "scratch"
        self.cache_file = self.path / "findings.sqlite"
        self.swap_note = self.path / "replacing"  # exists while the files are being swapped

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its process ends, however it ends."""
        folders = (self.path, *self.path.parents)
        new = [folder for folder in folders if not folder.exists()]
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except (PermissionError, NotADirectoryError, FileExistsError) as error:
            raise InputError(f"{self._folder}: can't be written ({error.strerror}).") from None
        lock_file = self.path / "lock"
        try:
            lock = FileLock(lock_file).acquire(timeout=0)
        except Timeout:
            problem = "another run is writing to this folder. Wait for it, or name another"
            raise InputError(f"{self._folder}: {problem}.") from None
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
                for folder in new or [self.path]:
                    folder.rmdir()
