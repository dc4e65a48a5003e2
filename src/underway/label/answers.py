"""Answers as the page gives them, and as the rows that `train` and `evaluate` take.

For `sentence` and `document` an answer is true or false. For `ongoing` it lists [start, end], for
`spans` [start, end, role], and for `coreference` each event's sentences, counted from 0.
"""

from itertools import pairwise
from typing import Any

from underway.errors import InputError
from underway.findings import ROLES
from underway.label.items import Item
from underway.tasks.files import Row
from underway.tasks.gold import trigger_offsets


def checked(task: str, item: Item, answer: Any) -> Any:
    """In one order, so that equal answers are equal as text."""
    if task in ("document", "sentence"):
        if isinstance(answer, bool):
            return answer
    elif isinstance(answer, list) and all(isinstance(part, list) for part in answer):
        if task == "coreference":
            if _are_events(answer, len(item.story.sentences)):
                return sorted(sorted(event) for event in answer if event)
        elif all(_is_span(task, span, len(item.text)) for span in answer):
            spans = sorted(answer)
            if all(earlier[1] <= later[0] for earlier, later in pairwise(spans)):
                return spans
    raise InputError(f"That is not an answer to {task} for this text.")


def _are_events(events: list[list[Any]], sentences: int) -> bool:
    members = [member for event in events for member in event]
    known = all(type(member) is int and 0 <= member < sentences for member in members)
    return known and len(set(members)) == len(members)


def _is_span(task: str, span: list[Any], length: int) -> bool:
    ends, rest = span[:2], span[2:]
    described = len(rest) == 1 and rest[0] in ROLES if task == "spans" else not rest
    return described and list(map(type, ends)) == [int, int] and 0 <= ends[0] < ends[1] <= length


def gold_row(task: str, item: Item, answer: Any) -> Row:
    row: Row = {"id": f"i{item.id:x}"}
    if task == "document":
        return {**row, "text": item.text, "label": int(answer)}
    if task == "coreference":
        numbers, texts = [sentence.number for sentence in item.story.sentences], item.sentences
        members = sorted(member for event in answer for member in event)
        return {
            **row,
            "sentence_no": [numbers[member] for member in members],
            "sentences": [texts[member] for member in members],
            "event_clusters": [[numbers[member] for member in event] for event in answer],
        }
    row = {**row, "sentence": item.text}
    if task == "sentence":
        return {**row, "label": int(answer)}
    if task == "ongoing":
        return {**row, "triggers": [{"start": start, "end": end} for start, end in answer]}
    return {**row, "spans": [(role, start, end) for start, end, role in answer]}


def answer_in(task: str, item: Item, row: Row) -> Any:
    """The reverse of `gold_row`, for a row whose text may be spaced otherwise than the item's."""
    if task in ("document", "sentence"):
        return bool(row["label"])
    if task == "coreference":
        numbers = [sentence.number for sentence in item.story.sentences]
        return [list(map(numbers.index, event)) for event in row["event_clusters"]]
    given = [(a, b, role) for role, a, b in row["spans"]] if task == "spans" else []
    places = [at for at, character in enumerate(item.text) if not character.isspace()]
    spans: list[list[Any]] = []
    for start, end, *role in sorted(given if task == "spans" else trigger_offsets(row)):
        first, after = (len("".join(row["sentence"][:at].split())) for at in (start, end))
        if first == after:
            continue
        if spans and places[first] < spans[-1][1]:  # triggers that overlap mark the same words
            spans[-1][1] = max(spans[-1][1], places[after - 1] + 1)
        else:
            spans.append([places[first], places[after - 1] + 1, *role])
    return spans
