"""Pretrained word vectors, from a file, a spaCy pipeline or an encoder's word pieces."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from underway.errors import InputError
from underway.models.interface import Floats
from underway.models.papers.encoder import Encoder
from underway.models.papers.parser import load_pipeline
from underway.models.papers.text import words_of
from underway.models.papers.vector_files import Entry, read_vector_file

log = logging.getLogger(__name__)

# Kept beside the training words, so that the model knows words that it never met.
_COMMON_WORDS = 100_000
_FILE_SUFFIXES = (".txt", ".vec", ".bin", ".gz")
# Sources differ a hundredfold in scale. This is about that of word2vec's Google News vectors.
_MEAN_NORM = 3.0
_SHORTEST_PIECE, _LONGEST_PIECE = 4, 30


class Vectors(NamedTuple):
    words: list[str]  # "" for padding and unknown words, then the training words, then others
    trained: int  # how many of them, "" included, training may move
    table: Tensor  # (words, width)
    are_pieces: bool = False  # so that an unknown word can go by its beginning


def gather_vectors(source: str, training_words: Collection[str]) -> Vectors:
    wanted = {*training_words, *(word.lower() for word in training_words)}
    found: dict[str, Floats] = {}
    for number, (word, vector) in enumerate(_entries(source, wanted)):
        if word and word not in found and (number < _COMMON_WORDS or word in wanted):
            found[word] = vector()
    if not found:
        raise InputError(f"{source}: it holds no word vectors.")
    trained = ["", *sorted({word if word in found else word.lower() for word in training_words})]
    words = list(dict.fromkeys(chain(trained, found)))
    blank = np.zeros_like(next(iter(found.values())))
    table = torch.from_numpy(np.stack([found.get(word, blank) for word in words]))
    norms = table[: len(trained)].norm(dim=1)
    scale = _MEAN_NORM / norms[norms > 0].mean() if norms.any() else 1
    table = (table * scale).half()
    if not table.isfinite().all():
        raise InputError(f"{source}: its vectors hold numbers that are too large, or none.")
    if (known := int(norms.count_nonzero())) < len(trained) // 2:
        log.warning("%s has only %d of the %d training words.", source, known, len(trained) - 1)
    return Vectors(words, len(trained), table, _is_encoder(source))


def _entries(source: str, wanted: Iterable[str]) -> Iterator[Entry]:
    if source.startswith("spacy:"):
        vocabulary = load_pipeline(source.removeprefix("spacy:")).vocab
        for key, row in vocabulary.vectors.key2row.items():
            yield vocabulary.strings[key], partial(vocabulary.vectors.data.__getitem__, row)
    elif _is_encoder(source):
        yield from _from_pieces(Encoder.pretrained(source), wanted)
    else:
        yield from read_vector_file(Path(source))


def _is_encoder(source: str) -> bool:
    is_file = Path(source).is_file() or source.endswith(_FILE_SUFFIXES)
    return not (is_file or source.startswith("spacy:"))


def _from_pieces(encoder: Encoder, wanted: Iterable[str]) -> Iterator[Entry]:
    """A word's vector is the mean of its pieces' input embeddings."""
    tokenizer = encoder.tokenizer
    table = encoder.model.get_input_embeddings().weight.detach().numpy()
    pieces = tokenizer.decode_batch([[piece] for piece in range(tokenizer.get_vocab_size())])
    whole = (words[0] for words in map(words_of, pieces) if len(words) == 1)
    words = list(dict.fromkeys(word.lower() for word in chain(sorted(wanted), whole)))
    encodings = tokenizer.encode_batch([f" {word}" for word in words], add_special_tokens=False)
    for word, encoding in zip(words, encodings, strict=True):
        if encoding.ids:
            yield word, partial(table[encoding.ids].mean, axis=0)


class Lexicon(nn.Module):
    """Embeds words. Each channel learns its own changes to the training words' vectors."""

    table: Tensor

    def __init__(self, vectors: Vectors, tuned_channels: int) -> None:
        super().__init__()
        self._rows = {word: row for row, word in enumerate(vectors.words)}
        self.width = vectors.table.shape[1]
        self.register_buffer("table", vectors.table, persistent=False)
        self._trained, self._are_pieces = vectors.trained, vectors.are_pieces
        # Sparse, since a step that updates every word's vector is several times slower.
        self.changes = nn.ModuleList(
            nn.Embedding(self._trained, self.width, padding_idx=0, sparse=True)
            for _ in range(tuned_channels)
        )

        for weights in self.parameters():
            nn.init.zeros_(weights)

    def ids(self, words: Sequence[str]) -> Tensor:
        rows = [self._rows.get(word) or self._row(word.lower()) for word in words]
        return torch.tensor(rows, dtype=torch.int64)

    def _row(self, word: str) -> int:
        if word in self._rows or not self._are_pieces:
            return self._rows.get(word, 0)
        ends = range(min(len(word), _LONGEST_PIECE), _SHORTEST_PIECE - 1, -1)
        return next((self._rows[word[:end]] for end in ends if word[:end] in self._rows), 0)

    def forward(self, ids: Tensor, channel: int = 0) -> Tensor:
        vectors = self.table[ids].float()
        if not self.changes:
            return vectors
        changes: Tensor = self.changes[channel](ids * (ids < self._trained))
        return vectors + changes
