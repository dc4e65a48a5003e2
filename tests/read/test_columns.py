import pytest

from underway.read.columns import find_columns
from underway.read.record import ReadOptions


def find(*columns):
    return find_columns(columns, ReadOptions())


def test_the_usual_names_are_known():
    assert find("Story", "Heading", "datePublished", "source_name", "web_url") == {
        "text": "Story",
        "title": "Heading",
        "date": "datePublished",
        "source": "source_name",
        "url": "web_url",
    }


@pytest.mark.parametrize(
    ("part", "vague", "exact"),
    [
        ("text", "article", "maintext"),
        ("date", "timestamp", "published_date"),
        ("date", "created_at", "published_at"),
        ("source", "publisher", "outlet"),
    ],
)
def test_the_more_exact_name_wins(part, vague, exact):
    assert find(vague, exact)[part] == exact


def test_names_that_may_mean_something_else_are_not_guessed():
    assert not find("load_date", "date_download", "updated", "author", "section", "description")
