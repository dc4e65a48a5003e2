"""The protest paper's classifiers of documents, sentences and pairs of sentences."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from underway.models.lemmas import lemma
from underway.models.papers import configs
from underway.models.papers.assets import Assets
from underway.models.papers.network import Item, Network, pad
from underway.models.papers.recurrent import Recurrent
from underway.models.papers.text import Text, words_of
from underway.models.papers.vectors import Lexicon


class _OnWords(Network):
    def __init__(
        self, config: configs.WordClassifier, assets: Assets, forms: Sequence[str]
    ) -> None:
        super().__init__()
        self.lexicon = Lexicon(assets.vectors, len(forms) * config.tune_vectors)
        self.dropout = nn.Dropout(config.dropout)
        self._forms, self._max_words = forms, config.max_words

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        return [self._item(words_of(text)[: self._max_words] or [""]) for text in texts]

    def _item(self, words: Sequence[str]) -> Item:
        return {
            form: self.lexicon.ids([lemma(w.lower()) for w in words] if form == "stem" else words)
            for form in self._forms
        }

    def embed(self, items: Sequence[Item], channel: int) -> tuple[Tensor, Tensor]:
        ids, mask = pad([item[self._forms[channel]] for item in items], self.device)
        return self.lexicon(ids, channel), mask


class WordCnn(_OnWords):
    def __init__(self, config: configs.WordCnn, assets: Assets) -> None:
        super().__init__(config, assets, config.channels)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(self.lexicon.width, config.filters, config.width, padding="same")
            for _ in config.channels
        )
        self.dense = nn.Linear(config.filters * len(config.channels), config.dense)
        self.output = nn.Linear(config.dense, 1)
        self._l2 = config.l2

    def forward(self, items: Sequence[Item]) -> Tensor:
        pooled = []
        for channel, convolution in enumerate(self.convolutions):
            vectors, mask = self.embed(items, channel)
            pooled.append((convolution(vectors.mT).relu() * mask[:, None]).amax(dim=2))
        logits: Tensor = self.output(self.dropout(self.dense(torch.cat(pooled, dim=1)).relu()))
        return logits[:, 0]

    def loss(self, items: Sequence[Item], targets: Sequence[Tensor]) -> Tensor:
        return super().loss(items, targets) + self._l2 * self.output.weight.square().sum()


class WordRnn(_OnWords):
    def __init__(self, config: configs.WordRnn, assets: Assets) -> None:
        super().__init__(config, assets, ["lex"])
        self.recurrent = Recurrent(
            self.lexicon.width, config.hidden, cell=config.cell, both=config.bidirectional
        )
        self.output = nn.Linear(self.recurrent.width, 1)

    def forward(self, items: Sequence[Item]) -> Tensor:
        logits: Tensor = self.output(self.dropout(self.recurrent.final(*self.embed(items, 0))))
        return logits[:, 0]


class TransformerClassifier(Network):
    def __init__(self, config: configs.TransformerClassifier, assets: Assets) -> None:
        super().__init__()
        self.encoder = assets.encoder
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(self.encoder.width, 1)

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        return [self.encoder.prepare_text(text) for text in texts]

    def forward(self, items: Sequence[Item]) -> Tensor:
        logits: Tensor = self.output(self.dropout(self.encoder.text_states(items)))
        return logits[:, 0]
