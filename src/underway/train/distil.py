"""Fine-tune two teachers on the labels, then train the small encoder on labels and guesses."""

import logging
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer

from underway.files import replacing
from underway.models.interface import Floats
from underway.train.batches import encode
from underway.train.examples import Example, harden, make_example
from underway.train.labels import LabelledSentence
from underway.train.multitask import guess, teach
from underway.train.network import Network

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    teacher: str = "FacebookAI/roberta-base"
    teacher_epochs: int = 3
    student_epochs: int = 6
    pool_size: int = 36_000
    pool_parts: int = 2  # an epoch reads every label, and one part of the pool


def distil(
    labelled: Sequence[LabelledSentence], pool: Sequence[str], recipe: Recipe, work: Path
) -> tuple[Network, Tokenizer]:
    """Return the student and its tokenizer. `work` keeps checkpoints and teachers' guesses."""
    tokenizer = harden(_tokenizer(recipe.student))
    gold = [make_example(tokenizer, sentence) for sentence in labelled]
    blank = [make_example(tokenizer, LabelledSentence(text=text)) for text in pool]

    examples = gold + blank
    for task, target in (("ongoing", "ongoing"), ("protests", "event")):
        log.info("teacher for %s", task)
        lessons = [example for example in gold if getattr(example, target) is not None]
        unknown = [example for example in examples if getattr(example, target) is None]
        guesses = _teach(lessons, unknown, recipe, work / f"teacher-{task}.safetensors")
        fill = _with_ongoing if task == "ongoing" else _with_protest
        examples = [
            fill(e, guesses[e.text]) if getattr(e, target) is None and e.text in guesses else e
            for e in examples
        ]

    log.info("student")
    known = encode(tokenizer, examples[: len(gold)])
    # A sentence that was too long for the teachers has nothing to teach.
    guessed = encode(tokenizer, [e for e in examples[len(gold) :] if e.event is not None])
    parts = recipe.pool_parts
    epochs = [known + guessed[number % parts :: parts] for number in range(recipe.student_epochs)]
    student = new_network(recipe.student)
    teach(student, epochs, 1.5e-4, 1024, work / "student.safetensors")
    return student, tokenizer


def new_network(name: str) -> Network:
    torch.manual_seed(0)
    encoder = AutoModel.from_pretrained(name, add_pooling_layer=False)
    # Most words never occur in training, and tuning the rest would leave them behind.
    encoder.get_input_embeddings().requires_grad_(False)
    return Network(encoder, encoder.config.hidden_size)


def _tokenizer(name: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    return tokenizer


def _teach(
    lessons: Sequence[Example], unknown: Sequence[Example], recipe: Recipe, checkpoint: Path
) -> dict[str, Example]:
    saved = checkpoint.with_suffix(".guesses")
    if saved.exists():
        return dict(pickle.loads(saved.read_bytes()))
    tokenizer, teacher = _tokenizer(recipe.teacher), new_network(recipe.teacher)
    epochs = [encode(tokenizer, lessons)] * recipe.teacher_epochs
    teach(teacher, epochs, 4e-5, 768, checkpoint)
    log.info("guessing %d sentences", len(unknown))
    guesses = {example.text: example for example in guess(teacher, encode(tokenizer, unknown))}
    with replacing(saved) as partial:
        partial.write_bytes(pickle.dumps(guesses))
    return guesses


def _with_ongoing(example: Example, guessed: Example) -> Example:
    return replace(example, ongoing=guessed.ongoing)


def _with_protest(example: Example, guessed: Example) -> Example:
    """Spans and categories mean something only in what may be an event."""
    event: Floats | None = guessed.event
    if event is None or event[0] < 0.3:
        return replace(example, event=event)
    return replace(example, event=event, category=guessed.category, tags=guessed.tags)
