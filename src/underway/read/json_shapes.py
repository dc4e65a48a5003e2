"""Find the articles in a JSON value: wrapped, keyed, or laid out in columns."""

from collections.abc import Iterator, Mapping
from typing import Any

from underway.read.columns import find_columns
from underway.read.news_apis import SIDE_LISTS, is_api_article, is_api_error
from underway.read.record import ReadOptions

_WRAPPERS = frozenset(
    """articles results data docs documents items records rows stories posts news entries hits
    response result content article fields _source""".split()
)


def unwrap(value: object, options: ReadOptions) -> Iterator[object]:
    """Whatever stands in the place of an article in `value`, which may be `value` itself."""
    if isinstance(value, list) and (not value or any(isinstance(v, dict | list) for v in value)):
        for item in value:
            yield from unwrap(item, options)
    elif not isinstance(value, dict) or is_article(value, options):
        yield value
    elif (rows := _pandas_rows(value, options)) is not None:
        yield from rows
    elif not (inner := _wrapped(value, options)):
        yield value
    else:
        beside = {name: cell for name, cell in value.items() if name not in inner}
        for name, child in inner.items():
            if isinstance(child, dict) and is_article(child, options):
                # {"date": ..., "article": {...}} is one record, and {"a1": {...}} names its own.
                child = (beside if name in _WRAPPERS else beside | {"key": name}) | child
            yield from unwrap(child, options)


def is_article(value: object, options: ReadOptions) -> bool:
    if not isinstance(value, dict):
        return False
    if column := _parts(value, options).get(options.required):
        return not isinstance(value[column], dict | list)
    return is_api_article(value) and not options.text_column


def _wrapped(value: Mapping[str, Any], options: ReadOptions) -> dict[str, Any]:
    """The members that hold articles. An article's own comments, tags or paragraphs do not."""
    parts = _parts(value, options)
    described = bool(parts.keys() & {"id", "title", "date", "url"})
    inner = {}
    for name, child in value.items():
        if not isinstance(child, dict | list) or name in SIDE_LISTS:
            continue
        if described and name == parts.get("text") and isinstance(child, list):
            continue
        if name in _WRAPPERS:
            wraps = (not described and _is_batch(child)) or holds_article(child, options)
        else:
            wraps = not described and holds_article(child, options)
        if wraps:
            inner[name] = child
    return inner


def _is_batch(child: object) -> bool:
    """Even with no text column, so that the message lists the records' own columns."""
    if isinstance(child, dict):
        return is_api_error(child) or any(_is_batch(child[name]) for name in _WRAPPERS & set(child))
    return isinstance(child, list) and (not child or isinstance(child[0], dict))


def holds_article(value: object, options: ReadOptions, depth: int = 4) -> bool:
    if is_article(value, options):
        return True
    if not depth or not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return any(holds_article(child, options, depth - 1) for child in children)


def is_empty_wrapper(value: object, options: ReadOptions) -> bool:
    """Whether the last member, an emptied list, is where an object keeps its articles."""
    name = ""
    while isinstance(value, dict) and value and not is_article(value, options):
        name = next(reversed(value))
        if name not in _WRAPPERS and _parts(value, options):
            return False
        value = value[name]
    return value == [] and name in _WRAPPERS


def _pandas_rows(table: Mapping[str, Any], options: ReadOptions) -> Iterator[object] | None:
    """The rows of what `to_json` writes by default, or with orient="split"."""
    names, rows = table.get("columns"), table.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return (
            dict(zip(map(str, names), row, strict=True))
            if isinstance(row, list) and len(row) == len(names)
            else row
            for row in rows
        )
    text = _parts(table, options).get(options.required)
    if text is None or not all(isinstance(column, dict) for column in table.values()):
        return None
    if is_article(table[text], options) or any(
        c.keys() != table[text].keys() for c in table.values()
    ):
        return None
    return (
        ({} if key == str(number) else {"index": key})
        | {name: column[key] for name, column in table.items()}
        for number, key in enumerate(table[text])
    )


def _parts(value: Mapping[str, Any], options: ReadOptions) -> Mapping[str, str]:
    return find_columns(tuple(value), options)
