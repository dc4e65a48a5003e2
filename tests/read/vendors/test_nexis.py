import datetime

import pytest
import vendor_samples as samples
from vendor_samples import as_docx, as_text, as_wrapped_text, read_export

from underway.read.record import Broken

DAY = datetime.date(2003, 4, 20)
STORY = "Dockers marched."
FOOTER = ["LOAD-DATE: May 8, 2003", "LANGUAGE: ENGLISH"]
UNI_TOP = ["Title", "Post", "April 20, 2003", "Length: 2 words", "Body"]


def classic(folder, *lines):
    (record,) = read_export(folder, as_wrapped_text(["^1 of 1 DOCUMENT", *lines]))
    return record


def uni(folder, *lines):
    (record,) = read_export(folder, as_docx([*lines, "End of Document"]), "docx")
    return record


@pytest.mark.parametrize(
    "top",
    [
        ["^Post", "^Sonntag 20. April 2003", "Title", "AUTOR: Ada", "LÄNGE: 2 Wörter"],
        ["^Post", "Title", "^April 20, 2003, Sunday\n23:22 Central Time", "DATELINE: Ellery"],
        ["^Post", "Title", "^April 20, 2003"],
        ["^Post", "^April 20, 2003", "^SHOW: The Hour 6:00 PM", "Title", "ANCHORS: ADA"],
        ["^Copyright 2003 Press\nPost", "^20 avril 2003", "TITRE: Title", "ARTICLE:"],
        ["^Post", "^20 avril 2003", "TITRE: Title", "CHAPEAU:", "A summary.", "ARTICLE:"],
        [
            "^Copyright 2003 Press\nAll Rights Reserved",
            "^Post",
            "^20. April 2003",
            "^April 20, 2003",
            "LENGTH: 2 words",
            "HEADLINE: Title",
            "BODY:",
        ],
    ],
)
def test_classic_headers(tmp_path, top):
    cells = classic(tmp_path, *top, STORY, *FOOTER).cells
    assert [cells[n] for n in ("source", "date", "title", "text")] == ["Post", DAY, "Title", STORY]


@pytest.mark.parametrize(
    "title", ["UPDATE: Dockers march", "May 1, 1886 is recalled", "PARIS: Calm"]
)
def test_classic_titles_that_look_like_fields(tmp_path, title):
    cells = classic(tmp_path, "^Post", "^April 20, 2003", title, "LENGTH: 2 words", STORY).cells
    assert (cells["title"], cells["date"], cells["text"]) == (title, DAY, STORY)


def test_classic_body_lines_that_look_like_fields(tmp_path):
    body = [
        "PARIS: Dockers marched.",
        "LENGTH: 19 metres",
        "More.",
        "LANGUAGE: a barrier",
        "KAY: Hi.",
    ]
    top = ["^Post", "^April 20, 2003", "Title", "LENGTH: 12 words"]
    cells = classic(tmp_path, *top, *body, "SECTION: Politics", *FOOTER).cells
    assert (cells["text"], cells["section"]) == ("\n\n".join(body), "Politics")


def test_classic_footer_without_a_load_date(tmp_path):
    footer = ["LANGUAGE: ENGLISH", "CORRECTION-DATE: May 1, 2003", "CORRECTION:", "We erred."]
    record = classic(tmp_path, "^Post", "^April 20, 2003", "LENGTH: 2 words", STORY, *footer)
    assert record.cells["text"] == STORY
    assert "title" not in record.cells


def test_the_load_date_is_never_the_date(tmp_path):
    cells = classic(tmp_path, "^Post", "^Spring, 2003", "Title", "LENGTH: 2", STORY, *FOOTER).cells
    assert "date" not in cells
    assert cells["date_as_written"] == "Spring, 2003"


def test_excerpts_are_cut_short(tmp_path):
    top = ["^Post", "^April 20, 2003", "Title", "LENGTH: 900 words"]
    assert classic(tmp_path, *top, "... dockers marched on ...", *FOOTER).cut_short


def test_an_error_notice_is_listed(tmp_path):
    notice = (
        "<!-- <DOC NUMBER=1>\n<DOCFULL> --><p>We are sorry but there is an error in this document"
    )
    page = samples.as_html(samples.nexis_classic()).replace(b"</body>", notice.encode())
    *records, last = read_export(tmp_path, page, "html")
    assert [record.cells["text"] for record in records] == samples.TEXTS
    assert last == Broken(3, "Nexis gave an error notice in place of the article")


@pytest.mark.parametrize(
    "lines",
    [samples.nexis_cover(), [*samples.nexis_classic()[:2], "1. Post, April 20, 2003, Title"]],
)
def test_a_list_of_results_is_refused(tmp_path, lines):
    (reason,) = read_export(tmp_path, as_text(lines))
    assert "list of results" in reason


@pytest.mark.parametrize("name", ["uni.docx", "uni.rtf"])
def test_uni_fields(tmp_path, name):
    container, data = samples.exports()[name]
    cells = read_export(tmp_path, data, container)[0].cells
    assert (cells["id"], cells["url"]) == ("5ABC-0001-00000-00", samples.LINK)
    assert (cells["highlight"], cells["language"]) == ("It's over.", "ENGLISH")


@pytest.mark.parametrize(
    ("top", "title"),
    [
        (["May 1, 1886 is recalled", *UNI_TOP[1:]], "May 1, 1886 is recalled"),
        (["Section: 230 at risk", *UNI_TOP[1:]], "Section: 230 at risk"),
        (["One;\nTwo", "Post", "20 april 2003 zondag", "Edition 1", "Body"], "One; Two"),
        (["One;", "Two", *UNI_TOP[1:]], "One; Two"),
        (["No Headline In Original", *UNI_TOP[1:]], None),
        (UNI_TOP[:-1], "Title"),
    ],
)
def test_uni_headers(tmp_path, top, title):
    cells = uni(tmp_path, *top, STORY, "Load-Date: May 8, 2003").cells
    assert (cells.get("title"), cells["source"], cells["date"]) == (title, "Post", DAY)
    assert cells["text"] == STORY


def test_uni_body_lines_that_look_like_headings(tmp_path):
    body = ["Body", "Classification", "Notes", "One.", "Two.", "Three.", "Update: it ended."]
    assert uni(tmp_path, *UNI_TOP, *body).cells["text"] == "\n\n".join(body)


def test_uni_article_with_no_body(tmp_path):
    assert uni(tmp_path, *UNI_TOP, "Load-Date: May 8, 2003").cells["text"] == ""


def test_uni_without_closing_marks(tmp_path):
    lines = [line for line in samples.nexis_uni() if "End of Document" not in line]
    records = read_export(tmp_path, as_docx(lines), "docx")
    assert [(r.cells["title"], r.cells["text"], r.cut_short) for r in records] == [
        (title, text, False) for title, text in zip(samples.TITLES, samples.TEXTS, strict=True)
    ]


def test_uni_articles_that_are_only_on_the_cover(tmp_path):
    lines = samples.nexis_uni()
    _, second = read_export(tmp_path, as_text(lines[: lines.index("\nEnd of Document") + 1]))
    assert second == Broken(2, "the article is on the cover list but not in the file")


def test_classic_without_any_field(tmp_path):
    assert classic(tmp_path, "^Post", "^April 20, 2003", "Title", STORY).cells["text"] == STORY


@pytest.mark.parametrize(
    "top",
    [
        "Post\nApril 20, 2003\nTitle\nLENGTH: 2 words",
        f"{'Post':^80}\n\nApril 20, 2003\n\nHEADLINE: Title\nLANGUAGE: ENGLISH\n\nBODY:",
        "Post\n\nApril 20, 2003\n\nTitle\n\nLANGUAGE: ENGLISH",
    ],
)
def test_classic_headers_spaced_in_other_ways(tmp_path, top):
    (record,) = read_export(tmp_path, as_text(["1 of 1 DOCUMENT", "", top, "", STORY, "", *FOOTER]))
    names = ("source", "date", "title", "text")
    assert [record.cells[name] for name in names] == ["Post", DAY, "Title", STORY]


def test_a_sentence_about_language_is_no_field(tmp_path):
    body = ["LANGUAGE: a barrier at first.", STORY, "LANGUAGE: no longer."]
    top = ["^Post", "^April 20, 2003", "Title", "LENGTH: 9 words"]
    assert classic(tmp_path, *top, *body, FOOTER[0]).cells["text"] == "\n\n".join(body)


def test_line_breaks_in_place_of_paragraphs(tmp_path):
    lines = ["\n".join(line.removeprefix("^") for line in samples.nexis_classic()[2:])]
    records = read_export(tmp_path, samples.as_html(lines), "html")
    assert [record.cells["text"] for record in records] == samples.TEXTS


@pytest.mark.parametrize("cover", [["1. Title", "2. Other"], ["Documents (1)", "1. Title"]])
def test_uni_cover_of_titles_alone(tmp_path, cover):
    cells = uni(tmp_path, *cover, *UNI_TOP, STORY).cells
    assert (cells["title"], cells["source"]) == ("Title", "Post")
