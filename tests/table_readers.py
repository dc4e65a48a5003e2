"""What the tests of the table and JSON readers share."""

import tempfile
from pathlib import Path

from hypothesis import strategies as st

from underway.read.record import Broken, ReadOptions, Record, UnusableFile


def read_with(reader, content, **options):
    """The records, followed by the reason if the rest of the file was refused."""
    records = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "no extension"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            for record in reader(path, ReadOptions(**options)):
                assert isinstance(record, Record | Broken)
                records.append(record)
        except UnusableFile as problem:
            records.append(str(problem))
    return records


def texts(records):
    return [r.cells.get("text") if isinstance(r, Record) else r for r in records]


@st.composite
def damaged(draw, valid, pieces=()):
    """Arbitrary bytes, or `valid` with parts replaced, repeated or cut off."""
    content = valid
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        piece = draw(st.binary(max_size=4) | st.sampled_from([b"", valid, valid[start:], *pieces]))
        length = draw(st.sampled_from([0, 1, len(piece), len(content)]))
        content = content[:start] + piece + content[start + length :]
    return draw(st.sampled_from([content, content, content, draw(st.binary())]))
