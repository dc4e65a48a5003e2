"""Training examples. Targets are probabilities, so labels and a teacher's guesses look alike."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Regex, Tokenizer, normalizers
from transformers import AutoTokenizer

from underway.findings import CATEGORIES
from underway.models.interface import TAGS, Floats, Offsets
from underway.models.words import span_tags, split_pieces, within
from underway.train.labels import LabelledSentence


@dataclass(frozen=True, kw_only=True)
class Example:
    """A target of None takes no part in the loss."""

    text: str
    words: list[Offsets]
    event: Floats | None = None  # (1,)
    category: Floats | None = None  # (CATEGORIES,)
    tags: Floats | None = None  # (words, TAGS)
    ongoing: Floats | None = None  # (words,)


def load_tokenizer(source: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(source).backend_tokenizer
    return tokenizer


def harden(tokenizer: Tokenizer) -> Tokenizer:
    """A copy of an uncased tokenizer that is blind to quote styles, emoji and Treebank spacing."""
    hardened = Tokenizer.from_str(tokenizer.to_str())
    hardened.no_padding()
    hardened.no_truncation()
    hardened.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex("``|''|[“”«»]"), '"'),
            normalizers.Replace(Regex("[‘’`]"), "'"),
            # A symbol that touches a word would make the whole word unknown.
            normalizers.Replace(Regex(r"[\p{So}\p{Sk}\p{Me}\x{85}\x{b}\x{c}]"), " "),
            normalizers.BertNormalizer(lowercase=True),
            normalizers.Replace(Regex(" (?=n't)"), ""),
            normalizers.Replace("ß", "ss"),
        ]
    )
    return hardened


def make_example(tokenizer: Tokenizer, sentence: LabelledSentence) -> Example:
    words = split_pieces(tokenizer, sentence.text).words
    event = category = tags = ongoing = None
    if sentence.event is not None:
        event = np.array([sentence.event], np.float32)
    if sentence.category is not None:
        category = np.eye(len(CATEGORIES), dtype=np.float32)[CATEGORIES.index(sentence.category)]
        indices = [TAGS.index(tag) for tag in span_tags(sentence.spans, words)]
        tags = np.eye(len(TAGS), dtype=np.float32)[indices]
    if sentence.triggers is not None:
        ongoing = np.zeros(len(words), np.float32)
        for trigger in sentence.triggers:
            ongoing[within(words, *trigger)] = 1
    return Example(
        text=sentence.text, words=words, event=event, category=category, tags=tags, ongoing=ongoing
    )
