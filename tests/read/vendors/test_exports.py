import subprocess
import sys

import pytest
import vendor_samples as samples
from hypothesis import given, settings
from hypothesis import strategies as st
from vendor_samples import read_export

from underway.read.record import Broken, Record

EXPORTS = samples.exports()
UNPACKED = [name for name in EXPORTS if not name.endswith("docx")]
TEXTUAL = [name for name in UNPACKED if not name.endswith("rtf")]


def check(records, copies=1):
    assert [record.position for record in records] == list(range(1, 2 * copies + 1))
    assert not any(record.cut_short for record in records)
    names = ("title", "date", "text", "source", "section", "byline")
    assert [[str(record.cells.get(name)) for name in names] for record in records] == copies * [
        [*own, samples.SOURCE, "NEWS", "Ada Quill"]
        for own in zip(samples.TITLES, samples.DAYS, samples.TEXTS, strict=True)
    ]


@pytest.mark.parametrize("name", EXPORTS)
def test_each_layout_gives_the_same_articles_in_each_container(tmp_path, name):
    container, data = EXPORTS[name]
    check(read_export(tmp_path, data, container))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", TEXTUAL)
def test_as_windows_saves_them(tmp_path, name, encoding):
    container, data = EXPORTS[name]
    check(read_export(tmp_path, data.decode().replace("\n", "\r\n").encode(encoding), container))


@pytest.mark.parametrize("name", [name for name in UNPACKED if not name.endswith("xml")])
def test_joined_downloads(tmp_path, name):
    container, data = EXPORTS[name]
    check(read_export(tmp_path, data * 2, container), copies=2)


@pytest.mark.parametrize("name", UNPACKED)
def test_a_file_that_is_cut_off_says_so(tmp_path, name):
    container, data = EXPORTS[name]
    first, second, *_ = read_export(tmp_path, data[: data.index(b" went back")], container)
    assert first.cells["text"] == samples.TEXTS[0]
    assert not first.cut_short
    if container == "xml":
        assert "cut off" in second
    else:
        assert second.cut_short
        assert second.cells["text"] == "Staff of the Café Marlow"


@pytest.mark.parametrize("name", [name for name in EXPORTS if name.endswith("text")])
def test_a_bad_byte_costs_only_its_article(tmp_path, name):
    data = EXPORTS[name][1].replace(b"Hundreds", b"Hundr\xffds")
    first, second = read_export(tmp_path, data, encoding="utf-8")
    assert "--encoding" in first.reason
    assert second.cells["text"] == samples.TEXTS[1]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The clerk read 1 of 10 DOCUMENTS and wrote End of Document on the last.",
        "A memo\n\nDockers marched.\n\nEnd of Document",
        "Leaked papers\n\nDocument 1 of 10\n\nMarch 1, 2021\n\nDockers marched.",
        "Dockers march\n500 words\n1 March 2021\nBy Ada Quill\n\nDockers marched.",
        f"Title: Dockers march\n{'_' * 60}\nFull text: Dockers marched.",
    ],
)
def test_ordinary_files_are_no_exports(tmp_path, text):
    lines = text.split("\n")
    assert read_export(tmp_path, text.encode()) is None
    assert read_export(tmp_path, samples.as_html(lines), "html") is None
    assert read_export(tmp_path, samples.as_rtf(lines), "rtf") is None
    assert read_export(tmp_path, samples.as_docx(lines), "docx") is None
    assert read_export(tmp_path, f"<article>{text}</article>".encode(), "xml") is None


def test_importing_loads_no_parser():
    code = "import sys, underway.read.vendors.exports; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"striprtf", "underway.read.vendors.layouts"} & set(loaded)


def check_is_orderly(found):
    assert all(isinstance(item, Record | Broken | str) for item in found or [])


@settings(max_examples=30)
@given(data=st.binary(), start=st.sampled_from([b"", b"{\\rtf1", b"<ppsarticle><DOCFULL>Length:"]))
@pytest.mark.parametrize("container", ["text", "html", "rtf", "docx", "xml"])
def test_any_bytes(tmp_path_factory, container, data, start):
    check_is_orderly(read_export(tmp_path_factory.getbasetemp(), start + data, container))


@settings(max_examples=30)
@given(random=st.randoms(use_true_random=True), noise=st.binary(max_size=6))
@pytest.mark.parametrize("name", EXPORTS)
def test_spliced_files(tmp_path_factory, name, random, noise):
    container, data = EXPORTS[name]
    cuts = [random.randrange(len(data)) for _ in range(3)]
    spliced = data[: cuts[0]] + noise + data[cuts[1] :][: cuts[2]]
    check_is_orderly(read_export(tmp_path_factory.getbasetemp(), spliced, container))


@settings(max_examples=40)
@given(random=st.randoms(use_true_random=True))
@pytest.mark.parametrize(
    "layout", ["nexis_classic", "nexis_uni", "factiva_plain", "factiva_tagged", "proquest"]
)
def test_lost_paragraphs(tmp_path_factory, layout, random):
    share = random.random()
    lines = [line for line in getattr(samples, layout)() if random.random() < share]
    check_is_orderly(read_export(tmp_path_factory.getbasetemp(), samples.as_docx(lines), "docx"))
