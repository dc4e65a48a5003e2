import vendor_samples as samples
from vendor_samples import as_text, read_export

RULE = "_" * 60


def test_ids(tmp_path):
    records = read_export(tmp_path, as_text(samples.proquest()))
    assert [record.cells["id"] for record in records] == ["901", "902"]


def test_an_abstract_stands_in_and_is_cut_short(tmp_path):
    contents = ["Report Information from ProQuest", RULE, "Table of contents", "1. Title", RULE]
    fields = ["Publication info: Post [Ellery] 01 Mar 2021: A1.", "Abstract: Dockers marched."]
    lines = [*contents, "Document 1 of 1", "Title", *fields, "Full text: Not available.", RULE]
    (record,) = read_export(tmp_path, as_text(lines))
    assert record.cut_short
    assert {name: str(value) for name, value in record.cells.items()} == {
        "title": "Title",
        "source": "Post",
        "date": "2021-03-01",
        "text": "Dockers marched.",
    }


def test_a_citation_has_no_text(tmp_path):
    lines = [line for line in samples.proquest() if not line.startswith("Full text:")]
    records = read_export(tmp_path, as_text(lines))
    assert [(r.cells["title"], r.cells["text"]) for r in records] == [
        (t, "") for t in samples.TITLES
    ]


def test_body_lines_that_look_like_fields(tmp_path):
    body = ["A memo was read out.", "Title: Pay", "Subject: Strike", "It ended.", "Kay: Thanks."]
    fields = ["Title: Real", "Publication title: Post", "ProQuest document ID: 1"]
    (record,) = read_export(tmp_path, as_text([RULE, "Full text:", *body, *fields, RULE]))
    assert (record.cells["title"], record.cells["text"]) == ("Real", "\n\n".join(body))


def test_rules_of_another_length_part_records_but_not_a_story(tmp_path):
    body = ["Before.", "_" * 30, "After."]
    lines = ["_" * 64, "Full text:", *body, "Title: Real", "Publication title: Post"]
    records = read_export(tmp_path, as_text(lines * 2))
    assert [record.cells["text"] for record in records] == ["\n\n".join(body)] * 2
