"""Find the protest events and ongoing triggers in one article."""

from collections.abc import Iterator
from typing import Literal

from underway.detect.clusters import cluster_sentences
from underway.detect.sentences import split_sentences
from underway.detect.spans import decode_spans, ongoing_words
from underway.findings import Field, Findings, Mention, OngoingTrigger, Sentence, Span
from underway.models.folder import Models, is_shipped
from underway.models.interface import DETAILS, Model, Reading, context_threshold
from underway.models.lemmas import lemma
from underway.models.tuned import read_together

Only = Literal["protests", "ongoing"]
_DECIMALS = 4
# An article that scores below this has no events, whatever one of its sentences scores.
_UNLIKELY_ARTICLE = 0.2


class _Readings:
    """An article's sentences, each read at most once by each encoder that is asked."""

    def __init__(self, title: str, text: str, models: Models) -> None:
        fields: dict[Field, str] = {"title": title, "text": text}
        self.sentences = tuple(
            Sentence(field, start, content[start:end])
            for field, content in fields.items()
            for start, end in split_sentences(content)
        )
        self.models = models
        self._distinct_models = set(models.values())
        self._read: list[dict[Model, Reading]] = [{} for _ in self.sentences]

    def one(self, task: str, index: int) -> Reading:
        if (model := self.models.get(task)) is None:
            return Reading(text=self.sentences[index].text)
        read = self._read[index]
        if model not in read:
            read |= read_together(model, self._distinct_models, self.sentences[index].text)
        return read[model]

    def every(self, task: str) -> list[Reading]:
        return [self.one(task, index) for index in range(len(self.sentences))]

    def ongoing(self, index: int) -> Iterator[tuple[int, int, float]]:
        if model := self.models.get("ongoing"):
            yield from ongoing_words(self.one("ongoing", index), model.thresholds["ongoing"])


def detect(
    title: str,
    text: str,
    models: Models,
    *,
    only: Only | None = None,
    threshold: float | None = None,
) -> Findings:
    """`threshold` replaces the model's own for protest sentences.

    `models` may lack tasks, as for a language that only some of them read.
    """
    article = _Readings(title, text, models)
    ongoing = () if only == "protests" else tuple(_ongoing_triggers(article))
    if only == "ongoing":
        return Findings(None, article.sentences, (), ongoing)
    score = None
    if "document" in models:
        score = models["document"].score_document(article.every("document"))
    unlikely = score is not None and score < _UNLIKELY_ARTICLE and _may_overrule(models, threshold)
    clusters: tuple[tuple[Mention, ...], ...] = ()
    if "sentence" in models and not unlikely:
        least = threshold or context_threshold(models["sentence"])
        clusters = tuple(_clusters(article, least))
    return Findings(score and round(score, _DECIMALS), article.sentences, clusters, ongoing)


def _may_overrule(models: Models, threshold: float | None) -> bool:
    """Nothing overrules a user's threshold, and the shipped model never their sentence model."""
    judge = models["document"]
    return threshold is None and (judge is models.get("sentence") or not is_shipped(judge))


def _clusters(article: _Readings, threshold: float) -> Iterator[tuple[Mention, ...]]:
    scores = article.models["sentence"].score_sentences(article.every("sentence"))
    found = [index for index, score in enumerate(scores) if score >= threshold]
    clusters = [list(range(len(found)))] if found else []
    if model := article.models.get("coreference"):
        clusters = cluster_sentences(model, [article.one("coreference", i) for i in found], found)
    for cluster in clusters:
        yield tuple(_mention(article, found[member], scores[found[member]]) for member in cluster)


def _spans(article: _Readings, index: int) -> tuple[Span, ...]:
    """A user's tagger that knows no claims or sizes should not cost the table those columns."""
    start, tagger = article.sentences[index].start, article.models.get("spans")
    spans = decode_spans(article.one("spans", index), start)
    if tagger is None or tagger is article.models.get(DETAILS):
        return spans
    others = (
        other
        for other in decode_spans(article.one(DETAILS, index), start)
        if other.role not in tagger.roles
        and not any(span.start < other.end and other.start < span.end for span in spans)
    )
    return tuple(sorted((*spans, *others), key=lambda span: span.start))


def _mention(article: _Readings, index: int, score: float) -> Mention:
    field, start, text = article.sentences[index]
    spans = _spans(article, index)
    ongoing = any(
        span.role == "trigger" and span.start <= start + word < span.end
        for word, _, _ in article.ongoing(index)
        for span in spans
    )
    score = round(score, _DECIMALS)
    categories = tuple(article.one(DETAILS, index).categories.tolist())
    return Mention(field, start, start + len(text), text, score, spans, ongoing, categories)


def _ongoing_triggers(article: _Readings) -> Iterator[OngoingTrigger]:
    for index, (field, origin, text) in enumerate(article.sentences):
        for start, end, score in article.ongoing(index):
            word = text[start:end]
            yield OngoingTrigger(
                field,
                origin + start,
                origin + end,
                word,
                lemma(word.lower()),
                round(score, _DECIMALS),
            )
