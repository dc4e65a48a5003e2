"""Write an experiment's table as CSV, Markdown and a picture."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from underway.files import replacing
from underway.train.experiments.experiment import Table


def write_table(table: Table, title: str, notes: Sequence[str], stem: Path) -> Path:
    """Returns the Markdown file. A column with no value is left out."""
    frame = pl.DataFrame(table.rows, infer_schema_length=None)
    frame = frame.select(column for column in frame if column.count())
    with replacing(stem.with_suffix(".csv")) as partial:
        frame.write_csv(partial, float_precision=4)
    table.figure.suptitle(title, fontsize=11)
    with replacing(stem.with_suffix(".png")) as partial:
        table.figure.savefig(partial, format="png")
    lines = [
        _line(frame.columns),
        _line(["--:" if kind.is_numeric() else "---" for kind in frame.dtypes]),
        *map(_line, frame.rows()),
    ]
    listed = "\n".join(f"- {note}" for note in (*notes, *table.notes))
    blocks = (f"# {title}", "\n".join(lines), listed, f"![{title}]({stem.name}.png)")
    with replacing(stem.with_suffix(".md")) as partial:
        partial.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return stem.with_suffix(".md")


def _line(cells: Sequence[object]) -> str:
    shown = ("" if c is None else f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells)
    return f"| {' | '.join(shown)} |"
