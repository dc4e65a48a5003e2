"""The shipped kind of model: one ONNX encoder that serves every task from a single pass.

Its last layers are a second stage, which only a sentence that may be an event goes through.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from underway.findings import CASE_ROLES
from underway.models.heads import apply_head, context_features, document_features, sigmoid
from underway.models.interface import Floats, Linkage, Reading
from underway.models.pairs import pair_matrix
from underway.models.words import split_pieces

STAGE_FILES = ("encoder.onnx", "second-look.onnx")
TOKENIZER_FILE = "tokenizer.json"
# The longest input seen in training. A longer sentence is read in equal windows.
MAX_PIECES = 160


class Encoding(NamedTuple):
    """A reading, and the states behind it, on which a tuned head works."""

    reading: Reading
    firsts: list[int]  # each word's first piece
    windows: list[list[Floats]]  # (1, 2 + pieces, width) for each stage that a window went through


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
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in an article is only text
        self._open, self._close = self._tokenizer.encode("").ids
        self._second_look: float | None = manifest.get("second_look")
        files = STAGE_FILES if self._second_look is not None else STAGE_FILES[:1]
        self._stages = [_open_session(folder / name) for name in files]

    def read(self, sentence: str) -> Reading:
        return self.encode(sentence).reading

    def encode(self, sentence: str) -> Encoding:
        ids, words, firsts = split_pieces(self._tokenizer, sentence)
        if len(ids) <= MAX_PIECES:
            windows = [self._run(ids)]
            overall, pieces, vector, _ = windows[0]
        else:
            size = -(-len(ids) // -(-len(ids) // MAX_PIECES))
            windows = [self._run(ids[at : at + size]) for at in range(0, len(ids), size)]
            overall, _, vector, _ = max(windows, key=lambda window: float(window[0][0]))
            pieces = np.concatenate([window[1] for window in windows])
        per_word = pieces[firsts]
        reading = Reading(
            text=sentence,
            words=words,
            protest=float(overall[0]) if words else 0.0,
            categories=overall[1:],
            tag_logits=per_word[:, 1:],
            ongoing=sigmoid(per_word[:, 0]),
            vector=vector,
        )
        return Encoding(reading, firsts, [window[3] for window in windows])

    def _run(self, ids: list[int]) -> tuple[Floats, Floats, Floats, list[Floats]]:
        batch = np.array([[self._open, *ids, self._close]], np.int64)
        overall, pieces, vector, *states = self._stages[0].run(None, {"ids": batch})
        if self._second_look is not None and overall[0, 0] >= self._second_look:
            # The vector stays the first stage's, so that any two sentences' can be compared.
            overall, pieces, _, later = self._stages[1].run(None, {"earlier": states[0]})
            states.append(later)
        return overall[0], pieces[0, 1:-1], vector[0], states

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
