"""The labels in a store: a log to which saves are only added, and what stands in it."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from underway.label.items import unit_of
from underway.label.store import Store


class Save(NamedTuple):
    item: int
    test: bool
    name: str
    answer: str | None  # as JSON, or None for a skip
    settles: bool
    token: str | None


def as_json(answer: Any) -> str | None:
    return None if answer is None else json.dumps(answer, separators=(",", ":"))


def save_label(
    store: Store,
    task: str,
    item: int,
    name: str,
    answer: Any,
    *,
    token: str | None = None,
    settles: bool = False,
) -> None:
    """A token that the store already has is a retry, and changes nothing."""
    with store.writing() as database:
        database.execute(
            """INSERT INTO labels (token, task, item, name, answer, settles)
            VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (token) DO NOTHING""",
            (token, task, item, name, as_json(answer), settles),
        )


def undo_label(store: Store, token: str) -> None:
    with store.writing() as database:
        database.execute("UPDATE labels SET undone = 1 WHERE token = ?", [token])


class Tally:
    """One task's labels as they stand, with items in the order of their first label."""

    def __init__(self, store: Store, task: str) -> None:
        rows = store.read(
            f"""SELECT item, test, name, answer, settles, token
            FROM labels CROSS JOIN {unit_of(task)} AS own ON own.id = item
            WHERE task = ? AND NOT undone ORDER BY labels.id""",
            [task],
        )
        self.saves = list(map(Save._make, rows))
        self.tests = {save.item for save in self.saves if save.test}
        self.by_name: defaultdict[str, dict[int, str | None]] = defaultdict(dict)
        # A consensus replaces the answers before it. One after it may differ again.
        votes: defaultdict[int, dict[str | None, str | None]] = defaultdict(dict)
        for item, _, name, answer, settles, _ in self.saves:
            if settles:
                votes[item] = {None: answer}
            else:
                self.by_name[name][item] = votes[item][name] = answer
        self.agreed: dict[int, str] = {}
        self.unsettled: list[int] = []
        for item, given in votes.items():
            answers = set(filter(None, given.values()))
            if len(answers) > 1:
                self.unsettled.append(item)
            elif answers:
                self.agreed[item] = answers.pop()

    def share(self, *, test: bool) -> dict[int, str]:
        """The agreed answers of the test or the training share."""
        return {item: a for item, a in self.agreed.items() if (item in self.tests) == test}
