"""An article's sentences, each read at most once by each encoder that is asked."""

from collections.abc import Iterable, Sequence

from underway.detect.sentences import split_sentences
from underway.detect.spans import ongoing_words
from underway.findings import Field, Sentence
from underway.models.folder import Models
from underway.models.interface import Model, Reading
from underway.models.tuned import read_together


class Readings:
    def __init__(self, title: str, text: str, models: Models) -> None:
        fields: dict[Field, str] = {"title": title, "text": text}
        self.sentences = tuple(
            Sentence(field, start, content[start:end])
            for field, content in fields.items()
            for start, end in split_sentences(content)
        )
        self.models = models
        self.by_model: list[dict[Model, Reading]] = [{} for _ in self.sentences]

    def one(self, task: str, index: int) -> Reading:
        if (model := self.models.get(task)) is None:
            return Reading(text=self.sentences[index].text)
        if model not in self.by_model[index]:
            read_ahead(model, [(self, index)])
        return self.by_model[index][model]

    def every(self, task: str) -> list[Reading]:
        return [self.one(task, index) for index in range(len(self.sentences))]

    def ongoing(self, index: int) -> Iterable[tuple[int, int, float]]:
        model = self.models.get("ongoing")
        return (
            ongoing_words(self.one("ongoing", index), model.thresholds["ongoing"]) if model else ()
        )


def all_sentences(articles: Iterable[Readings]) -> list[tuple[Readings, int]]:
    return [(article, index) for article in articles for index in range(len(article.sentences))]


def read_ahead(model: Model, sentences: Sequence[tuple[Readings, int]]) -> None:
    """Many sentences together are read faster, and no differently, than one at a time."""
    unread = [(article, at) for article, at in sentences if model not in article.by_model[at]]
    if unread:
        texts = [article.sentences[at].text for article, at in unread]
        found = read_together(model, unread[0][0].models.values(), texts)
        for (article, at), readings in zip(unread, found, strict=True):
            article.by_model[at] |= readings
