"""The protest paper's span taggers: a transformer alone, or under a BiLSTM and a CRF."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from underway.models.interface import TAGS
from underway.models.papers import configs
from underway.models.papers.assets import Assets
from underway.models.papers.crf import NEVER, Crf
from underway.models.papers.network import Item, Network, pad
from underway.models.papers.recurrent import Recurrent
from underway.models.papers.text import Text, words_of
from underway.models.tags import best_path


class Tagger(Network):
    unknown: Tensor

    def __init__(self, config: configs.Tagger, assets: Assets) -> None:
        super().__init__()
        self.encoder = assets.encoder
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(self.encoder.width, len(TAGS))
        unknown = torch.tensor([tag not in assets.tags for tag in TAGS])
        self.register_buffer("unknown", unknown, persistent=False)

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        return [self.encoder.prepare_words(words_of(text)) for text in texts]

    def forward(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        """(batch, words, TAGS) logits, and their mask."""
        states, mask = pad(self.encoder.word_states(items), self.device)
        logits = self.output(self.dropout(self.mix(states, mask)))
        return logits.float().masked_fill(self.unknown, NEVER), mask

    def mix(self, states: Tensor, mask: Tensor) -> Tensor:
        return states

    def loss(self, items: Sequence[Item], targets: Sequence[Tensor]) -> Tensor:
        logits, mask = self(items)
        return nn.functional.cross_entropy(logits[mask], torch.cat(list(targets)).to(self.device))

    def decode(self, items: Sequence[Item]) -> Sequence[Tensor]:
        logits, mask = self(items)
        return [torch.tensor(self.path(row[real])) for row, real in zip(logits, mask, strict=True)]

    def path(self, logits: Tensor) -> list[int]:
        return best_path(logits.cpu().numpy())


class CrfTagger(Tagger):
    def __init__(self, config: configs.CrfTagger, assets: Assets) -> None:
        super().__init__(config, assets)
        self.recurrent = Recurrent(self.encoder.width, config.hidden)
        self.output = nn.Linear(self.recurrent.width, len(TAGS))
        self.crf = Crf()

    def mix(self, states: Tensor, mask: Tensor) -> Tensor:
        mixed: Tensor = self.recurrent(self.dropout(states), mask)
        return mixed

    def loss(self, items: Sequence[Item], targets: Sequence[Tensor]) -> Tensor:
        logits, mask = self(items)
        likelihoods = self.crf.log_likelihood(logits, pad(targets, self.device)[0], mask)
        return -likelihoods.sum() / sum(map(len, targets))

    def path(self, logits: Tensor) -> list[int]:
        return self.crf.best_path(logits)
