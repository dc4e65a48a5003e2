"""Find the protest events and ongoing triggers in one article."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import lemminflect

from underway.detect.clusters import cluster_sentences
from underway.detect.sentences import split_sentences
from underway.detect.spans import decode_spans, ongoing_words
from underway.findings import Field, Findings, Mention, OngoingTrigger, Sentence
from underway.models.folder import Models
from underway.models.interface import Model, Reading

Only = Literal["protests", "ongoing"]
_DECIMALS = 4
# On the validation split, none of the events in articles that scored below this was real.
_UNLIKELY_ARTICLE = 0.2


class _Readings:
    """An article's sentences, each read at most once by each model that is asked."""

    def __init__(self, title: str, text: str, models: Models) -> None:
        fields: dict[Field, str] = {"title": title, "text": text}
        self.sentences = tuple(
            Sentence(field, start, content[start:end])
            for field, content in fields.items()
            for start, end in split_sentences(content)
        )
        self.models = models
        self._read: dict[tuple[Model, int], Reading] = {}

    def one(self, task: str, index: int) -> Reading:
        model = self.models[task]
        if (model, index) not in self._read:
            self._read[model, index] = model.read(self.sentences[index].text)
        return self._read[model, index]

    def every(self, task: str) -> list[Reading]:
        return [self.one(task, index) for index in range(len(self.sentences))]

    def ongoing(self, index: int) -> Iterator[tuple[int, int, float]]:
        threshold = self.models["ongoing"].thresholds["ongoing"]
        return ongoing_words(self.one("ongoing", index), threshold)


def detect(
    title: str,
    text: str,
    models: Models,
    *,
    only: Only | None = None,
    threshold: float | None = None,
) -> Findings:
    """`threshold` replaces the model's own for protest sentences."""
    article = _Readings(title, text, models)
    ongoing = () if only == "protests" else tuple(_ongoing_triggers(article))
    if only == "ongoing":
        return Findings(None, article.sentences, (), ongoing)
    score = models["document"].score_document(article.every("document"))
    # A user's own threshold or sentence model is never overruled.
    own_choice = threshold is not None or models["sentence"] is not models["document"]
    clusters: tuple[tuple[Mention, ...], ...] = ()
    if own_choice or score >= _UNLIKELY_ARTICLE:
        least = threshold or models["sentence"].thresholds["sentence"]
        clusters = tuple(_clusters(article, least))
    return Findings(round(score, _DECIMALS), article.sentences, clusters, ongoing)


def _clusters(article: _Readings, threshold: float) -> Iterator[tuple[Mention, ...]]:
    readings = article.every("sentence")
    found = [index for index, reading in enumerate(readings) if reading.protest >= threshold]
    paired = [article.one("coreference", index) for index in found]
    for cluster in cluster_sentences(article.models["coreference"], paired, found):
        yield tuple(_mention(article, found[member]) for member in cluster)


def _mention(article: _Readings, index: int) -> Mention:
    field, start, text = article.sentences[index]
    spans = decode_spans(article.one("spans", index), start)
    ongoing = any(
        span.role == "trigger" and span.start <= start + word < span.end
        for word, _, _ in article.ongoing(index)
        for span in spans
    )
    reading = article.one("sentence", index)
    score, categories = round(reading.protest, _DECIMALS), tuple(reading.categories.tolist())
    return Mention(field, start, start + len(text), text, score, spans, ongoing, categories)


def _ongoing_triggers(article: _Readings) -> Iterator[OngoingTrigger]:
    for index, (field, origin, text) in enumerate(article.sentences):
        for start, end, score in article.ongoing(index):
            word = text[start:end]
            lemma = _lemma(word.lower())
            yield OngoingTrigger(
                field, origin + start, origin + end, word, lemma, round(score, _DECIMALS)
            )


@lru_cache(maxsize=50_000)
def _lemma(word: str) -> str:
    """A trigger that can be a verb mostly is one: prices "rose", the firm is "cutting" jobs."""
    lemmas = lemminflect.getAllLemmas(word)
    return str((lemmas.get("VERB") or lemmas.get("NOUN") or [word])[0])
