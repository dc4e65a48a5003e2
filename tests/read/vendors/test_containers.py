import pytest
import vendor_samples as samples
from vendor_samples import read_export

from underway.read.record import ReadOptions
from underway.read.vendors.containers.docx import docx_lines
from underway.read.vendors.containers.rtf import rtf_lines


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (rb"caf\'e9 don\rquote t \{a\}", "café don’t {a}"),
        (rb"\uc2 don\u8217\'20\'19t", "don’t"),
        (rb"\uc0\u233 t\u233 ", "été"),
        (rb"\u-10179?\u-8704?!", "😀!"),
        (rb"\ansicpg1251 \'cc\'e8\'f0", "Мир"),
        (rb"{\fonttbl{\f1\fcharset128 Mincho;}}{\f1\'93\'fa}\'e9", "日é"),
        (rb"a{\pict\bin3 }{\}b{\*\unknown c}", "ab"),
        (b"one\\\ntw\r\no", "one two"),
    ],
)
def test_rtf_text(tmp_path, rtf, text):
    (tmp_path / "a").write_bytes(rb"{\rtf1 " + rtf + b"}")
    lines = rtf_lines(tmp_path / "a", ReadOptions())
    assert " ".join(line.text for line in lines if line.text) == text


def test_docx_leaves_out_deletions_and_drawings(tmp_path):
    runs = "<w:t>a</w:t><w:del><w:t>b</w:t></w:del><w:drawing><w:p><w:t>c</w:t></w:p></w:drawing>"
    (tmp_path / "a").write_bytes(samples.zipped_docx(samples.word_xml(f"<w:p>{runs}</w:p>")))
    assert [line.text for line in docx_lines(tmp_path / "a")] == ["a"]


@pytest.mark.parametrize(
    ("container", "data", "reason"),
    [
        ("rtf", rb"{\rtf1" + b"{" * 1000, "nested"),
        ("html", b"<!--<DOCFULL>-->" + b"<div>" * 10_000, "nested"),
        ("docx", samples.as_docx(samples.nexis_uni())[:-30], "damaged"),
        ("docx", samples.zipped_docx('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "DTD"),
    ],
    ids=["deep rtf", "deep html", "cut docx", "entities"],
)
def test_refusals(tmp_path, container, data, reason):
    assert reason in read_export(tmp_path, data, container)[-1]


def test_a_docx_that_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("underway.read.limits.FREE_EXPANSION_BYTES", 1000)
    (reason,) = read_export(tmp_path, samples.as_docx([""] * 10_000), "docx")
    assert "expands past the limit" in reason
