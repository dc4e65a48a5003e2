"""Train the student on the labels, and on the teachers' guesses where there are none."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from underway.train import teachers
from underway.train.batches import Encoded, encode
from underway.train.examples import Example, harden, load_tokenizer, make_example
from underway.train.labels import LabelledSentence, Record
from underway.train.multitask import imitate, teach
from underway.train.student import Shape, Student

_SHIPPED = Shape("intfloat/e5-small-v2", ((0, 1, 2, 3), (4, 5, 6, 7)))
_RATE, _QUICK_RATE, _BATCH_PIECES = 2.5e-4, 3e-4, 1024
_SAMPLE_ROWS, _SAMPLE_PIECES = 400, 24


@dataclass(frozen=True, kw_only=True)
class Recipe:
    shape: Shape = _SHIPPED
    teacher: str = "FacebookAI/roberta-base"
    epochs: int = 7
    quick_inner: int = 512  # of the quick look, which is a thinned copy of the first stage
    quick_epochs: int = 3
    pool_size: int = 50_000
    pool_parts: int = 2  # an epoch reads every label, and one part of the pool


class Lessons(NamedTuple):
    tokenizer: Tokenizer  # the student's
    labelled: list[Example]
    guessed: list[Example]


def prepare_lessons(
    training: Sequence[Record], pool: Sequence[str], recipe: Recipe, work: Path
) -> Lessons:
    """`work` keeps the teachers and their guesses."""
    tokenizer = harden(load_tokenizer(recipe.shape.source))
    by_people: list[Example] = []
    by_models: list[Example] = []
    for record in training:
        labelled = by_people if record.corpus == "oed" else by_models
        labelled += [make_example(tokenizer, sentence) for sentence in record.sentences]
    blank = [make_example(tokenizer, LabelledSentence(text=text)) for text in pool]
    examples = by_people + by_models + blank
    ongoing = teachers.guesses(
        recipe.teacher,
        teachers.ongoing_lessons(by_people, [e for e in by_models if e.ongoing is not None]),
        [example for example in examples if example.ongoing is None],
        work / "teacher-ongoing.safetensors",
    )
    protests = teachers.guesses(
        recipe.teacher,
        teachers.protest_lessons([e for e in by_models if e.event is not None]),
        [example for example in examples if example.event is None],
        work / "teacher-protests.safetensors",
    )
    filled = [
        teachers.with_protest(teachers.with_ongoing(e, ongoing.get(e.text)), protests.get(e.text))
        for e in examples
    ]
    known = len(examples) - len(blank)
    # A sentence that was too long for the teachers has nothing to teach.
    return Lessons(tokenizer, filled[:known], [e for e in filled[known:] if e.event is not None])


def train_student(lessons: Lessons, recipe: Recipe, checkpoint: Path) -> Student:
    epochs, sample = _epochs(lessons, recipe.epochs, recipe.pool_parts)
    student = Student(recipe.shape, sample)
    teach(student, epochs, _RATE, _BATCH_PIECES, checkpoint)
    return student


def train_quick_look(
    student: Student, lessons: Lessons, recipe: Recipe, checkpoint: Path
) -> Student:
    epochs, sample = _epochs(lessons, recipe.quick_epochs, recipe.pool_parts)
    quick = student.thinned(sample, recipe.quick_inner)
    imitate(quick, student, epochs, _QUICK_RATE, _BATCH_PIECES, checkpoint)
    return quick


def _epochs(lessons: Lessons, count: int, parts: int) -> tuple[list[list[Encoded]], Tensor]:
    """And a sample of running text, by which to prune."""
    labelled = encode(lessons.tokenizer, lessons.labelled)
    guessed = encode(lessons.tokenizer, lessons.guessed)
    text = torch.cat([item.ids for item in labelled[:: 1 + len(labelled) // _SAMPLE_ROWS]])
    epochs = [labelled + guessed[number % parts :: parts] for number in range(count)]
    return epochs, text.unfold(0, _SAMPLE_PIECES, _SAMPLE_PIECES)
