"""The rows of a series: days, weeks from Monday, or months, each known by its first day."""

from typing import Literal

import polars as pl

Freq = Literal["day", "week", "month"]
STEPS = {"day": "1d", "week": "1w", "month": "1mo"}
_LENGTHS = {"day": 1, "weekday": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}


def coarser_than(freq: Freq) -> list[str]:
    return [period for period, days in _LENGTHS.items() if days > _LENGTHS[freq]]


class Periods:
    """Every period from the first article's to the last one's."""

    def __init__(self, published: pl.Series, freq: Freq) -> None:
        self.freq: Freq = freq
        self._first, self._last = published.sort().gather([0, -1])
        first, last = self.start_of(pl.Series([self._first, self._last]))
        self.starts = pl.date_range(first, last, STEPS[freq], eager=True).alias("date")
        self.articles = self.count(published).alias("articles")

    def start_of(self, dates: pl.Series) -> pl.Series:
        return dates.dt.truncate(STEPS[self.freq])

    def count(self, dates: pl.Series) -> pl.Series:
        """How many of the dates fall in each period."""
        counts = self.start_of(dates).alias("date").value_counts()
        return self.align(counts)["count"].fill_null(0).cast(pl.Int64)

    def align(self, table: pl.DataFrame) -> pl.DataFrame:
        """A table with at most one row for a period's `date`, given exactly one for each."""
        return self.starts.to_frame().join(table, on="date", how="left", maintain_order="left")

    def notes(self) -> list[str]:
        notes = []
        if self._first != self.starts[0]:
            notes.append(f"The first {self.freq} is partial: the articles start on {self._first}.")
        end = self.starts.tail(1).dt.offset_by(STEPS[self.freq]).dt.offset_by("-1d")
        if self._last != end.item():
            notes.append(f"The last {self.freq} is partial: the articles end on {self._last}.")
        if empty := (self.articles == 0).sum():
            runs = self.articles.rle().struct.unnest().filter(pl.col("value") == 0)
            notes.append(
                f"{self.freq.capitalize()}s with no articles, whose variables are empty: {empty:,}"
                f" of {len(self.starts):,}, at most {max(runs['len']):,} in a row."
            )
        return notes
