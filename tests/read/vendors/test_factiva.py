import pytest
import vendor_samples as samples
from vendor_samples import as_text, read_export

CLOSING = "Document ELPOST0020210301eh3100001"
BELOW_COUNT = ["1 March 2021", "Post", "ELPOST", "English", "Copyright 2021 Ellery Press", ""]


def test_html_without_tags(tmp_path):
    divs = "".join(f"<div>{text}</div>" for text in ["2 words", *BELOW_COUNT])
    page = f"""<h1>Factiva</h1><div class="article"><div class="article enArticle"><p></p>
        <div>NEWS</div><div id="hd"><span class='enHeadline'>A <b>march</b></span></div>
        <div class="author">Ada Quill</div>{divs}
        <p class="articleParagraph enarticleParagraph">Dockers\n<b>marched</b>.</p>
        <p class="articleParagraph enarticleParagraph">They stayed.</p>
        <p>Ellery Press Ltd.</p><p>{CLOSING}</p></div></div><p>© 2021 Factiva, Inc.</p>"""
    (record,) = read_export(tmp_path, page.encode(), "html")
    names = ("section", "title", "byline", "source", "id", "text")
    assert [record.cells[name] for name in names] == [
        *("NEWS", "A march", "Ada Quill", "Post", CLOSING.split()[1]),
        "Dockers marched.\n\nThey stayed.",
    ]


@pytest.mark.parametrize(
    "top",
    [["Dockers march", ""], ["Dockers march"], ["NEWS", "Dockers march", "By Ada Quill-Calder"]],
)
def test_titles(tmp_path, top):
    (record,) = read_export(tmp_path, as_text([*top, "2 words", *BELOW_COUNT, "Yes.", CLOSING]))
    assert (record.cells["title"], record.cells["text"]) == ("Dockers march", "Yes.")


def test_wrapped_lines_are_joined(tmp_path):
    body = [
        " PORTS",
        " Hundreds of dockers marched through the town on Monday, said",
        " Ines Calder, who leads the branch of the union at the port.",
        " ",
        " They stayed.",
    ]
    (record,) = read_export(tmp_path, as_text(["Title", "2 words", *BELOW_COUNT, *body, CLOSING]))
    assert record.cells["text"] == f"PORTS\n\n{body[1][1:]}{body[2]}\n\nThey stayed."


def test_a_lead_alone_is_cut_short(tmp_path):
    lines = [line.replace("40 mots", "1,240 mots") for line in samples.factiva_tagged()]
    assert [record.cut_short for record in read_export(tmp_path, as_text(lines))] == [False, True]


@pytest.mark.parametrize("between", [" ", "\n", "|"])
def test_tables_as_converters_flatten_them(tmp_path, between):
    records = read_export(
        tmp_path, as_text(samples.factiva_tagged()).replace(b"\t", between.encode())
    )
    assert [record.cells["text"] for record in records] == samples.TEXTS


def test_body_lines_that_look_like_tags(tmp_path):
    body = ["TD Bank shut.", "IN PORT ELLERY", "CO\t12", "BY\tnight"]
    lines = ["HD\tTitle", "PD\t1 March 2021", "SN\tPost", "LP\tLead.", *body, f"AN\t{CLOSING}"]
    (record,) = read_export(tmp_path, as_text(lines))
    assert record.cells["text"] == "\n\n".join(["Lead.", *body]).replace("\t", " ")


@pytest.mark.parametrize("layout", [samples.factiva_plain, samples.factiva_tagged])
def test_a_lost_closing_line_does_not_merge_articles(tmp_path, layout):
    records = read_export(tmp_path, as_text(line for line in layout() if CLOSING not in line))
    assert [(record.cells["title"], record.cut_short) for record in records] == [
        (samples.TITLES[0], True),
        (samples.TITLES[1], False),
    ]


def test_a_list_of_results_is_refused(tmp_path):
    lines = ["Title", "Post, 1 March 2021, 526 words, (English)", "Dockers ...", f"({CLOSING})"]
    (reason,) = read_export(tmp_path, as_text(lines))
    assert "list of results" in reason


def test_xml_entities_are_refused(tmp_path):
    data = samples.factiva_xml().replace(b"\n<PPS", b'<!DOCTYPE a [<!ENTITY b "c">]><PPS')
    assert read_export(tmp_path, data, "xml") == [
        "it declares XML entities, which Factiva never does"
    ]


@pytest.mark.parametrize("below", [[], ["ELPOST", "English"], ["English", "Ellery Press 2021."]])
def test_bare_articles_with_short_ids(tmp_path, below):
    lines = ["Title", "2 words", "1 March 2021", "Post", *below, "They left.", "Document EL01"]
    records = read_export(tmp_path, as_text(lines * 2))
    found = [[record.cells[name] for name in ("title", "text", "id")] for record in records]
    assert found == [["Title", "They left.", "EL01"]] * 2


def test_flattened_tags_with_no_source_or_closing(tmp_path):
    lines = ["HD Title", "PD 1 March 2021", "LP Yes.", "HD Supply shut.", "AN 1"]
    records = read_export(tmp_path, samples.as_rtf(lines * 2), "rtf")
    assert [record.cells["text"] for record in records] == ["Yes.\n\nHD Supply shut."] * 2
