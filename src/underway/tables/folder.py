"""Write a result folder. Its tables appear only once all of them are whole."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.tables.formats import WRITERS, Format
from underway.tables.rows import Tables
from underway.tables.schemas import SCHEMAS
from underway.tables.staging import read_group, set_aside
from underway.tables.workspace import Workspace

FORMAT_VERSION = 2
RUN_FILE = "run.json"
REPORT_FILE = "report.html"

Reporter = Callable[[Mapping[str, pl.LazyFrame], Mapping[str, Any], Path], None]


class ResultFolder:
    def __init__(self, path: Path, table_format: Format, *, overwrite: bool) -> None:
        """Raises InputError if results can't be written there without loss."""
        if table_format not in WRITERS:
            raise InputError(f"format: {table_format!r} is not one of csv, parquet and jsonl.")
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: this is a file. Name a folder for the results.")
        self.path = path
        self._format = table_format
        self._overwrite = overwrite
        self._check()

    def _check(self) -> None:
        own = self._replaced_files()
        half_swapped = own if Workspace(self.path).swap_note.exists() else ()
        if not self._overwrite and any(f not in half_swapped for f in self.path.glob("[!.]*")):
            problem = "the folder is not empty. Name another, or add --overwrite"
            raise InputError(f"{self.path}: {problem}.")
        for file in filter(Path.exists, own):
            try:
                file.open("ab").close()
            except OSError as error:
                raise InputError(f"{file}: can't be replaced ({error.strerror}).") from None

    @contextmanager
    def claim(self) -> Iterator[Workspace]:
        """Keep other runs out of the folder."""
        work = Workspace(self.path)
        with work.locked():
            self._check()  # one may have just ended
            yield work

    def protect(self, inputs: Iterable[Path]) -> None:
        """Raise InputError if the results would replace one of these, or a run would clear it."""
        scratch = os.path.realpath(Workspace(self.path).scratch)
        for file in self.protected(inputs):
            if Path(os.path.realpath(file)).is_relative_to(scratch):
                raise InputError(f"{file}: each run empties this folder. Move the file.")

    def protected(self, inputs: Iterable[Path]) -> Iterator[Path]:
        """Yield the inputs, or raise InputError at one that the results would replace."""
        replaced = set(map(os.path.realpath, self._replaced_files()))  # resolve() raises on a loop
        for file in inputs:
            if os.path.realpath(file) in replaced:
                problem = "the results would replace this input. Name another folder"
                raise InputError(f"{file}: {problem}.")
            yield file

    def _formats(self) -> list[str]:
        """This run's, and those of earlier runs' tables."""
        return sorted({self._format, *_earlier_formats(self.path)})

    def _replaced_files(self) -> list[Path]:
        return [self.path / name for name in _names(self._formats())]

    def write(
        self,
        work: Workspace,
        shards: Iterable[Tables],
        describe: Callable[[], Mapping[str, Any]],
        report: Reporter,
        revise: Callable[[str, pl.DataFrame], pl.DataFrame] = lambda name, rows: rows,
    ) -> None:
        """Once the last shard is in, `revise` mends each table's rows, and `describe` the run."""
        staging = work.scratch
        groups = set_aside(shards, revise, staging)
        finished = [staging / f"{name}.{self._format}" for name in SCHEMAS]
        for name, file in zip(SCHEMAS, finished, strict=True):
            WRITERS[self._format](map(read_group, groups[name]), file)
        run = {"format_version": FORMAT_VERSION, "table_format": self._format, **describe()}
        scans = {name: pl.scan_ipc(files, glob=False) for name, files in groups.items()}
        report(scans, run, staging / REPORT_FILE)
        (staging / RUN_FILE).write_bytes(json.dumps(run, indent=2).encode() + b"\n")
        self._swap([*finished, staging / REPORT_FILE, staging / RUN_FILE], work)

    def _swap(self, finished: list[Path], work: Workspace) -> None:
        """Replace all of an earlier run's files, or none: one may be open in Excel.

        run.json goes first and comes last, so a folder that has one is whole even after kill -9.
        """
        for file in finished:
            with file.open("ab") as written:
                os.fsync(written.fileno())
        old = [file for file in self._replaced_files() if file.is_file()]
        moves = [(file, work.scratch / f"old-{file.name}") for file in old]
        moves += [(file, self.path / file.name) for file in finished]
        with ExitStack() as undo:
            if not work.swap_note.exists():
                undo.callback(work.swap_note.unlink, missing_ok=True)
            work.swap_note.write_text(" ".join(self._formats()))
            for source, target in moves:
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
        work.swap_note.unlink()


def result_files(folder: Path) -> list[str]:
    """The names of what underway wrote in this folder, if anything."""
    formats = _earlier_formats(folder)
    return _names(formats) if formats else []


def _names(formats: Iterable[str]) -> list[str]:
    return [RUN_FILE, REPORT_FILE, *(f"{name}.{suffix}" for suffix in formats for name in SCHEMAS)]


def _earlier_formats(folder: Path) -> list[str]:
    found = []
    with suppress(OSError, ValueError, LookupError, TypeError):
        found.append(json.loads((folder / RUN_FILE).read_bytes())["table_format"])
    with suppress(OSError, ValueError):
        found += Workspace(folder).swap_note.read_text().split()
    return [suffix for suffix in WRITERS if suffix in found]
