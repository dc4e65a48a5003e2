"""The shipped kind of model: ONNX encoders that serve every task from a single reading.

A first stage reads every sentence. Only one that may be an event gets a second look, whose answers
then stand.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from underway.findings import CASE_ROLES
from underway.models.heads import apply_head, context_features, document_features, sigmoid
from underway.models.interface import Floats, Linkage, Reading
from underway.models.pairs import pair_matrix
from underway.models.words import Pieces, split_pieces

STAGE_FILES = ("encoder.onnx", "second-look.onnx")
TOKENIZER_FILE = "tokenizer.json"
# The longest input seen in training. A longer sentence is read in equal windows.
MAX_PIECES = 160
AT_ONCE = 128  # sentences to encode, whose states are held together
_REMEMBERED = 4096  # sentences, in about 30 MB


class Encoding(NamedTuple):
    """A reading, and the states behind it, on which a tuned head works."""

    reading: Reading
    firsts: list[int]  # each word's first piece
    windows: list[list[Floats]]  # (1, 2 + pieces, width) for each stage that a window went through


class _Window(NamedTuple):
    overall: Floats  # (1, 1 + CATEGORIES) probabilities
    pieces: Floats  # (1, 2 + pieces, 1 + TAGS) logits
    vector: Floats  # (1, width)
    states: list[Floats]


class MultitaskModel:
    roles = CASE_ROLES
    other_languages = ()
    linkage: Linkage = "average"

    def __init__(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        self.folder = folder
        self.name: str = manifest["name"]
        self.tasks: Sequence[str] = manifest["tasks"]
        self.thresholds: Mapping[str, float] = manifest["thresholds"]
        self._heads = {name: np.array(w, np.float32) for name, w in manifest["heads"].items()}
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in an article is only text
        self._open, self._close = self.tokenizer.encode("").ids
        self._second_look: float | None = manifest.get("second_look")
        files = STAGE_FILES if self._second_look is not None else STAGE_FILES[:1]
        self._stages = [_open_session(folder / name) for name in files]
        self._recent: dict[str, Reading] = {}

    def read(self, sentence: str) -> Reading:
        return self.encode([sentence])[0].reading

    def read_event(self, sentence: str) -> Reading:
        return self.encode([sentence], are_events=True)[0].reading

    def read_all(self, sentences: Sequence[str]) -> list[Reading]:
        """A sentence that was read lately, as in a reprint or a notice, is not read again."""
        recent = self._recent
        if len(recent) > _REMEMBERED:
            self._recent = {}  # another thread may still be using the old one
        fresh = [sentence for sentence in dict.fromkeys(sentences) if sentence not in recent]
        for at in range(0, len(fresh), AT_ONCE):
            recent |= {e.reading.text: e.reading for e in self.encode(fresh[at : at + AT_ONCE])}
        return [recent[sentence] for sentence in sentences]

    def encode(self, sentences: Sequence[str], *, are_events: bool = False) -> list[Encoding]:
        """Step by step for all of them, as the encoder pushes all else out of the CPU's cache."""
        split = [split_pieces(self.tokenizer, sentence) for sentence in sentences]
        inputs = [self._windows(pieces.ids) for pieces in split]
        outputs = [[self._run(ids, are_events) for ids in windows] for windows in inputs]
        return list(map(_encoding, sentences, split, outputs))

    def _windows(self, ids: list[int]) -> list[NDArray[np.int64]]:
        size = -(-len(ids) // -(-len(ids) // MAX_PIECES)) if ids else 1
        starts = range(0, len(ids) or 1, size)
        return [
            np.array([[self._open, *ids[at : at + size], self._close]], np.int64) for at in starts
        ]

    def _run(self, ids: NDArray[np.int64], is_event: bool) -> _Window:
        # After its states, a quick look gives its embeddings. Format 1 gives neither.
        overall, pieces, vector, *states = self._stages[0].run(None, {"ids": ids})
        if self._second_look is None or not (is_event or overall.item(0) >= self._second_look):
            return _Window(overall, pieces, vector, states[:1])
        overall, pieces, own_vector, later = self._stages[1].run(None, {"earlier": states[-1]})
        # The pair head was fitted to the vector of the whole model's first layers.
        return _Window(overall, pieces, own_vector if states[1:] else vector, [states[0], later])

    def score_document(self, readings: Sequence[Reading]) -> float:
        return float(apply_head(self._heads["document"], document_features(readings)))

    def score_sentences(self, readings: Sequence[Reading]) -> list[float]:
        if "context" not in self._heads:  # format 1
            return [reading.protest for reading in readings]
        features = context_features(readings, self.score_document(readings))
        scores: list[float] = apply_head(self._heads["context"], features).tolist()
        return scores

    def score_pairs(self, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
        return pair_matrix(self._heads["coreference"], readings, positions)


def _encoding(sentence: str, split: Pieces, windows: Sequence[_Window]) -> Encoding:
    likeliest, pieces = windows[0], windows[0].pieces[0, 1:]
    if len(windows) > 1:
        likeliest = max(windows, key=lambda window: float(window.overall[0, 0]))
        pieces = np.concatenate([window.pieces[0, 1:-1] for window in windows])
    per_word = pieces.take(split.firsts, axis=0)
    reading = Reading(
        text=sentence,
        words=split.words,
        protest=likeliest.overall.item(0) if split.words else 0.0,
        categories=likeliest.overall[0, 1:],
        tag_logits=per_word[:, 1:],
        ongoing=sigmoid(per_word[:, 0]),
        vector=likeliest.vector[0],
    )
    return Encoding(reading, split.firsts, [window.states for window in windows])


def _open_session(file: Path) -> onnxruntime.InferenceSession:
    # One sentence a call on one thread: int8 scales would otherwise depend on the batch.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(
        str(file),
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is several times slower
    )
