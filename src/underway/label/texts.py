"""The articles and sentences in a store: adding them, and finding them in random order.

An id is a hash of the text. So a repeated text is one item, which can't be in both the training and
the test share, and the order of ids is a random order that both tables and indexes keep for free.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator

from underway.errors import InputError
from underway.label.items import Item, Numbered, Story, Unit
from underway.label.store import Store

_FIRST_PAGE, _LONGEST_PAGE = 32, 4096
_COLUMNS: dict[Unit, str] = {
    "articles": "id, test, title, date, source, sentences, text",
    "sentences": "id, test, article, start, end",
}


def text_id(store: Store, text: str) -> int:
    """Blind to spacing, which the format of `spans` does not keep."""
    content = f"{store.seed} {''.join(text.split())}".encode()
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest()) >> 1


def add_stories(store: Store, stories: Iterable[Story]) -> int:
    """Returns how many were new. The test share is drawn by article, as its sentences are alike."""
    added: set[int] = set()
    with store.writing() as database:
        database.execute(f"CREATE TEMP TABLE new_articles ({_COLUMNS['articles']})")
        database.execute(f"CREATE TEMP TABLE new_sentences ({_COLUMNS['sentences']}, text)")
        for story in stories:
            key = text_id(store, story.text)
            if not story.sentences or key in added or holds(store, "articles", key):
                continue
            added.add(key)
            test = key % 1000 < 1000 * store.test_share
            ends = json.dumps(story.sentences, separators=(",", ":"))
            database.execute(
                "INSERT INTO new_articles VALUES (?, ?, ?, ?, ?, ?, ?)",
                (key, test, story.title, story.date, story.source, ends, story.text),
            )
            sentences = ((start, end, story.text[start:end]) for _, start, end in story.sentences)
            database.executemany(
                "INSERT INTO new_sentences VALUES (?, ?, ?, ?, ?, ?)",
                ((text_id(store, text), test, key, a, b, text) for a, b, text in sentences),
            )
        # The rows were gathered first, as a full-text index is slow to fill unless its ids ascend.
        for unit, columns in _COLUMNS.items():
            fresh = (
                f"FROM new_{unit} WHERE id NOT IN (SELECT id FROM {unit}) GROUP BY id ORDER BY id"
            )
            database.execute(f"INSERT INTO {unit}_search (rowid, text) SELECT id, text {fresh}")
            database.execute(f"INSERT INTO {unit} SELECT {columns} {fresh}")
            database.execute(f"DROP TABLE new_{unit}")
    return len(added)


def holds(store: Store, unit: Unit, key: int) -> bool:
    return bool(store.read(f"SELECT 1 FROM {unit} WHERE id = ?", [key]))


def get_item(store: Store, unit: Unit, key: int) -> Item:
    source = "articles AS own"
    story, place = "own", "0, NULL"
    if unit == "sentences":
        source = "sentences AS own JOIN articles AS story ON story.id = own.article"
        story, place = "story", "own.start, own.end"
    columns = f"own.test, {place}, title, date, source, {story}.sentences, text"
    rows = store.read(f"SELECT {columns} FROM {source} WHERE own.id = ?", [key])
    if not rows:
        raise InputError(f"{store.path.name} has no such item. Reload the page.")
    test, start, end, title, date, paper, ends, text = rows[0]
    sentences = [Numbered(*sentence) for sentence in json.loads(ends)]
    whole = Story(text=text, sentences=sentences, title=title, date=date, source=paper)
    return Item(id=key, test=bool(test), story=whole, start=start, end=end or len(text))


def find_ids(
    store: Store,
    unit: Unit,
    match: str,
    *,
    test: bool,
    after: int = -1,
    without: Iterable[int] = (),
) -> Iterator[int]:
    """One share's items that match an FTS5 expression, or all if it is empty, in order of id."""
    source, key = str(unit), "id"
    if match:
        source, key = f"{unit}_search(?) AS hit CROSS JOIN {unit} ON id = hit.rowid", "hit.rowid"
    query = f"""SELECT id FROM {source} WHERE test = ? AND {key} > ?
        AND {key} NOT IN (SELECT value FROM json_each(?)) ORDER BY {key} LIMIT ?"""
    size, left_out = _FIRST_PAGE, json.dumps(list(without))
    while rows := store.read(query, [*[match] * bool(match), test, after, left_out, size]):
        yield from (found for (found,) in rows)
        if len(rows) < size:
            return
        after, size = rows[-1][0], min(4 * size, _LONGEST_PAGE)


def count_matches(store: Store, unit: Unit, match: str, most: int) -> int:
    source, values = (f"{unit}_search(?)", [match]) if match else (unit, [])
    rows = store.read(f"SELECT count(*) FROM (SELECT 1 FROM {source} LIMIT ?)", [*values, most])
    return int(rows[0][0])
