"""Fine-tune a large encoder on one task's labels, and have it guess at other sentences."""

import logging
import pickle
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from underway.files import replacing
from underway.train.batches import encode
from underway.train.examples import Example, load_tokenizer
from underway.train.multitask import guess, teach
from underway.train.network import Teacher

log = logging.getLogger(__name__)

_RATE, _BATCH_PIECES = 5e-5, 768
_GUESSES_PER_SAVE = 8_000
_POSSIBLE_EVENT = 0.2

Epochs = Sequence[Sequence[Example]]


def ongoing_lessons(by_people: Sequence[Example], by_models: Sequence[Example]) -> Epochs:
    """People's labels come last, so that the teacher ends on their standard."""
    ours = [Example(text=e.text, words=e.words, ongoing=e.ongoing) for e in by_models]
    return [[*by_people, *ours], [*by_people, *ours[::2]], by_people, by_people]


def protest_lessons(labelled: Sequence[Example]) -> Epochs:
    """Each epoch has every event and half of the other sentences, most of which are easy."""
    lessons = [replace(example, ongoing=None) for example in labelled]
    events = [example for example in lessons if example.category is not None]
    others = [example for example in lessons if example.category is None]
    return [events + others[half::2] for half in (0, 1)]


def guesses(
    source: str, epochs: Epochs, unknown: Sequence[Example], checkpoint: Path
) -> dict[str, Example]:
    """By text. They are kept beside the checkpoint, and none is made twice."""
    saved = checkpoint.with_suffix(".guesses")
    found: dict[str, Example] = pickle.loads(saved.read_bytes()) if saved.exists() else {}
    tokenizer = load_tokenizer(source)
    if missing := encode(tokenizer, [e for e in unknown if e.text not in found]):
        teacher = Teacher(source)
        encoded = [encode(tokenizer, epoch) for epoch in epochs]
        teach(teacher, encoded, _RATE, _BATCH_PIECES, checkpoint)
        for start in range(0, len(missing), _GUESSES_PER_SAVE):
            log.info("%d sentences left to guess", len(missing) - start)
            part = missing[start : start + _GUESSES_PER_SAVE]
            found |= {example.text: example for example in guess(teacher, part)}
            with replacing(saved) as partial:
                partial.write_bytes(pickle.dumps(found))
    return found


def with_ongoing(example: Example, guessed: Example | None) -> Example:
    if example.ongoing is not None or guessed is None:
        return example
    return replace(example, ongoing=guessed.ongoing)


def with_protest(example: Example, guessed: Example | None) -> Example:
    """Spans and categories mean something only in what may be an event."""
    if example.event is not None or guessed is None or guessed.event is None:
        return example
    event = guessed.event / (2 - guessed.event)  # half the odds: it saw half of the negatives
    if event[0] < _POSSIBLE_EVENT:
        return replace(example, event=event)
    return replace(example, event=event, category=guessed.category, tags=guessed.tags)
