"""JSON in any layout: lines, lists, single objects, API responses and pandas' tables."""

from collections.abc import Iterator
from pathlib import Path

from underway.read.json_shapes import is_article, unwrap
from underway.read.json_split import split_values
from underway.read.json_stream import JsonStream
from underway.read.lines import UNDECODABLE, open_text
from underway.read.news_apis import api_record, is_api_article, is_api_error
from underway.read.record import Broken, ReadOptions, Record, UndecodableFile, UnusableFile


def read_json(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    number = 0
    try:
        with open_text(path, options) as file:
            file.reconfigure(newline=None)  # type: ignore[attr-defined]
            stream = JsonStream(file)
            if "\0" in stream.peek(4):  # UTF-16 passes for UTF-8 that is full of NULs
                raise UnicodeError
            for line, value, fault in split_values(stream, options):
                for item in [value] if fault else unwrap(value, options):
                    number += 1
                    position = line if line and item is value else number
                    yield Broken(position, fault) if fault else _record(position, item, options)
    except UnicodeError:
        raise UndecodableFile(f"it {UNDECODABLE}") from None
    except OSError as error:
        raise UnusableFile(f"can't be read ({error.strerror})") from None


def _record(position: int, item: object, options: ReadOptions) -> Record | Broken:
    if not isinstance(item, dict):
        return Broken(position, "not a JSON object")
    if is_api_error(item) and not is_article(item, options):
        return Broken(position, "an API's error response, not an article")
    if is_api_article(item) and not options.text_column:
        return api_record(position, item, options)
    return Record(position, item)
