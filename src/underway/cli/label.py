"""underway label"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from underway.cli import arguments
from underway.cli.progress import progress_bar, take_back_interrupts
from underway.cli.summary import commonest_reasons, some
from underway.errors import InputError, needing_extra

if TYPE_CHECKING:
    from underway.label.store import Store
    from underway.read.record import ReadOptions


def _file(name: str, purpose: str) -> Any:
    return typer.Option(name, metavar="FILE", help=purpose)


def label(
    store_file: Annotated[Path, _file("--store", "The file that keeps the text and the labels.")],
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[INPUT...]", help="News to add to the store, as for extract."),
    ] = None,
    task: Annotated[
        arguments.TaskName | None,
        typer.Option(help="What to label. By default, the task last labelled, or sentence."),
    ] = None,
    query: Annotated[
        str, typer.Option(metavar="WORDS", help='Only text that matches, as: strike AND "pay cut".')
    ] = "",
    order: Annotated[
        Literal["uncertain", "random"], typer.Option(help="Least certain first, or at random.")
    ] = "uncertain",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The page's port. 0 takes any.")
    ] = 8765,
    test_share: Annotated[
        float | None,
        typer.Option(metavar="P", min=0, max=0.5, help="For a new store. 0.2 by default."),
    ] = None,
    export: Annotated[Path | None, _file("--export", "Write the training labels.")] = None,
    export_test: Annotated[Path | None, _file("--export-test", "Write the test labels.")] = None,
    gold: Annotated[Path | None, _file("--import", "Add a gold file as training labels.")] = None,
    test_gold: Annotated[Path | None, _file("--import-test", "Add one as test labels.")] = None,
    text_column: arguments.TextColumn = None,
    date_column: arguments.DateColumn = None,
    title_column: arguments.TitleColumn = None,
    id_column: arguments.IdColumn = None,
    date_format: arguments.DateFormat = None,
    encoding: arguments.Encoding = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let an export replace a file.")
    ] = False,
) -> None:
    """Check and correct the model's answers in a browser, and export them for training."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that retraining leaves the page a core
    from underway.label.query import parse_query
    from underway.read.record import ReadOptions

    parse_query(query)
    imports = {test: path for test, path in ((True, test_gold), (False, gold)) if path}
    exports = {test: path for test, path in ((False, export), (True, export_test)) if path}
    if query and (imports or exports):
        raise InputError("--query is for the page, and can't narrow an import or an export.")
    _check_exports(list(exports.values()), store_file, overwrite=overwrite)
    if not (inputs or imports or store_file.exists()):
        raise InputError(f"{store_file}: no such store. To make it, name some news as INPUT.")
    if not (imports or exports):
        with needing_extra("label", "The labelling page"):
            from underway.label import server
        listener = server.listen(port)
    options = ReadOptions(
        text_column=text_column,
        date_column=date_column,
        title_column=title_column,
        id_column=id_column,
        date_format=date_format,
        encoding=encoding,
    )
    with _opened(store_file, test_share) as store:
        last = store.read("SELECT task FROM labels ORDER BY id DESC LIMIT 1")
        chosen = task or (last[0][0] if last else "sentence")
        if inputs:
            _add(store, inputs, options)
        for test, path in imports.items():
            _import(store, chosen, path, test=test)
        if exports:
            _export(store, chosen, exports)
        if not (imports or exports):
            app = server.make_app(store, {"task": chosen, "query": query, "order": order})
            _say(f"Open http://{server.ADDRESS}:{listener.getsockname()[1]}/ in a browser.")
            _say(f"Each label is saved to {store_file} as you give it. Stop with Ctrl-C.")
            server.serve(app, listener)


def _say(line: str) -> None:
    print(line, file=sys.stderr)


def _check_exports(paths: list[Path], store_file: Path, *, overwrite: bool) -> None:
    if len({path.resolve() for path in (*paths, store_file)}) <= len(paths):
        raise InputError("The store and each export need a file of their own.")
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path}: it is a folder. Name a file.")
        if path.exists() and not overwrite:
            raise InputError(f"{path}: it exists. Add --overwrite to replace it.")


@contextmanager
def _opened(path: Path, test_share: float | None) -> Iterator["Store"]:
    """A call that fails leaves no empty store behind."""
    from underway.label.store import Store

    was_there, is_empty = path.exists(), False
    try:
        with closing(Store(path, test_share=test_share)) as store:
            try:
                yield store
            finally:
                is_empty = not store.read("SELECT 1 FROM articles LIMIT 1")
    finally:
        if is_empty and not was_there:
            path.unlink()


def _add(store: "Store", inputs: list[Path], options: "ReadOptions") -> None:
    from underway.label.intake import add_news

    take_back_interrupts()
    with progress_bar() as progress:
        added = add_news(store, inputs, options, progress)
    _say(f"Read {some(added.articles, 'article')}, of which {added.new:,} new to the store.")
    if added.skipped:
        _say(f"Skipped records or files: {added.skipped.total():,}.")
        _say("\n".join(commonest_reasons(dict(added.skipped.most_common()))))


def _import(store: "Store", task: str, path: Path, *, test: bool) -> None:
    from underway.label.transfer import import_labels

    counts = import_labels(store, task, path, test=test)
    _say(f"Imported {some(counts['added'], f'{task} label')} from {path}.")
    for outcome, line in (
        ("known", "Already in the store: {:,}."),
        ("overruled", "Left out, as a later row answers the same text otherwise: {:,}."),
        ("other", "Labelled before in the other share, where they stay: {:,}."),
        ("unplaced", "Left out, as they have no text or number its sentences otherwise: {:,}."),
    ):
        if counts[outcome]:
            _say(line.format(counts[outcome]))


def _export(store: "Store", task: str, paths: dict[bool, Path]) -> None:
    from underway.label.labels import Tally
    from underway.label.transfer import export_labels

    tally = Tally(store, task)
    kinds = {test: f"{'test' if test else 'training'} label" for test in paths}
    for test, kind in kinds.items():
        if not tally.share(test=test):
            raise InputError(f"{store.path}: it has no agreed {kind}s for --task {task}.")
    for test, path in paths.items():
        export_labels(store, task, tally.share(test=test), path)
        _say(f"Wrote {some(len(tally.share(test=test)), kinds[test])} for {task} to {path}.")
    if tally.unsettled:
        _say(f"Left out {some(len(tally.unsettled), 'item')} on which labellers still differ.")
