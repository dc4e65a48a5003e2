from datetime import date

import pytest
from hypothesis import given
from web_samples import BODY, TEXT, TITLE, assert_reads_or_refuses, damaged, item, read, rss

from underway.read.record import Broken, Record, UnusableFile
from underway.read.web.feed import read_feed

ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>The Selwyn Post</title>
<entry><title type="html">Pay &amp;amp; &lt;i>hours&lt;/i></title>
<updated>2021-05-01T00:00:00Z</updated><published>2021-03-04T23:30:00-08:00</published>
<summary>Dockers...</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{BODY}</div></content></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><title>The Selwyn Post</title><items><rdf:Seq/></items></channel>
<item><title>Pay & hours</title><dc:date>2021-03-04T23:30:00-08:00</dc:date></item></rdf:RDF>"""


def test_rss(tmp_path):
    inside = f"""<guid isPermaLink="false">17</guid><link>http://post.example/?a=1&b=2</link>
    <dc:creator>Ann Reed</dc:creator><category>Business</category><description>Short</description>
    <content:encoded><![CDATA[{BODY}<p>The post X appeared first on Y.</p>]]></content:encoded>"""
    cells = {
        "text": TEXT,
        "id": "17",
        "title": TITLE,
        "date": date(2021, 3, 4),
        "source": "The Selwyn Post",
        "url": "http://post.example/?a=1&b=2",
        "section": "Business",
        "byline": "Ann Reed",
    }
    assert read(read_feed, tmp_path, rss(item(inside=inside))) == [Record(1, cells)]


@pytest.mark.parametrize(("feed", "text"), [(ATOM, TEXT), (RDF, "")], ids=["atom", "rdf"])
def test_atom_and_rdf(tmp_path, feed, text):
    cells = {"title": "Pay & hours", "date": date(2021, 3, 4), "source": "The Selwyn Post"}
    assert read(read_feed, tmp_path, feed) == [Record(1, cells | {"text": text})]


def test_a_picture_gives_neither_text_nor_title(tmp_path):
    inside = """<description>Dockers struck.</description><media:content url="a.jpg">
    <media:title>Crane</media:title><media:description>A crane stands idle.</media:description>
    </media:content>"""
    [record] = read(read_feed, tmp_path, rss(item(inside=inside)))
    assert (record.cells["title"], record.cells["text"]) == (TITLE, "Dockers struck.")


@pytest.mark.parametrize(
    ("html", "ending", "cut_short"),
    [
        ("Dockers struck.", "struck.", True),
        (BODY * 2, "injuries.", False),
        (BODY * 9 + "And so...", "so...", False),
        (BODY * 9 + "And [&#8230;]", "[…]", True),
        (BODY * 2 + "<a href='/'>Continue reading...</a>", "injuries.", True),
    ],
    ids=range(5),
)
def test_teasers(tmp_path, html, ending, cut_short):
    feed = rss(item(inside=f"<description><![CDATA[{html}]]></description>"))
    [record] = read(read_feed, tmp_path, feed)
    assert record.cells["text"].endswith(ending)
    assert record.cut_short == cut_short


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("Thu, 04 Mar 21 00:30:00 +1300", date(2021, 3, 4)),
        ("Thu Mar 4 23:30:00 PST 2021", date(2021, 3, 4)),
        ("24/03/2021", date(2021, 3, 24)),
        ("03/04/2021", None),
        ("last week", None),
    ],
)
def test_dates(tmp_path, written, day):
    [record] = read(read_feed, tmp_path, rss(item(date=written)))
    assert record.cells.get("date") == day
    assert record.cells.get("date_as_written") == (None if day else written)


def test_damage_is_listed_and_costs_only_itself(tmp_path):
    loose = item("Loose", inside="<description>One<br>Two</description>")
    quoting = item("Quoting", inside="<description><![CDATA[An <item> tag]]></description>")
    feed = rss(item()[:200], loose, quoting, item()[6:], item("Last")).removesuffix("</rss>")
    found = read(read_feed, tmp_path, feed + ATOM)
    assert [one.position for one in found] == [1, 2, 3, 4, 5, 6, 7]
    assert [one.reason if isinstance(one, Broken) else one.cells["title"] for one in found] == [
        "the entry is cut off",
        "Loose",
        "Quoting",
        "the entry is cut off",
        "Last",
        "the feed is cut off",
        "Pay & hours",
    ]
    assert found[1].cells["text"] == "One\n\nTwo"


def test_what_would_stall_feedparser_is_refused(tmp_path):
    insides = [f"<author>{'a' * 100_000}</author>", "<category>a</category>" * 3000, "<a " * 50_000]
    found = read(read_feed, tmp_path, rss(*(item(inside=inside) for inside in insides)))
    assert [one.reason for one in found] == ["the entry can't be parsed"] * 3


@pytest.mark.parametrize("inside", ["<authors>Ann</authors>", "<feedburner_origlink a='b'/>"])
def test_a_feeds_own_tags_are_passed_over(tmp_path, inside):
    [record] = read(read_feed, tmp_path, rss(item(inside=inside)))
    assert record.cells["title"] == TITLE


def test_an_empty_feed_is_refused(tmp_path):
    with pytest.raises(UnusableFile, match="no RSS or Atom entries"):
        read(read_feed, tmp_path, rss(""))


@pytest.mark.filterwarnings("error")
@given(data=damaged((rss() + ATOM + RDF).encode()))
def test_any_bytes(tmp_path_factory, data):
    assert_reads_or_refuses(read_feed, tmp_path_factory.getbasetemp(), data)
