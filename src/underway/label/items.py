"""What is labelled: a sentence, or for `document` and `coreference` a whole article."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from underway.article import Article
from underway.detect.sentences import split_sentences

Unit = Literal["articles", "sentences"]


def unit_of(task: str) -> Unit:
    return "articles" if task in ("document", "coreference") else "sentences"


class Numbered(NamedTuple):
    """A sentence of an article. An imported article may lack some numbers."""

    number: int
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Story:
    """An article as it is labelled: one text that begins with its title."""

    text: str
    sentences: list[Numbered]
    title: str | None = None
    date: str | None = None
    source: str | None = None


@dataclass(frozen=True, kw_only=True)
class Item:
    id: int
    test: bool
    story: Story
    start: int  # of the item's text in the story's
    end: int

    @property
    def text(self) -> str:
        return self.story.text[self.start : self.end]

    @property
    def sentences(self) -> list[str]:
        return [self.story.text[start:end] for _, start, end in self.story.sentences]


def story_of(article: Article) -> Story:
    text = f"{article.title}\n\n{article.text}" if article.title else article.text
    return Story(
        text=text,
        sentences=[Numbered(n, *ends) for n, ends in enumerate(split_sentences(text), 1)],
        title=article.title,
        date=article.date.isoformat() if article.date else None,
        source=article.source,
    )
