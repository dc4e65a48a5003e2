"""Read a result folder back, also after its tables were edited in Excel, R or pandas."""

import codecs
import csv
import glob
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.formulas import FORMULA, unescape_formula
from underway.tables.cells import typed
from underway.tables.folder import FORMAT_VERSION, RUN_FILE
from underway.tables.schemas import SCHEMAS

# Without these a row can't be tied to the other tables, or a span to its sentence.
_REQUIRED = {
    "events": ["event_id"],
    "mentions": ["mention_id", "event_id", "article_id", "start"],
    "spans": ["mention_id", "role", "start", "end"],
    "ongoing": ["article_id"],
    "articles": ["article_id"],
    "skipped": ["reason"],
}
_SINCE_FORMAT_2 = {"events": ["best_mention_id", "corrected"]}  # and so may be missing
_RESTORE = "Restore the file, or run `underway extract` again."


def scan_results(folder: Path) -> tuple[dict[str, pl.LazyFrame], dict[str, Any]]:
    """The six tables with the schema's types, and the content of run.json.

    Each file is read through once here, so that damage raises InputError now rather than in the
    middle of some later query. Rows may have been deleted, so ids need not find a partner.
    """
    tables, run = scan_on_demand(folder)
    return dict(tables), run


def scan_on_demand(folder: Path) -> tuple[Mapping[str, pl.LazyFrame], dict[str, Any]]:
    """The same, but a file is read through only when its table is first asked for."""
    run = _read_run(folder)
    return _OnDemand(folder, run["table_format"]), run


class _OnDemand(Mapping[str, pl.LazyFrame]):
    def __init__(self, folder: Path, suffix: str) -> None:
        self._files = {name: folder / f"{name}.{suffix}" for name in SCHEMAS}
        self._scan = cache(_scan_table)

    def __getitem__(self, name: str) -> pl.LazyFrame:
        return self._scan(self._files[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def _read_run(folder: Path) -> dict[str, Any]:
    file = folder / RUN_FILE
    if not file.is_file():
        problem = f"it has no {RUN_FILE}" if folder.is_dir() else "no such folder"
        raise InputError(f"{folder}: {problem}. Name a folder that `underway extract` wrote.")
    try:
        run: dict[str, Any] = json.loads(file.read_bytes())
        if run["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{folder}: written by a newer underway (format {run['format_version']}; this one"
                f" reads up to {FORMAT_VERSION}). Upgrade underway."
            )
        if run["table_format"] in _SCANNERS and isinstance(run["settings"], dict):
            return run
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        pass
    raise InputError(f"{file}: damaged, or not written by underway. {_RESTORE}")


def _scan_table(file: Path) -> pl.LazyFrame:
    if not file.is_file():
        raise InputError(f"{file}: no such file. {_RESTORE}")
    name = file.stem
    try:
        table = _SCANNERS[file.suffix[1:]](file)
        columns = table.collect_schema()
        _check_columns(file, columns)
        absent = (column for column in _SINCE_FORMAT_2.get(name, ()) if column not in columns)
        table = table.with_columns(pl.lit(None, SCHEMAS[name][c]).alias(c) for c in absent)
        # Only `articles` has columns of the user's own. Elsewhere they are notes or row numbers.
        extra = [c for c in columns if c not in SCHEMAS[name]] if name == "articles" else []
        schema = SCHEMAS[name] | dict.fromkeys(extra, pl.String())
        return typed(table, schema, _REQUIRED[name], file)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, csv.Error) as error:
        cause = str(error).partition("\n")[0][:120]
        raise InputError(f"{file}: damaged ({cause}). {_RESTORE}") from None


def _check_columns(file: Path, columns: Iterable[str]) -> None:
    present, optional = set(columns), _SINCE_FORMAT_2.get(file.stem, ())
    missing = [c for c in SCHEMAS[file.stem] if c not in present and c not in optional]
    if present.isdisjoint(SCHEMAS[file.stem]):
        raise InputError(f"{file}: it does not start with the table's column names. {_RESTORE}")
    if missing:
        raise InputError(f"{file}: no column {', '.join(missing)}. Keep all columns, by name.")


def _scan_csv(file: Path) -> pl.LazyFrame:
    delimiter, line_end = _check_csv(file)
    table = pl.scan_csv(
        file, separator=delimiter, eol_char=line_end, infer_schema=False, glob=False
    )
    with file.open("rb") as stream:
        start = stream.read(4)
    cells = pl.all().str.replace(f"^'{FORMULA.removeprefix('^')}", "${1}")
    # R writes a missing value as NA or "", but in our own files NA is a word. They start with a
    # byte order mark and a bare name, and R's never do.
    if not start.startswith(codecs.BOM_UTF8) or start.endswith(b'"'):
        cells = cells.replace(["NA", ""], None)
    table = table.select(cells)
    return table.rename({name: unescape_formula(name) for name in table.collect_schema()})


def _check_csv(file: Path) -> tuple[str, str]:
    """Return the delimiter and the line end. Polars would silently fill a short row with nulls."""
    csv.field_size_limit(2**31 - 1)
    try:
        with file.open(encoding="utf-8-sig", newline="") as lines:
            first = lines.readline()
            delimiter = max(",;\t", key=first.count)
            lines.seek(0)
            rows = csv.reader(lines, delimiter=delimiter, strict=True)
            header = next(rows, [])
            _check_columns(file, header)
            for row in rows:
                if len(row) != len(header) and any(row):
                    raise InputError(
                        f"{file}, line {rows.line_num}: {len(row)} cells where the header has"
                        f" {len(header)}. Mend or delete the row."
                    )
    except UnicodeError:
        raise InputError(f'{file}: not UTF-8 text. Save it again as "CSV UTF-8".') from None
    return delimiter, "\r" if first.endswith("\r") else "\n"


def _scan_jsonl(file: Path) -> pl.LazyFrame:
    schema = SCHEMAS[file.stem]
    with file.open("rb") as lines:
        first = next((line for line in lines if line.strip()), None)
    if first is None:
        return pl.LazyFrame(schema=schema)
    # R leaves out the keys of missing values, so the first row need not name every column.
    names = [*schema, *pl.read_ndjson(first).columns]
    as_text = {n: schema[n] if schema.get(n) == pl.List else pl.String() for n in names}
    return pl.scan_ndjson(glob.escape(str(file)), schema=as_text)


def _scan_parquet(file: Path) -> pl.LazyFrame:
    return pl.scan_parquet(file, glob=False)


_SCANNERS: dict[str, Callable[[Path], pl.LazyFrame]] = {
    "csv": _scan_csv,
    "jsonl": _scan_jsonl,
    "parquet": _scan_parquet,
}
