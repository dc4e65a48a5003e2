"""Find the files in the inputs."""

import os
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from underway.errors import InputError

STANDARD_INPUT = Path("-")
Ignore = Callable[[Path], Collection[str]]  # the names to leave out of a folder


def check_paths(paths: Sequence[Path]) -> None:
    for path in paths:
        if path != STANDARD_INPUT and not os.path.exists(path):  # Path.exists can raise
            raise InputError(f"{textwrap.shorten(str(path), 300)}: no such file or folder.")


def find_files(
    paths: Sequence[Path], ignore: Ignore, besides: Path | None = None
) -> Iterator[Path]:
    """Each file once, with a folder's files in name order. Hidden and ignored ones are left out.

    A folder that is not searched is yielded like a file, so that it is reported like one.
    `besides` is a file of the user's that is no news, though it may be kept among it.
    """
    seen = {os.path.realpath(besides)} if besides else set()
    for path in paths:
        for file in _files_under(path, ignore, ()) if os.path.isdir(path) else [path]:
            if (real := os.path.realpath(file)) not in seen:  # Path.resolve raises on a loop
                seen.add(real)
                yield file


def is_hidden(name: str) -> bool:
    """Also what Office, Windows and macOS leave beside users' files."""
    return name.startswith((".", "~$")) or name in ("Thumbs.db", "desktop.ini", "__MACOSX")


def holds_page_parts(folder: Path) -> bool:
    """A browser saves a page's pictures, scripts and adverts in such a folder beside it."""
    pages = (f"{str(folder).removesuffix('_files')}.{suffix}" for suffix in ("html", "htm"))
    return folder.name.endswith("_files") and any(map(os.path.isfile, pages))


def _files_under(folder: Path, ignore: Ignore, above: tuple[str, ...]) -> Iterator[Path]:
    above = (*above, os.path.realpath(folder))
    try:
        names = sorted(set(os.listdir(folder)).difference(ignore(folder)))
    except OSError:
        yield folder
        return
    for entry in (folder / name for name in names if not is_hidden(name)):
        if not os.path.isdir(entry) or holds_page_parts(entry):
            yield entry
        elif os.path.realpath(entry) not in above:  # a link may lead back up
            yield from _files_under(entry, ignore, above)
