"""Ongoing triggers, with the words around them that say what they are about."""

from collections.abc import Callable, Collection, Iterator, Mapping

import polars as pl

from underway.analyse.series.words import family, modifier, singular

# What changes is the subject of these ("prices rose", "a rise in prices", "rising prices") ...
_MOVES = "rise fall down up improve rebound recover slow strengthen weaken unchanged".split()
_ADJECTIVES = "high higher low strong stronger weak weaker".split()
# ... and the object of these ("cut interest rates", "a rate cut").
_CHANGES = "cut lift raise".split()
DIRECTIONS = frozenset(_MOVES + _ADJECTIVES + _CHANGES)

_ARTICLES_PER_BATCH = 5_000
_REACH = 60  # characters on each side of a trigger
_WORD = r"([\w'’-]+)"
_HELPERS = """
    also are be been continue continued continues had has have is keep keeps kept now still to was
    were
"""
_HELPERS_AT_END = rf"(?:\s+(?:{'|'.join(_HELPERS.split())}))*\s+$"
_BEFORE = rf"(?:{_WORD}\s+)?{_WORD}\s+$"
_AFTER = rf"^\s+(?:(in|of)\s+)?(?:(?:a|an|its|the|their)\s+)?{_WORD}(?:\s+{_WORD})?"


def lemma_families(ongoing: pl.LazyFrame) -> dict[str, str]:
    lemmas = ongoing.select("lemma").drop_nulls().unique().collect(engine="streaming")
    return {lemma: family(lemma) for lemma in lemmas["lemma"]}


def scan_triggers(
    ongoing: pl.LazyFrame, stories: pl.DataFrame, families: Mapping[str, str]
) -> pl.LazyFrame:
    """The triggers of these stories and lemmas, in numbers only: there may be many millions."""
    lemmas = pl.LazyFrame(
        list(families.items()), {"lemma": pl.String, "family": pl.Categorical}, orient="row"
    )
    return (
        ongoing.join(lemmas, on="lemma")
        .join(stories.lazy().select("article_id", "article"), on="article_id")
        .select(
            "article",
            "family",
            pl.col("lemma").cast(pl.Categorical),
            pl.col("start", "end").cast(pl.UInt32, strict=False),
            in_title=pl.col("field").eq_missing("title"),
        )
    )


def with_modifiers(triggers: pl.LazyFrame, articles: pl.LazyFrame) -> pl.DataFrame:
    """Add `far` and `near`, as oil and price in "oil prices rose", and `near_as_written`."""
    found = triggers.sort("article").collect(engine="streaming").rechunk()
    return pl.concat(_modified(batch) for batch in _with_texts(found, articles))


def _with_texts(triggers: pl.DataFrame, articles: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    """Triggers in batches, each with its `text`, which points to the article's and is no copy."""
    yield triggers.clear().with_columns(text=pl.lit(None, pl.String))
    if triggers.is_empty():
        return
    first = 0
    for texts in articles.select("title", "text").collect_batches(chunk_size=_ARTICLES_PER_BATCH):
        start, stop = (triggers["article"].search_sorted(n) for n in (first, first + len(texts)))
        batch = triggers[start:stop]
        # Polars copies the texts if it gathers from several chunks, or chooses between columns.
        fields = pl.concat([texts["text"], texts["title"]], rechunk=True)
        rows = batch["article"] - first + batch["in_title"].cast(pl.UInt32) * len(texts)
        yield batch.with_columns(text=fields.gather(rows))
        first += len(texts)


def _modified(triggers: pl.DataFrame) -> pl.DataFrame:
    words = _neighbours(triggers)
    keys = _looked_up(words, ("before2", "before1", "after1", "after2"), modifier)
    nouns = _looked_up(words, ("word",), singular)
    words = words.with_columns(**{f"{name}_key": key for name, key in (keys | nouns).items()})

    def telling(name: str) -> pl.Expr:
        return pl.col(f"{name}_key").is_not_null()

    def opens_compound(name: str) -> pl.Expr:
        """A plural does not: "rising prices hit", "lifts prices rise"."""
        return pl.col(f"{name}_key").eq_missing(pl.col(name)) & telling(name)

    def phrase(far: pl.Expr, near: str) -> pl.Expr:
        return pl.struct(far=far, near=f"{near}_key", near_as_written=near)

    def among(families: Collection[str]) -> pl.Expr:
        return pl.col("family").cast(pl.String).is_in(sorted(families))

    # Of any other verb the word before is the subject, which would split one topic by its actors.
    use_before = telling("before1") & (among(DIRECTIONS) | telling("word"))
    word = pl.col("word")
    points_on = pl.col("link").is_not_null() | word.str.ends_with("ing") | word.is_in(_ADJECTIVES)
    use_after = telling("after1") & (among(_CHANGES) | among(DIRECTIONS) & points_on & ~use_before)
    chosen = (
        pl.when(use_after & opens_compound("after1") & telling("after2"))
        .then(phrase(pl.col("after1"), "after2"))
        .when(use_after)
        .then(phrase(pl.lit(None, pl.String), "after1"))
        .when(use_before)
        .then(phrase(pl.when(opens_compound("before2")).then("before2"), "before1"))
    )
    modifiers = words.select(chosen.struct.unnest()).cast(pl.Categorical)
    return triggers.drop("text").hstack(modifiers)


def _neighbours(triggers: pl.DataFrame) -> pl.DataFrame:
    """Each trigger's `word`, and two words on each side within its clause."""
    start, end = pl.col("start").cast(pl.Int64), pl.col("end").cast(pl.Int64)
    reach = start.clip(upper_bound=_REACH)

    def part(offset: pl.Expr, length: pl.Expr | int) -> pl.Expr:
        window = pl.col("text").str.slice(offset, length).str.to_lowercase()
        return window.str.replace_all(r"\n\s*\n", ".")

    before = part(start - reach, reach).str.replace(_HELPERS_AT_END, " ")
    after = part(end, _REACH)
    return triggers.select(
        "family",
        word=part(start, (end - start).clip(0)),
        before=before.str.extract_groups(_BEFORE).struct.rename_fields(["before2", "before1"]),
        after=after.str.extract_groups(_AFTER).struct.rename_fields(["link", "after1", "after2"]),
    ).unnest("before", "after")


def _looked_up(
    words: pl.DataFrame, columns: Collection[str], look_up: Callable[[str], str | None]
) -> dict[str, pl.Expr]:
    """Each column through `look_up`, which is called once for each different word."""
    known = {name: {w: look_up(w) for w in words[name].drop_nulls().unique()} for name in columns}
    return {
        name: pl.col(name).replace_strict(keys, default=None, return_dtype=pl.String)
        for name, keys in known.items()
    }
