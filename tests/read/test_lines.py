import pytest
from reading import outline, read, refusal

from underway import InputError
from underway.read.lines import UNDECODABLE
from underway.read.record import ReadOptions

TEXT = "“Café” owners in São Paulo didn’t open – again."


@pytest.mark.parametrize("padding", [0, 50_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_what_excel_writes_needs_no_option(tmp_path, encoding, padding):
    plain = "plain words " * padding + "end"
    content = f"text\r\n{plain}\r\n{TEXT}\r\n".encode(encoding)
    assert outline(read(tmp_path / "a.csv", content)) == [plain, TEXT]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Workers marched in Москва on Monday.", "cp1251"),
        ("東京で労働者がストライキを行った", "shift_jis"),
        (TEXT, "mac_roman"),
    ],
)
def test_another_encoding_is_asked_for_rather_than_garbled(tmp_path, text, encoding):
    assert "--encoding" in refusal(tmp_path / "a.csv", f"text\nfirst\n{text}\n".encode(encoding))
    assert outline(read(tmp_path / "a.csv", encoding=encoding)) == ["first", text]


def test_one_files_encoding_does_not_garble_the_unicode_files_beside_it(tmp_path):
    for encoding in ("cp1251", "utf-8", "utf-16"):
        (tmp_path / f"{encoding}.txt").write_text("Workers marched in Москва.", encoding)
    assert outline(read(tmp_path, encoding="cp1251")) == ["Workers marched in Москва."] * 3


def test_one_stray_byte_does_not_garble_a_utf8_file(tmp_path):
    records = read(tmp_path / "a.csv", f"text\n{TEXT}\n".encode() + b"caf\xe9\n")
    assert outline(records) == [TEXT, (3, f"the row {UNDECODABLE}")]


def test_files_joined_in_two_encodings_are_not_garbled(tmp_path):
    content = ("text\n" + f"{TEXT}\n" * 5000).encode("cp1252") + TEXT.encode()
    assert "--encoding" in refusal(tmp_path / "a.csv", content)


def test_the_option_settles_bytes_that_are_valid_in_two_encodings(tmp_path):
    content = "LOMÉ—Police".encode("cp1252")
    assert outline(read(tmp_path / "a.txt", content, encoding="cp1252")) == ["LOMÉ—Police"]


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_a_wrong_call(encoding):
    with pytest.raises(InputError, match="--encoding"):
        ReadOptions(encoding=encoding)


def test_an_article_of_a_million_characters_is_within_the_limit(tmp_path):
    long, too_long = read(tmp_path / "a.csv", f"text\n{'a' * 1_000_001}\n{'a' * 5_000_001}\n")
    assert len(long.text) == 1_000_001
    assert (too_long.position, too_long.reason) == (3, "over the limit of 5,000,000 characters")
