"""The OED data set: one XML file per sentence, as a folder or as its .tar.gz."""

import re
import tarfile
import zlib
from pathlib import Path
from typing import Any

from underway.errors import InputError

# Many of the files have a bare "&", which no XML parser accepts.
_SENTENCE = re.compile(r"<sentence>(.*)</sentence>", re.DOTALL)
_EVENT_TAG = re.compile(r"</?event>")
_QUOTES = {"&quot;": '"', "&apos;": "'"}


def read_oed_folder(folder: Path) -> list[dict[str, Any]]:
    files = sorted(folder.glob("[!.]*.xml"))
    if not files:
        raise InputError(f"{folder}: no .xml files. Name the OED folder 'training' or 'testing'.")
    return [_parse(file, file.read_bytes()) for file in files]


def read_oed_archive(path: Path, part: str) -> list[dict[str, Any]]:
    """Read the `training` or `testing` part."""
    try:
        with tarfile.open(path) as archive:
            rows = [
                _parse(Path(member.name), file.read())
                for member in archive
                if Path(member.name).match(f"{part}/[!.]*.xml")
                and (file := archive.extractfile(member))
            ]
    except (tarfile.TarError, EOFError, zlib.error):
        rows = []
    if not rows:
        raise InputError(f"{path}: not the OED data set's archive, with a folder '{part}'.")
    return sorted(rows, key=lambda row: row["id"])


def _parse(file: Path, content: bytes) -> dict[str, Any]:
    from xml.sax.saxutils import unescape  # slow to load, as it brings urllib

    try:
        found = _SENTENCE.search(content.decode("utf-8"))
    except UnicodeDecodeError:
        raise InputError(f"{file}: not UTF-8 text. Save it as UTF-8.") from None
    if not found:
        raise InputError(f"{file}: no <sentence> element.")
    sentence, triggers = "", []
    for index, escaped in enumerate(_EVENT_TAG.split(found[1])):
        part = unescape(escaped, _QUOTES)
        if index % 2:
            triggers.append({"start": len(sentence), "end": len(sentence) + len(part)})
        sentence += part
    return {"id": file.stem, "sentence": sentence, "triggers": triggers}
