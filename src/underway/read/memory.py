"""Articles that are already in Python: a pandas or Polars frame, or Articles and dicts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from underway.article import Article
from underway.read.record import Broken, ReadOptions, Record
from underway.read.stream import Entry, Origin


def frame_rows(frame: Any) -> Iterable[Mapping[str, object]] | None:
    """The rows of a pandas or Polars frame, or None if it is neither."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect().iter_rows(named=True)
    if not (hasattr(frame, "itertuples") and hasattr(frame, "notna")):
        return None
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)
    return (dict(zip(frame.columns, row, strict=True)) for row in cells.itertuples(index=False))


def object_entries(objects: Iterable[object], options: ReadOptions) -> Iterator[Entry]:
    origin = Origin(0, None, options)
    return (Entry(origin, _record(position, item)) for position, item in enumerate(objects, 1))


def _record(position: int, item: object) -> Record | Broken:
    if isinstance(item, Article):
        parts = ("text", "id", "title", "date", "source", "url")
        extra = {f"input_{name}" if name in parts else name: c for name, c in item.extra.items()}
        return Record(position, {part: getattr(item, part) for part in parts} | extra)
    if isinstance(item, Mapping):
        return Record(position, {str(name): cell for name, cell in item.items()})
    return Broken(position, f"expected an Article or a dict, not {type(item).__name__}")
