"""The result of `underway.extract`, in memory."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from underway.pages.report import write_report
from underway.tables.folder import ResultFolder
from underway.tables.formats import Format
from underway.tables.schemas import SCHEMAS


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Results:
    """Six Polars frames (`.to_pandas()` converts one), and `run`: what run.json holds."""

    events: pl.DataFrame
    mentions: pl.DataFrame
    spans: pl.DataFrame
    ongoing: pl.DataFrame
    articles: pl.DataFrame
    skipped: pl.DataFrame
    run: Mapping[str, Any]

    def save(
        self, folder: str | os.PathLike[str], *, format: Format = "csv", overwrite: bool = False
    ) -> None:
        """Write the tables, report.html and run.json, as the command does."""
        inputs = [*self.articles["file"].drop_nulls().unique()]
        inputs += filter(None, [self.run.get("corrections", {}).get("file")])
        target = ResultFolder(Path(folder), format, overwrite=overwrite)
        target.protect(map(Path, inputs))
        tables = {name: getattr(self, name) for name in SCHEMAS}
        with target.claim() as work:
            target.write(work, [tables], lambda: self.run, write_report)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(getattr(self, name)):,}" for name in SCHEMAS)
        return f"<Results {sizes}>"
