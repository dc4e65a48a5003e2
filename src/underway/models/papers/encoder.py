"""A pretrained transformer with its tokenizer, read by text or by word."""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from underway.errors import InputError
from underway.files import replacing
from underway.models.papers.network import Item, in_parts, pad
from underway.models.papers.text import Text

_MAX_PIECES = 512
_CHARACTERS_READ = 40 * _MAX_PIECES
_SUMMED_LAYERS = 4
_SENTENCES_A_FILE = 256
_TOKENIZER_FILE = "tokenizer.json"


class Encoder(nn.Module):
    def __init__(self, model: Any, tokenizer: Tokenizer, cache: Path | None = None) -> None:
        """`cache` is a folder for the frozen states of the sentences that it reads."""
        super().__init__()
        self.model, self.tokenizer, self.cache = model, tokenizer, cache
        self.width: int = model.config.hidden_size
        positions = getattr(model.config, "max_position_embeddings", _MAX_PIECES)
        # RoBERTa keeps two positions for padding.
        tokenizer.enable_truncation(_MAX_PIECES if positions >= _MAX_PIECES else positions - 2)
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "[SEP]" in an article is only text

    @classmethod
    def pretrained(cls, name: str, cache: Path | None = None) -> Self:
        try:
            model = AutoModel.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
            loaded = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            tokenizer = Tokenizer.from_str(loaded.backend_tokenizer.to_str())
            if tokenizer.get_vocab_size() <= len(loaded.all_special_ids):
                raise ValueError("it has no tokenizer")
            if model.config.is_encoder_decoder:
                raise ValueError("it has a decoder too")
        except Exception as error:  # the hub, transformers and safetensors share no narrower class
            detail = str(error).partition("\n")[0].rstrip(".")
            advice = "Give a Hugging Face encoder's name, with a network, or its folder"
            raise InputError(f"{name}: can't be loaded ({detail}). {advice}.") from error
        return cls(model, tokenizer, cache)

    @classmethod
    def load(cls, folder: Path) -> Self:
        model = AutoModel.from_pretrained(folder, use_safetensors=True, trust_remote_code=False)
        return cls(model, Tokenizer.from_file(str(folder / _TOKENIZER_FILE)))

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save(str(folder / _TOKENIZER_FILE), pretty=False)
        # Without this, transformers would rebuild the tokenizer with its class's defaults.
        as_it_is = json.dumps({"tokenizer_class": "PreTrainedTokenizerFast"})
        (folder / "tokenizer_config.json").write_text(as_it_is, encoding="utf-8")

    def prepare_text(self, text: Text) -> Item:
        """What is past the encoder's length is left out."""
        first, second = (text, None) if isinstance(text, str) else text
        encoding = self.tokenizer.encode(_opening(first), second and _opening(second))
        return {"ids": torch.tensor(encoding.ids), "sides": torch.tensor(encoding.type_ids)}

    def text_states(self, items: Sequence[Item]) -> Tensor:
        """(items, width)"""
        output, mask = self._run([item["ids"] for item in items], [item["sides"] for item in items])
        pooled: Tensor | None = getattr(output, "pooler_output", None)
        states: Tensor = output.last_hidden_state
        if pooled is None:
            return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return pooled

    def prepare_words(self, words: Sequence[str]) -> Item:
        """A long sentence becomes several windows, end to end. `owners` maps pieces to words."""
        ends = list(accumulate(len(word) + 1 for word in words))
        first = self.tokenizer.encode("".join(f" {word}" for word in words))
        windows = [first, *first.overflowing]
        owners = [
            len(words) if special else bisect_right(ends, max(start, end - 1))
            for window in windows
            for (start, end), special in zip(
                window.offsets, window.special_tokens_mask, strict=True
            )
        ]
        return {
            "ids": torch.tensor([piece for window in windows for piece in window.ids]),
            "owners": torch.tensor(owners),
            "windows": torch.tensor([len(window.ids) for window in windows]),
            "words": torch.tensor(len(words)),
        }

    def word_states(self, items: Sequence[Item], layers: int = 1) -> list[Tensor]:
        """For each item, (words, width): the last layers summed, a word's pieces averaged."""
        windows = [w for item in items for w in torch.split(item["ids"], item["windows"].tolist())]
        output, mask = self._run(windows, output_hidden_states=layers > 1)
        states: Any = (
            sum(output.hidden_states[-layers:]) if layers > 1 else output.last_hidden_state
        )
        by_item = torch.split(states[mask].float(), [len(item["ids"]) for item in items])
        words = []
        for item, pieces in zip(items, by_item, strict=True):
            owners, rows = item["owners"].to(pieces.device), int(item["words"]) + 1
            sums = pieces.new_zeros(rows, self.width).index_add(0, owners, pieces)
            words.append((sums / owners.bincount(minlength=rows).clamp(min=1)[:, None])[:-1])
        return words

    def frozen_states(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """The ongoing-event paper's feature B, in half precision."""
        states: list[Tensor] = []
        for start in range(0, len(sentences), _SENTENCES_A_FILE):
            some = sentences[start : start + _SENTENCES_A_FILE]
            states += torch.split(self._cached(some), [len(words) for words in some])
        return states

    def _cached(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        if self.cache is None:
            return self._frozen(sentences)
        weights = [p.flatten()[-4:].tolist() for p in self.model.parameters()]
        key = hashlib.sha256(json.dumps([weights, sentences]).encode()).hexdigest()[:24]
        file = self.cache / f"{key}.safetensors"
        if file.exists():
            return load_file(file)["states"]
        states = self._frozen(sentences)
        with replacing(file) as partial:
            save_file({"states": states}, partial)
        return states

    def _frozen(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        items = [self.prepare_words(words) for words in sentences]
        self.eval()
        states = in_parts(lambda part: self.word_states(part, _SUMMED_LAYERS), items)
        return torch.cat(states).to("cpu", torch.float16)

    def _run(
        self, rows: Sequence[Tensor], sides: Sequence[Tensor] = (), **options: Any
    ) -> tuple[Any, Tensor]:
        ids, mask = pad(rows, self.model.device, self.model.config.pad_token_id or 0)
        if sides and getattr(self.model.config, "type_vocab_size", 0) > 1:
            options["token_type_ids"] = pad(sides, ids.device)[0]
        return self.model(input_ids=ids, attention_mask=mask, **options), mask


def _opening(text: str) -> str:
    return " ".join(text.split())[:_CHARACTERS_READ]
