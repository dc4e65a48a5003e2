"""Which encoding a text is in. chardet chooses between Unicode and one older encoding."""

import codecs
import re
from functools import partial
from itertools import chain, islice
from typing import BinaryIO

import chardet
import webencodings

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_HEAD_BYTES, _BLOCK_BYTES, _BLOCKS = 16_384, 1024, 64
_DECLARED = re.compile(
    rb"""(?:^text/|<meta\s|<\?xml\s)[^<>]{0,300}?(?:charset|encoding) ?= ?["']?([\w-]+)""", re.I
)
_NOT_OLDER = ("utf-", "replacement", "x-user-defined", "iso-2022")
_DETECTED = re.compile("utf.*|cp1252|iso8859-1")
# Almost any bytes pass for Windows-1252, so text that would come out as "Ã©", "Ìîñêâà" or "donÕt"
# is left to fail as UTF-8.
_MIXED = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_FOREIGN = re.compile(
    rb"[\xc0-\xff]{4}|[a-z][\x8e\xc0-\xd6\xd8-\xde]|[\d.,][\xd0\xd1\xd3\xd5]| [\xd0\xd1] "
)


def encoding_of(file: BinaryIO, chosen: str | None, content_type: str = "") -> str:
    """The older encoding is the user's, or the one that markup declares, or Windows-1252.

    To choose one that is detected anyway overrules chardet. Any other is meant for some old file,
    and not for the Unicode files beside it.
    """
    if chosen and _DETECTED.fullmatch(codecs.lookup(chosen).name):
        return chosen
    head, blocks = file.read(_HEAD_BYTES), iter(partial(file.read, _BLOCK_BYTES), b"")
    telling = (block for block in blocks if not block.isascii())
    sample = b"".join([head, *islice(telling, _BLOCKS)])
    markup = head if head.lstrip().startswith(b"<") else b""
    declared = _declared(content_type.encode(errors="replace") + markup)
    older = declared or "cp1252"
    most = _HEAD_BYTES + _BLOCK_BYTES * (_BLOCKS - 1)  # so that it allows for a cut character
    found = chardet.detect(
        sample, include_encodings=[*_UNICODE, older], no_match_encoding=older, max_bytes=most
    )["encoding"]
    if chosen and not (found or "").lower().startswith("utf"):
        return declared if content_type and declared else chosen  # a crawl mixes encodings
    garbled = found == "Windows-1252" and (
        _FOREIGN.search(sample) or any(map(_MIXED.search, chain([sample], telling)))
    )
    return found if found and not garbled else "utf-8"


def _declared(text: bytes) -> str | None:
    named = filter(None, (webencodings.lookup(name.decode()) for name in _DECLARED.findall(text)))
    return next((e.codec_info.name for e in named if not e.name.startswith(_NOT_OLDER)), None)
