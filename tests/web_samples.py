"""Invented pages, crawls, feeds and NITF files."""

import pickle

from hypothesis import strategies as st

from underway.read.record import Broken, Deferred, ReadOptions, Record, UnusableFile

TITLE = "Dockers strike at Port Selwyn"
PARAGRAPHS = [
    "Hundreds of dockers walked out at Port Selwyn on Monday, closing the café and six berths.",
    "Their union said that the strike would go on until the harbour board agreed to discuss pay.",
    "The board called the stoppage needless, and said that twelve ships were waiting in the bay.",
    "Police kept watch at the main gate through the afternoon, and saw no arrests or injuries.",
]
TEXT = "\n\n".join(PARAGRAPHS)
BODY = "".join(f"<p>{paragraph}</p>\n" for paragraph in PARAGRAPHS)
PUBLISHED = '<meta property="article:published_time" content="2021-03-04T23:30:00-08:00">'


def page(head=PUBLISHED, under_headline="", body=BODY, title=TITLE):
    return f"""<!DOCTYPE html>
<html><head><title>{title} | The Selwyn Post</title>
<meta property="og:site_name" content="The Selwyn Post">{head}</head>
<body><header><span class="date">June 9, 2024</span><nav><a href="/">Home</a></nav></header>
<article><h1>{title}</h1>{under_headline}
{body}</article>
<div id="comments"><p>A reader writes that the dockers are paid quite enough as it is.</p></div>
<footer>Copyright 2024 The Selwyn Post</footer></body></html>"""


def warc_record(block, kind="response", content_type="application/http", length=None):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2024-06-09T10:00:00Z\r\n"
        "WARC-Record-ID: <urn:uuid:1>\r\nWARC-Target-URI: http://post.example/strike\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {length or len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(body=None, *headers, status="200 OK", content_type="text/html"):
    lines = [f"HTTP/1.1 {status}", f"Content-Type: {content_type}", *headers, "", ""]
    return "\r\n".join(lines).encode() + (page().encode() if body is None else body)


def item(title=TITLE, date="Thu, 04 Mar 2021 23:30:00 -0800", inside=None):
    inside = f"<description><![CDATA[{BODY * 2}]]></description>" if inside is None else inside
    return f"<item><title>{title}</title><pubDate>{date}</pubDate>{inside}</item>\n"


def rss(*items):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
 xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/">
<channel><title>The Selwyn Post</title><pubDate>Sun, 09 Jun 2024 10:00:00 GMT</pubDate>
{"".join(items or [item()])}</channel></rss>"""


def nitf(content=f'<block class="full_text">{BODY}</block>', title=TITLE):
    return f"""<nitf change.date="June 10, 2005"><head><title>{title}</title>
<meta content="Business" name="online_sections"/><docdata><doc-id id-string="17"/></docdata>
<pubdata date.publication="20210304T000000" ex-ref="http://post.example/17" name="The Selwyn Post"/>
</head><body><body.head><hedline><hl1>{title}</hl1></hedline><byline>By ANN REED</byline>
<dateline>SELWYN, March 3</dateline></body.head>
<body.content>{content}</body.content></body></nitf>"""


def read(reader, folder, data, **options):
    """All that `reader` makes of `data`, with deferred records finished as a worker would."""
    path = folder / "input"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return [
        pickle.loads(pickle.dumps(one.parse))() if isinstance(one, Deferred) else one
        for one in reader(path, ReadOptions(**options))
    ]


def damaged(valid):
    """Any bytes, or `valid` with a stretch replaced by other bytes or by another of its own."""
    place = st.integers(0, len(valid))
    own = st.builds(lambda start, end: valid[start:end], place, place)
    spliced = st.builds(
        lambda start, patch, gap: valid[:start] + patch + valid[start + gap :],
        place,
        st.binary(max_size=8) | own,
        st.integers(0, 20) | place,
    )
    return st.one_of(st.binary(), spliced, spliced)


def assert_reads_or_refuses(reader, folder, data):
    try:
        found = read(reader, folder, data)
    except UnusableFile:
        return
    assert found
    assert all(isinstance(one, Record | Broken) for one in found)
