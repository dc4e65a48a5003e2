"""Split JSON into values, so that a long list streams and a broken value costs only itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from underway.read.json_shapes import holds_article, is_article, is_empty_wrapper
from underway.read.json_stream import INVALID, Decoded, JsonStream
from underway.read.limits import DOCUMENT_BYTES, RECORD_CHARACTERS
from underway.read.record import ReadOptions, UnusableFile

_GLANCE = 1 << 12
_SMALL = 1 << 20  # characters. A wrapper that is larger is streamed
_MOST_TRIES = 4
_NEXT = re.compile(r"(?=[^\s,\ufeff\x1a\x1e])")
_LIST_OF_OBJECTS = re.compile(r"\[\s*(?:\[\s*)?\{")
_NAMED_LIST = re.compile(r'"\s*:\s*(?=\[\s*\{)')
_PANDAS_COLUMN = re.compile(r'\{\s*"[^"]*"\s*:\s*\{\s*"\d+"')
_OPEN_LINE = re.compile(r"[^\n]*(?:[{\[]|[^}\n],)[ \t]*\n([ \t]+)(?=\")")
_ALONE = re.compile(r"[ \t]*(?:[,\]\n]|$)")  # unlike the 2024 of a line "2024 export"
_LINE_END = re.compile(r"\n")
_ITEM_END = re.compile(r"\}\s{0,99},\s{0,99}(?=\{)|\n")


class Value(NamedTuple):
    line: int | None  # None in a list, which is often all on one line
    value: object
    fault: str | None


def split_values(stream: JsonStream, options: ReadOptions) -> Iterator[Value]:
    lists: list[str] = []  # for each open list, the start of the object that wraps it, if any
    while stream.skip_past(_NEXT) is not None:
        line, glance = stream.line, stream.peek(_GLANCE)
        if lists and glance[0] == "]":
            stream.advance(1)
            if opening := lists.pop():
                rest = stream.decode(RECORD_CHARACTERS, f"{opening}[]")
                stream.advance(rest.length)
                if rest.length and (rest.fault or holds_article(rest.value, options)):
                    yield Value(None, rest.value, rest.fault)  # a second list
            continue
        if len(lists) < 2 and _LIST_OF_OBJECTS.match(glance):
            stream.advance(1)
            lists.append("")
            continue
        decoded = stream.decode(_SMALL)
        if decoded.fault and not lists and (opening := _enter_wrapper(stream, options)):
            lists.append(opening)
            continue
        if decoded.too_long:
            is_table = not lists and _PANDAS_COLUMN.match(glance)
            decoded = stream.decode(DOCUMENT_BYTES if is_table else RECORD_CHARACTERS)
        if decoded.length and (glance[0] in "{[" or _ALONE.match(glance[decoded.length :])):
            stream.advance(decoded.length)
        else:
            decoded = Decoded(fault=decoded.fault or INVALID)
            _skip_broken(stream, glance, bool(lists), options)
            if lists and not stream.peek(1):
                break
        yield Value(None if lists else line, decoded.value, decoded.fault)
    if lists:
        raise UnusableFile("its list of articles is cut off or damaged at the end")


def _enter_wrapper(stream: JsonStream, options: ReadOptions) -> str:
    """Move into the list of articles in the next object, if it has one. Return what was passed."""
    glance = stream.peek(_GLANCE)
    for found in islice(_NAMED_LIST.finditer(glance), _MOST_TRIES):
        opening = glance[: found.end()]
        for depth in range(1, _MOST_TRIES):
            with suppress(ValueError, RecursionError):
                emptied = json.loads(f"{opening}[]" + "}" * depth)
                if is_empty_wrapper(emptied, options):
                    stream.advance(len(opening) + 1)
                    return opening
    return ""


def _skip_broken(stream: JsonStream, glance: str, in_list: bool, options: ReadOptions) -> None:
    if opened := _OPEN_LINE.match(glance):
        # It is pretty-printed, so it ends at a line that is less indented than its members.
        stream.advance(opened.end())
        stream.skip_past(re.compile(rf"\n[ \t]{{0,{len(opened[1]) - 1}}}(?:\}}|(?=\S))"))
    elif not in_list:
        stream.skip_past(_LINE_END)
    else:
        while (passed := stream.skip_past(_ITEM_END)) and "\n" not in passed:
            if is_article(stream.decode(RECORD_CHARACTERS).value, options):
                return
