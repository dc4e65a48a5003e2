from datetime import date

import pytest
from hypothesis import given
from web_samples import BODY, PARAGRAPHS, TEXT, TITLE, assert_reads_or_refuses, damaged, nitf, read

from underway.read.record import Broken, Record
from underway.read.web.nitf import read_nitf

LEAD = f'<block class="lead_paragraph"><p>{PARAGRAPHS[0]}</p></block>'
WIRE = """<wire xmlns:n="http://iptc.org/std/NITF/2006-10-18/"><n:nitf>
<n:head><n:docdata><n:date.issue norm="20210304T233000-0800"/></n:docdata></n:head>
<n:body><n:body.head><n:hedline><n:hl1>Q&A: caf&eacute;s shut</n:hl1></n:hedline>
<n:byline>Ann Reed<n:byttl>Staff</n:byttl></n:byline><n:distributor>Wire</n:distributor>
</n:body.head><n:body.content><n:block><n:hl2>Talks</n:hl2><n:hl2>Pay</n:hl2>
<n:p>In <n:location>Selwyn</n:location>, none.</n:p>
<n:media><n:media-caption>A crane</n:media-caption></n:media></n:block></n:body.content></n:body>
</n:nitf></wire>"""


def test_times_corpus(tmp_path):
    cells = {
        "text": TEXT,
        "id": "17",
        "title": TITLE,
        "date": date(2021, 3, 4),
        "source": "The Selwyn Post",
        "url": "http://post.example/17",
        "section": "Business",
        "byline": "By ANN REED",
        "dateline": "SELWYN, March 3",
    }
    sample = nitf(f'{LEAD}<block class="full_text">{BODY}</block>')
    assert read(read_nitf, tmp_path, sample) == [Record(None, cells)]


@pytest.mark.parametrize(
    ("content", "text", "cut_short"),
    [
        (f'<block class="full_text"><p>LEAD: {PARAGRAPHS[0]}</p>{BODY}</block>', TEXT, False),
        (
            '<block class="full_text"><p>LEAD: Once.</p><p>More.</p></block>',
            "Once.\n\nMore.",
            False,
        ),
        (f"<![CDATA[{BODY}]]>", TEXT, False),
        (LEAD, PARAGRAPHS[0], True),
        ("", "", False),
    ],
)
def test_bodies(tmp_path, content, text, cut_short):
    [record] = read(read_nitf, tmp_path, nitf(content))
    assert (record.cells["text"], record.cut_short) == (text, cut_short)


def test_a_wire_with_namespaces_and_slips(tmp_path):
    [record] = read(read_nitf, tmp_path, WIRE)
    assert record.cells == {
        "text": "Talks\n\nPay\n\nIn Selwyn, none.",
        "title": "Q&A: cafés shut",
        "date": date(2021, 3, 4),
        "source": "Wire",
        "byline": "Ann Reed Staff",
    }


def test_a_bad_article_costs_only_itself(tmp_path):
    articles = [nitf(), nitf("<p>Open"), nitf()[:300], nitf(title="Last")]
    first, ill_formed, cut, last, end = read(read_nitf, tmp_path, "<all>" + "\n".join(articles))
    assert (first.position, last.position, last.cells["title"]) == (1, 4, "Last")
    assert ill_formed == Broken(2, "not well-formed XML")
    assert cut == Broken(3, "the article is cut off")
    assert end == Broken(5, "the file is cut off")


@given(data=damaged((nitf() + WIRE).encode()))
def test_any_bytes(tmp_path_factory, data):
    assert_reads_or_refuses(read_nitf, tmp_path_factory.getbasetemp(), data)


def test_parts_outside_their_usual_wrappers(tmp_path):
    xml = f"""<nitf><head><docdata><pubdata date.publication="20210304"/></docdata></head>
    <body><hl1>{TITLE}</hl1><block class="full_text">{BODY}</block></body></nitf>"""
    cells = {"text": TEXT, "title": TITLE, "date": date(2021, 3, 4)}
    assert read(read_nitf, tmp_path, xml) == [Record(None, cells)]
