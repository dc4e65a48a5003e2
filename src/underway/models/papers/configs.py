"""The settings of each kind of network. Defaults are the papers'."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

RnnFeature = Literal["W", "P", "T", "D", "E", "Sp", "B", "S"]
Balance = Literal["none", "oversample", "undersample"]
Decay = Literal["none", "linear", "cosine"]
SPACY_FEATURES = frozenset({"P", "T", "D", "E", "Sp"})
BERT, ALBERT = "google-bert/bert-base-cased", "albert/albert-base-v2"
ROBERTA = "FacebookAI/roberta-base"
_VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
_SPACY = "en_core_web_sm"


@dataclass(frozen=True, kw_only=True)
class Config:
    threshold: float = 0.5
    held_out: float = 0.2  # the share of the examples that is kept for validation

    @property
    def sources(self) -> Mapping[str, str]:
        """The names of the `encoder`, `vectors` and `spacy` pipeline that it needs."""
        return {n: getattr(self, n) for n in ("encoder", "vectors", "spacy") if hasattr(self, n)}


@dataclass(frozen=True, kw_only=True)
class Looped(Config):
    """A network that is trained by gradient descent."""

    rate: float = 1e-3
    batch: int = 16
    epochs: int = 30
    patience: int = 3
    decay: Decay = "none"
    weight_decay: float = 0.0
    clip: float = 0.0  # the largest norm of the gradient, or 0 for any


@dataclass(frozen=True, kw_only=True)
class WordClassifier(Looped):
    vectors: str = _VECTORS
    tune_vectors: bool = True
    dropout: float = 0.5
    max_words: int = 1000
    balance: Balance = "none"


@dataclass(frozen=True, kw_only=True)
class WordCnn(WordClassifier):
    channels: tuple[Literal["lex", "stem"], ...] = ("lex",)
    filters: int = 128
    width: int = 3
    dense: int = 64
    l2: float = 1e-4


@dataclass(frozen=True, kw_only=True)
class WordRnn(WordClassifier):
    cell: Literal["lstm", "gru"] = "lstm"
    hidden: int = 64
    bidirectional: bool = False


@dataclass(frozen=True, kw_only=True)
class FineTuned(Looped):
    encoder: str = ROBERTA
    rate: float = 5e-5
    head_rate: float = 0.0  # for the layers above the encoder, or 0 for the same rate
    batch: int = 32
    patience: int = 5
    decay: Decay = "cosine"
    weight_decay: float = 0.01
    clip: float = 1.0
    dropout: float = 0.1


@dataclass(frozen=True, kw_only=True)
class TransformerClassifier(FineTuned):
    balance: Balance = "none"


@dataclass(frozen=True, kw_only=True)
class PairClassifier(TransformerClassifier):
    threshold: float = 0.6
    rate: float = 2.75e-5
    epochs: int = 10
    patience: int = 3


@dataclass(frozen=True, kw_only=True)
class Tagger(FineTuned):
    rate: float = 2e-5
    batch: int = 16
    epochs: int = 70
    patience: int = 10
    decay: Decay = "linear"


@dataclass(frozen=True, kw_only=True)
class CrfTagger(Tagger):
    hidden: int = 200
    dropout: float = 0.5


@dataclass(frozen=True, kw_only=True)
class TriggerNetwork(Looped):
    features: tuple[str, ...] = ()
    vectors: str = _VECTORS
    spacy: str = _SPACY
    epochs: int = 1000
    patience: int = 400

    @property
    def sources(self) -> Mapping[str, str]:
        users = {"encoder": {"B", "S"}, "vectors": {"W"}, "spacy": SPACY_FEATURES}
        return {k: v for k, v in super().sources.items() if users[k] & set(self.features)}


@dataclass(frozen=True, kw_only=True)
class TriggerRnn(TriggerNetwork):
    features: tuple[RnnFeature, ...] = ("B", "S")
    layers: tuple[int, ...] = (15,)
    encoder: str = "google-bert/bert-base-uncased"
    batch: int = 1
    dropout: float = 0.1
    l1: float = 0.001
    l2: float = 0.001


@dataclass(frozen=True, kw_only=True)
class WindowCnn(TriggerNetwork):
    features: tuple[Literal["W", "E", "Po"], ...] = ("W", "Po")
    window: int = 1
    filters: int = 150
    widths: tuple[int, ...] = (2, 3, 4, 5)
    batch: int = 50  # words
    dropout: float = 0.5
    max_norm: float = 3.0


@dataclass(frozen=True, kw_only=True)
class Svm(Config):
    kernel: Literal["linear", "polynomial", "rbf", "sigmoid"] = "sigmoid"
    vectors: str = _VECTORS
    held_out: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Ensemble(Config):
    members: tuple[str, ...] = ("bert", "albert", "roberta")
    threshold: float = 0.6
    member_settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class GatedEnsemble(Ensemble):
    """The first member is the gate. The search chooses one or two of the others."""

    members: tuple[str, ...] = (
        *("roberta", "cnn", "lstm", "gru"),
        *("cnn-lexlex", "cnn-stemstem", "cnn-lexstem", "bert", "albert"),
    )
    threshold: float = 0.5
    low: float = 0.1
    high: float = 0.9
    preset: Literal["search", "roberta-rnn", "roberta-lexstem"] = "search"


PRESETS = {
    "roberta-rnn": {"roberta": 0.4, "lstm": 0.15, "gru": 0.45},
    "roberta-lexstem": {"roberta": 0.45, "cnn-lexstem": 0.55},
}
