"""Put news into a store, from any input that `extract` takes."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from underway.article import Skipped
from underway.label.items import Story, story_of
from underway.label.store import Store
from underway.label.texts import add_stories
from underway.progress import Progress
from underway.read.files import check_paths, find_files
from underway.read.record import ReadOptions
from underway.read.stream import read_entries
from underway.run.pipeline import Run
from underway.run.settings import Settings
from underway.tables.folder import result_files


class Added(NamedTuple):
    articles: int
    new: int
    skipped: Counter[str]  # by reason


def add_news(
    store: Store, paths: Sequence[Path], options: ReadOptions, progress: Progress
) -> Added:
    check_paths(paths)
    names = [path.as_posix() for path in paths]
    files = find_files(paths, result_files, besides=store.path)
    skipped: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory(prefix="underway-") as scratch,
        Run(names, Settings(), options, Path(scratch), progress) as run,
    ):
        intake = run.read(read_entries(files, paths, options, Path(scratch)))

        def stories() -> Iterator[Story]:
            for done, record in enumerate(intake):
                progress("Adding to the store", done, len(intake))
                if isinstance(record, Skipped):
                    skipped[record.reason] += 1
                else:
                    yield story_of(record)
            progress("Indexing", 0, None)

        new = add_stories(store, stories())
    return Added(len(intake) - skipped.total(), new, skipped)
