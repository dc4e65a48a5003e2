"""Find the protest events and ongoing triggers in articles, each by itself."""

from collections.abc import Iterable, Iterator
from typing import Literal

from underway.detect.clusters import cluster_sentences
from underway.detect.readings import Readings, all_sentences, read_ahead
from underway.detect.skim import skim
from underway.detect.spans import decode_spans
from underway.findings import Findings, Mention, OngoingTrigger, Span
from underway.models.folder import Models, is_shipped
from underway.models.interface import DETAILS, context_threshold
from underway.models.lemmas import lemma

Only = Literal["protests", "ongoing"]
_DECIMALS = 4
# An article that scores below this has no events, whatever one of its sentences scores.
_UNLIKELY_ARTICLE = 0.2


def detect(
    titles_and_texts: Iterable[tuple[str, str]],
    models: Models,
    *,
    only: Only | None = None,
    threshold: float | None = None,
) -> list[Findings]:
    """`threshold` replaces the model's own for protest sentences.

    `models` may lack tasks, as for a language that only some of them read.
    """
    articles = [Readings(title, text, models) for title, text in titles_and_texts]
    passed_over: dict[Readings, float] = {}
    if only == "protests" and threshold is None and all(map(is_shipped, models.values())):
        passed_over = skim(articles)
    if first := models.get("document" if only == "protests" else "ongoing"):
        read_ahead(first, all_sentences(a for a in articles if a not in passed_over))
    return [
        Findings(round(passed_over[article], _DECIMALS), article.sentences, (), ())
        if article in passed_over
        else _findings(article, only, threshold)
        for article in articles
    ]


def _findings(article: Readings, only: Only | None, threshold: float | None) -> Findings:
    models = article.models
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


def _clusters(article: Readings, threshold: float) -> Iterator[tuple[Mention, ...]]:
    scores = article.models["sentence"].score_sentences(article.every("sentence"))
    found = [index for index, score in enumerate(scores) if score >= threshold]
    clusters = [list(range(len(found)))] if found else []
    if model := article.models.get("coreference"):
        clusters = cluster_sentences(model, [article.one("coreference", i) for i in found], found)
    for cluster in clusters:
        yield tuple(_mention(article, found[member], scores[found[member]]) for member in cluster)


def _spans(article: Readings, index: int) -> tuple[Span, ...]:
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


def _mention(article: Readings, index: int, score: float) -> Mention:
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


def _ongoing_triggers(article: Readings) -> Iterator[OngoingTrigger]:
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
