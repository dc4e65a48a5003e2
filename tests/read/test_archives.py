import bz2
import gzip
import io
import lzma
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import outline, read, refusal

from underway import Article

TABLE = b"text\none\ntwo\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return content.getvalue()


PACKED = {
    "a.csv.gz": gzip.compress(TABLE, mtime=0),
    "a.CSV.bz2": bz2.compress(TABLE),
    "a.csv.xz": lzma.compress(TABLE),
    "a.zip": zipped({"a.csv": TABLE}),
    "a.tgz": gzip.compress(tarred({"./a.csv": TABLE}), mtime=0),
    "a.tar": tarred({"a.csv": TABLE}),
    "download": zipped({"b.zip": zipped({"c/a.csv.gz": gzip.compress(TABLE, mtime=0)})}),
}


@pytest.mark.parametrize("name", PACKED)
def test_a_packed_file_reads_like_the_plain_one(tmp_path, name):
    assert outline(read(tmp_path / name, PACKED[name])) == ["one", "two"]


def test_members_are_read_in_name_order_and_a_bad_one_costs_only_itself(tmp_path):
    files = {"b/c.txt": "three", "a.txt": "one", "b/b.pdf": "%PDF-1", "__MACOSX/._a.txt": "x"}
    one, pdf, three = read(tmp_path / "n.zip", zipped(files))
    assert (one.id, one.file.rpartition("/n.zip/")[2], three.text) == ("a", "a.txt", "three")
    assert pdf.file.endswith("n.zip/b/b.pdf")


def test_a_members_name_is_never_a_path_to_write_to(tmp_path):
    (tmp_path / "in").mkdir()
    target = tmp_path / "out.txt"
    assert outline(read(tmp_path / "in/n.zip", zipped({str(target): "one"}))) == ["one"]
    assert not target.exists()


def test_a_cut_off_download_keeps_its_whole_lines_and_says_so(tmp_path):
    lines = "".join(f'{{"text": "article {n * 7919}"}}\n' for n in range(1000))
    *records, last = read(tmp_path / "a.jsonl.gz", gzip.compress(lines.encode())[:2000])
    texts = [record.text for record in records if isinstance(record, Article)]
    assert texts == [f"article {n * 7919}" for n in range(len(texts))]
    assert len(texts) > 100
    assert "cut off" in last.reason


@pytest.mark.parametrize("rest", [b"", b"b.txt" + bytes(95) + b"x" * 2000])
def test_a_tar_that_ends_early_says_so(tmp_path, rest):
    one, damage = read(tmp_path / "a.tar", tarred({"a.txt": b"one", "b.txt": b"two"})[:1024] + rest)
    assert (one.text, "damaged" in damage.reason) == ("one", True)


def test_a_failed_checksum_loses_the_file_rather_than_trust_it(tmp_path):
    content = bytearray(PACKED["a.csv.gz"])
    content[-8] ^= 1
    assert "damaged" in refusal(tmp_path / "a.csv.gz", bytes(content))


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: zipped({"a.txt": data}),
        lambda data: zipped({f"{n}.gz": gzip.compress(data[:400_000]) for n in range(9)}),
    ],
)
def test_an_archive_may_not_expand_without_limit(tmp_path, monkeypatch, pack):
    monkeypatch.setattr("underway.read.limits.FREE_EXPANSION_BYTES", 1_000_000)
    assert "expands over 100 times" in read(tmp_path / "a", pack(b" " * 3_000_000))[-1].reason


def test_archives_may_not_nest_without_limit(tmp_path):
    content = TABLE
    for _ in range(5):
        content = gzip.compress(content)
    assert outline(read(tmp_path / "a.csv.gz", content)) == ["one", "two"]
    assert "nested" in refusal(tmp_path / "a.csv.gz", gzip.compress(content))


@given(st.sampled_from(list(PACKED)), st.integers(0, 520), st.integers(0, 8), st.binary(max_size=8))
def test_any_damage_gives_articles_or_reasons(name, at, removed, inserted):
    content = PACKED[name]
    at %= len(content)
    with tempfile.TemporaryDirectory() as folder:
        records = read(Path(folder, name), content[:at] + inserted + content[at + removed :])
    assert records
    assert all(r.text.strip() if isinstance(r, Article) else r.reason for r in records)
