"""Labels into and out of a store, in the formats of `train` and `evaluate`."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

from underway.article import Article
from underway.files import replacing
from underway.label.answers import answer_in, checked, gold_row
from underway.label.items import Item, Numbered, Story, story_of, unit_of
from underway.label.labels import Tally, as_json, save_label
from underway.label.store import Store
from underway.label.texts import add_stories, get_item, holds, text_id
from underway.tasks.files import Row
from underway.tasks.gold import gold_lines, gold_rows, in_order

_OWN_ID = re.compile("i([0-7]?[0-9a-f]{1,15})")


def export_labels(store: Store, task: str, labels: Mapping[int, str], path: Path) -> None:
    items = (get_item(store, unit_of(task), key) for key in labels)
    rows = (gold_row(task, item, json.loads(labels[item.id])) for item in items)
    with replacing(path) as partial:
        partial.write_bytes("".join(f"{line}\n" for line in gold_lines(task, rows)).encode())


def import_labels(store: Store, task: str, path: Path, *, test: bool) -> Counter[str]:
    """All or nothing. Counts rows as `added`, `known`, `overruled`, `unplaced` or `other` share.

    A text that the store has keeps its surroundings and, if it has been labelled, its share.
    """
    rows = gold_rows(task, path)
    unit = unit_of(task)
    counts: Counter[str] = Counter()
    answers: dict[int, Any] = {}
    with store.writing() as database:
        labelled = {key for (key,) in store.read("SELECT item FROM labels")}
        exported = [_exported(store, row) if task == "coreference" else None for row in rows]
        stories = [story_in(task, row) for row in rows]
        add_stories(store, (story for story, own in zip(stories, exported, strict=True) if not own))
        for row, own, story in zip(rows, exported, stories, strict=True):
            item = own or _placed(store, task, text_id(store, story.text), row)
            if not item:
                counts["unplaced"] += 1
                continue
            if item.id not in labelled:
                database.execute(f"UPDATE {unit} SET test = ? WHERE id = ?", [test, item.id])
            elif item.test != test:
                counts["other"] += 1
            answer = checked(task, item, answer_in(task, item, row))
            if item.id in answers:
                counts["known" if answers[item.id] == answer else "overruled"] += 1
            answers[item.id] = answer
        counts.update(_save(store, task, f"imported from {path.name}", answers))
    return counts


def _save(store: Store, task: str, name: str, answers: Mapping[int, Any]) -> Counter[str]:
    """An answer that others gave too is saved, or their agreement would count only differences."""
    tally = Tally(store, task)
    counts: Counter[str] = Counter()
    for key, answer in answers.items():
        given, own = as_json(answer), tally.by_name[name].get(key)
        counts["known" if given in (own, tally.agreed.get(key)) else "added"] += 1
        if given != own:
            save_label(store, task, key, name, answer)
    return counts


def story_in(task: str, row: Row) -> Story:
    if task == "document":
        return story_of(Article(text=row["text"]))
    numbers, texts = in_order(row) if task == "coreference" else ([1], [row["sentence"]])
    starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
    sentences = [Numbered(n, starts[at], starts[at + 1] - 2) for at, n in enumerate(numbers)]
    text = "\n\n".join(texts)
    return Story(text=text, sentences=sentences if text.strip() else [])


def _exported(store: Store, row: Row) -> Item | None:
    """A row of `coreference` holds only some of its article, so it is known by its id."""
    found = _OWN_ID.fullmatch(str(row.get("id")))
    return _placed(store, "coreference", int(found[1], 16), row) if found else None


def _placed(store: Store, task: str, key: int, row: Row) -> Item | None:
    if not holds(store, unit_of(task), key):
        return None
    item = get_item(store, unit_of(task), key)
    if task == "coreference":
        own = {s.number: text for s, text in zip(item.story.sentences, item.sentences, strict=True)}
        if any(own.get(n, "").split() != t.split() for n, t in zip(*in_order(row), strict=True)):
            return None
    return item
