"""The ongoing-event paper's BiLSTM, and its baseline, the window CNN."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from underway.models.papers import configs
from underway.models.papers.assets import Assets
from underway.models.papers.network import Item, Lesson, Network, length, pad
from underway.models.papers.parser import LABELS
from underway.models.papers.recurrent import Recurrent
from underway.models.papers.text import Text, words_of
from underway.models.papers.vectors import Lexicon

_RNN_LABEL_WIDTH, _CNN_LABEL_WIDTH = 10, 50
_KERAS_SPREAD = 0.05  # of a new embedding


class _OnFeatures(Network):
    """Looks up each word's features. `width` is theirs side by side, less S and Po."""

    by_word = True

    def __init__(self, config: configs.TriggerNetwork, assets: Assets, label_width: int) -> None:
        super().__init__()
        self._features, self._sources = config.features, config.sources
        self.embeddings = nn.ModuleDict()
        self.width = 0
        if "vectors" in self._sources:
            self.embeddings["W"] = lexicon = Lexicon(assets.vectors, 1)
            self._word_ids = lexicon.ids
            self.width += lexicon.width
        if "spacy" in self._sources:
            self._parser = assets.parser
            for feature in (feature for feature in LABELS if feature in self._features):
                labels = len(self._parser.labels[feature]) + 1
                self.embeddings[feature] = _embedding(labels, label_width)
                self.width += label_width
            self.width += self._parser.width * ("Sp" in self._features)
        if "encoder" in self._sources:
            self.encoder = assets.encoder.requires_grad_(False)
            self.width += self.encoder.width * ("B" in self._features)

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        sentences = [words_of(text) for text in texts]
        items = [{"words": torch.arange(len(words))} for words in sentences]
        for item, text, words in zip(items, texts, sentences, strict=True):
            if "vectors" in self._sources:
                item["W"] = self._word_ids(words)
            if "spacy" in self._sources:
                item |= self._parser.features(str(text), self._features)
        if "encoder" in self._sources:
            for item, states in zip(items, self.encoder.frozen_states(sentences), strict=True):
                item["B"] = states
        return items


class TriggerRnn(_OnFeatures):
    def __init__(self, config: configs.TriggerRnn, assets: Assets) -> None:
        super().__init__(config, assets, _RNN_LABEL_WIDTH)
        width = self.width + (self.encoder.width if "S" in config.features else 0)
        self.layers = nn.ModuleList()
        for hidden in config.layers:
            self.layers.append(layer := Recurrent(width, hidden))
            width = layer.width
        self.output = nn.Linear(width, 1)
        nn.init.xavier_uniform_(self.output.weight)
        nn.init.zeros_(self.output.bias)
        self._config = config

    def forward(self, items: Sequence[Item]) -> Tensor:
        return self._read(items)[0]

    def loss(self, items: Sequence[Item], targets: Sequence[Tensor]) -> Tensor:
        logits, activity = self._read(items)
        penalty = self._config.l1 * activity.abs().sum() + self._config.l2 * activity.square().sum()
        return self.cross_entropy(logits, targets) + penalty / len(items)

    def _read(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        """Each word's logit, and its states in all the layers."""
        with torch.autocast(self.device.type, enabled=False):
            states, mask = pad([self._inputs(item) for item in items], self.device)
            if self.training:
                # As nn.Dropout, which takes several times as long to draw its mask on a CPU.
                kept = 1 - self._config.dropout
                states = states * torch.rand_like(states).lt_(kept).div_(kept)
            activity = []
            for layer in self.layers:
                states = layer(states, mask)
                activity.append(states[mask])
            return self.output(activity[-1])[:, 0], torch.cat(activity, dim=1)

    def _inputs(self, item: Item) -> Tensor:
        device = self.device
        blocks = [embed(item[feature].to(device)) for feature, embed in self.embeddings.items()]
        blocks += [item[f].to(device, torch.float32) for f in ("Sp", "B") if f in self._features]
        if "S" in self._features:
            blocks.append(item["B"].to(device, torch.float32).mean(dim=0).expand(length(item), -1))
        return torch.cat(blocks, dim=1)


class WindowCnn(_OnFeatures):
    """Classifies each word from the window that has it in the middle."""

    def __init__(self, config: configs.WindowCnn, assets: Assets) -> None:
        super().__init__(config, assets, _CNN_LABEL_WIDTH)
        # A lone word has no position to tell.
        placed = "Po" in config.features and (config.window > 1 or not self.width)
        self.positions = _embedding(config.window, _CNN_LABEL_WIDTH * placed)
        width = self.width + self.positions.embedding_dim
        self._spans = [min(span, config.window) for span in config.widths]
        self.filters = nn.ModuleList(nn.Linear(s * width, config.filters) for s in self._spans)
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(config.filters * len(self._spans), 1)
        self._config = config

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        size = self._config.window
        return [
            {k: nn.functional.pad(v, [size // 2] * 2).unfold(0, size, 1) for k, v in item.items()}
            for item in super().prepare(texts)
        ]

    def lessons(self, item: Item, target: Tensor) -> list[Lesson]:
        words = (slice(word, word + 1) for word in range(len(target)))
        return [({k: v[word] for k, v in item.items()}, target[word]) for word in words]

    def forward(self, items: Sequence[Item]) -> Tensor:
        if self.training:
            self.output.weight.data = self.output.weight.data.renorm(2, 0, self._config.max_norm)
        blocks = [
            embed(torch.cat([item[feature] for item in items]).to(self.device))
            for feature, embed in self.embeddings.items()
        ]
        places = self.positions.weight.expand(sum(map(length, items)), -1, -1)
        windows = torch.cat([*blocks, places], dim=2)  # (words, window, width)
        # Each convolution as one matrix product, which is quicker on windows this short.
        pooled = [
            convolve(windows.unfold(1, span, 1).mT.flatten(2)).max(dim=1).values.relu()
            for span, convolve in zip(self._spans, self.filters, strict=True)
        ]
        logits: Tensor = self.output(self.dropout(torch.cat(pooled, dim=1)))
        return logits[:, 0]


def _embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.uniform_(embedding.weight, -_KERAS_SPREAD, _KERAS_SPREAD)
    return embedding
