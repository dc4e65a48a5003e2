"""All that the page can ask about one task."""

import json
import logging
import threading
from collections.abc import Sequence
from typing import Any

from underway.errors import InputError, UnderwayError
from underway.label.agreement import agreement
from underway.label.answers import checked
from underway.label.choice import ORDERS, Choice
from underway.label.items import Item, unit_of
from underway.label.labels import Tally, save_label, undo_label
from underway.label.learner import Learner
from underway.label.query import parse_query
from underway.label.store import Store
from underway.label.suggest import suggest
from underway.label.texts import count_matches, get_item
from underway.models.multitask import MultitaskModel
from underway.models.words import split_pieces
from underway.tasks.evaluate import METRIC_NAMES

log = logging.getLogger(__name__)

Reply = dict[str, Any]

_COUNTED, _MOST_AT_ONCE, _HISTORY, _DIFFERENCES = 10_000, 10, 200, 50
_CONTEXT_CHARACTERS = 400


class Desk:
    """No call waits for the model. `work` trains it, and `keep_working` does so as labels come."""

    def __init__(self, store: Store, task: str, base: MultitaskModel) -> None:
        self._store, self._task, self._base = store, task, base
        self._unit = unit_of(task)
        self._learner = Learner(store, task, base)
        self._choice = Choice(store, task, base)
        self._choosing = threading.Lock()
        self._changed = threading.Event()
        self._problem: str | None = None

    def next(self, name: str, query: str, order: str, holding: Sequence[int], count: int) -> Reply:
        if order not in ORDERS:
            raise InputError(f"{order!r} is not an order. Choose from {', '.join(ORDERS)}.")
        match, tally = parse_query(query), self._tally()
        held = [self._item(key) for key in holding if key not in tally.by_name[name]]
        items: list[Item] = []
        with self._choosing:
            for _ in range(min(count, _MOST_AT_ONCE)):
                if not (item := self._choice.next_item(tally, name, match, order, held + items)):
                    break
                items.append(item)
        self._changed.set()
        return {"items": [self._shown(item, tally, name) for item in items]}

    def search(self, name: str, query: str) -> Reply:
        matches = count_matches(self._store, self._unit, parse_query(query), _COUNTED + 1)
        return {"matches": min(matches, _COUNTED), "capped": matches > _COUNTED}

    def item(self, name: str, id: int) -> Reply:
        return self._shown(self._item(id), self._tally(), name)

    def save(self, name: str, id: int, token: str, answer: Any, settles: bool = False) -> Reply:
        item = self._item(id)
        answer = None if answer is None and not settles else checked(self._task, item, answer)
        save_label(self._store, self._task, id, name, answer, token=token, settles=settles)
        return self.status(name)

    def undo(self, name: str, token: str) -> Reply:
        undo_label(self._store, token)
        return self.status(name)

    def history(self, name: str) -> Reply:
        saves = [s for s in self._tally().saves if s.name == name and s.token and not s.settles]
        return {"saves": [{"id": str(s.item), "token": s.token} for s in saves[-_HISTORY:]]}

    def status(self, name: str) -> Reply:
        self._changed.set()
        tally, learner = self._tally(), self._learner
        skipped = sum(answer is None for answer in tally.by_name[name].values())
        until_training = learner.until_training(tally)
        return {
            "mine": len(tally.by_name[name]) - skipped,
            "skipped": skipped,
            "labels": len(tally.share(test=False)),
            "test_labels": len(tally.share(test=True)),
            "unsettled": len(tally.unsettled),
            "trained_on": learner.trained_on,
            "training": not until_training,
            "until_training": until_training,
            "metric": METRIC_NAMES[self._task],
            "curve": [{"labels": size, "score": score} for size, score in learner.curve.items()],
            "problem": self._problem,
        }

    def differences(self, name: str) -> Reply:
        tally, items = self._tally(), []
        for key in tally.unsettled[:_DIFFERENCES]:
            answers = {
                who: json.loads(a) for who, own in tally.by_name.items() if (a := own.get(key))
            }
            items.append(self._shown(self._item(key), tally, name) | {"answers": answers})
        pairs = list(agreement(self._task, tally))
        return {"agreement": pairs, "total": len(tally.unsettled), "items": items}

    def work(self) -> bool:
        """Do the most pressing step, if there is one."""
        tally, learner = self._tally(), self._learner
        if not learner.has_failed:  # so the problem was one that passes, as a busy store
            self._problem = None
        return (
            learner.retrain(tally)
            or learner.rescore(tally)
            or self._choice.look_ahead(tally)
            or self._choice.rank(tally, learner.model)
            or learner.fill_curve(tally)
        )

    def keep_working(self) -> None:
        while self._changed.wait():
            self._changed.clear()
            try:
                while self.work():
                    pass
            except Exception as error:  # labelling goes on with the last model
                self._problem = f"Retraining failed. {error}"
                log.error(self._problem, exc_info=not isinstance(error, UnderwayError))

    def _tally(self) -> Tally:
        return Tally(self._store, self._task)

    def _item(self, key: int) -> Item:
        return get_item(self._store, self._unit, key)

    def _shown(self, item: Item, tally: Tally, name: str) -> Reply:
        story, mine = item.story, tally.by_name[name]
        hint = None if item.test else suggest(self._task, self._learner.model, self._base, item)
        before, after = story.text[: item.start], story.text[item.end :]
        if len(before) > _CONTEXT_CHARACTERS:
            before = "… " + before[-_CONTEXT_CHARACTERS:].split(" ", 1)[-1]
        if len(after) > _CONTEXT_CHARACTERS:
            after = after[:_CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + " …"
        by_word = self._task in ("ongoing", "spans")
        return {
            "id": str(item.id),  # JavaScript's numbers are too short
            "test": item.test,
            "text": item.text,
            "title": story.title,
            "date": story.date,
            "source": story.source,
            "before": before,
            "after": after,
            "words": split_pieces(self._base.tokenizer, item.text).words if by_word else [],
            "sentences": [s[1:] for s in story.sentences] if self._unit == "articles" else [],
            "suggestion": hint and hint.answer,
            "probability": hint and hint.probability,
            "answer": json.loads(mine.get(item.id) or "null"),
            "skipped": item.id in mine and mine[item.id] is None,
        }
