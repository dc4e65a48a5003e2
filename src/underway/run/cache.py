"""What the model found in each article, kept as each shard ends, so that none is read twice.

Entries hold offsets and scores, and no text but the triggers' lemmas.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from underway import detect, models
from underway.article import Article
from underway.errors import UnderwayError
from underway.findings import Findings, Mention, OngoingTrigger, Sentence, Span
from underway.run.settings import Settings


class Cache:
    def __init__(self, database: sqlite3.Connection, reader: bytes) -> None:
        self._database = database
        self._reader = reader

    def key(self, article: Article) -> bytes:
        title = article.title or ""
        content = f"{len(title)}:{title}{article.text}".encode()
        return hashlib.blake2b(content, digest_size=16, key=self._reader).digest()

    def get(self, key: bytes) -> bytes | None:
        row = self._database.execute("SELECT found FROM findings WHERE key = ?", [key]).fetchone()
        return bytes(row[0]) if row else None

    def keep(self, findings: Mapping[bytes, bytes]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO findings VALUES (?, ?)", findings.items())


@contextmanager
def open_cache(file: Path, settings: Settings) -> Iterator[Cache]:
    try:
        if file.exists() and _is_damaged(file):
            for part in file.parent.glob(f"{file.name}*"):
                part.unlink()
        with _connect(file) as database:
            database.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS findings (key BLOB PRIMARY KEY, found BLOB)"""
            )
            yield Cache(database, _reader(settings))
    except sqlite3.OperationalError as error:
        raise UnderwayError(f"{file}: can't be written ({error}). Is the disk full?") from error


def _connect(file: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(file)
    # A shared write-ahead log would not work on a network drive.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return closing(database)


def _is_damaged(file: Path) -> bool:
    try:
        with _connect(file) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):  # the disk's fault, not the file's
            raise
        return True


def _reader(settings: Settings) -> bytes:
    """A hash of all that findings depend on, other than the article."""
    libraries = map(version, ("onnxruntime", "tokenizers", "sentencex", "lemminflect"))
    digest = hashlib.sha256(repr((settings.only, settings.threshold, *libraries)).encode())
    own = (Path(package.__path__[0]) for package in (detect, models))
    for file in (Path(__file__), *_files((*own, *settings.models))):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.digest()


def _files(folders: Iterable[Path]) -> Iterator[Path]:
    for folder in folders:
        files = (file for file in sorted(folder.rglob("*")) if file.is_file())
        yield from (f for f in files if f.suffix != ".pyc" and not f.name.startswith("."))


def pack(findings: Findings) -> bytes:
    sentences = [(s.field, s.start, s.start + len(s.text)) for s in findings.sentences]
    clusters = [
        [
            (m.field, m.start, m.end, m.score, m.ongoing, m.categories,
             [(span.role, span.start, span.end) for span in m.spans])
            for m in cluster
        ]
        for cluster in findings.clusters
    ]  # fmt: skip
    ongoing = [(t.field, t.start, t.end, t.lemma, t.score) for t in findings.ongoing]
    parts = [findings.protest_score, sentences, clusters, ongoing]
    return zlib.compress(json.dumps(parts, separators=(",", ":")).encode())


def unpack(packed: bytes, article: Article) -> Findings:
    texts = {"title": article.title or "", "text": article.text}
    protest_score, sentences, clusters, ongoing = json.loads(zlib.decompress(packed))

    def mention(cells: list[Any]) -> Mention:
        field, start, end, score, is_ongoing, categories, offsets = cells
        spans = tuple(Span(role, a, b, texts[field][a:b]) for role, a, b in offsets)
        sentence = texts[field][start:end]
        return Mention(field, start, end, sentence, score, spans, is_ongoing, tuple(categories))

    return Findings(
        protest_score,
        tuple(Sentence(field, a, texts[field][a:b]) for field, a, b in sentences),
        tuple(tuple(map(mention, cluster)) for cluster in clusters),
        tuple(OngoingTrigger(f, a, b, texts[f][a:b], *rest) for f, a, b, *rest in ongoing),
    )
