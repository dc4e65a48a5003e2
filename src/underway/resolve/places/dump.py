"""Add a GeoNames dump, such as allCountries.zip or NG.txt, to the shipped gazetteer."""

import zipfile
from pathlib import Path

import polars as pl

from underway.errors import InputError
from underway.resolve.places.gazetteer import Gazetteer, Level, load_gazetteer
from underway.resolve.places.index import PLACE_SCHEMA, build_gazetteer

# The "geoname" table of https://download.geonames.org/export/dump/readme.txt
_COLUMNS = """geonames_id name ascii alternates latitude longitude class feature iso
    other_countries admin1_code admin2 admin3 admin4 population elevation dem
    timezone modified""".split()
_GONE = ("PPLH", "PPLQ", "PPLW", "PPLCH")  # historical, abandoned or destroyed
_LEVELS = {"ADM1": Level.REGION, "ADM2": Level.DISTRICT}


def extend_gazetteer(dump: Path, scratch: Path) -> Gazetteer:
    shipped = load_gazetteer()
    try:
        places = _places(_scan(dump, scratch), shipped)
    except (pl.exceptions.PolarsError, zipfile.BadZipFile, EOFError) as error:
        cause = str(error).partition("\n")[0][:200]
        expected = "A GeoNames dump has 19 unquoted columns parted by tabs"
        raise InputError(f"{dump}: can't be read ({cause}). {expected}.") from None
    if places.is_empty():
        raise InputError(f"{dump}: no towns or regions. Give a GeoNames dump as it was downloaded.")
    identity = pl.coalesce("code", pl.col("geonames_id").cast(pl.String)).alias("identity")
    places = places.with_columns(identity).unique("identity", keep="first", maintain_order=True)
    known = shipped.places.select(identity)
    new = places.join(known, on="identity", how="anti", maintain_order="left")
    every = pl.concat([shipped.places, new.select(PLACE_SCHEMA.names()).cast(PLACE_SCHEMA)])
    rows = places.join(every.select(identity).with_row_index("row"), on="identity")
    return build_gazetteer(every, rows, shipped.names)


def _scan(dump: Path, scratch: Path) -> pl.LazyFrame:
    if not dump.is_file():
        raise InputError(f"{dump}: not a file. Name a GeoNames dump, such as NG.zip or NG.txt.")
    if dump.suffix.lower() == ".zip":
        with zipfile.ZipFile(dump) as archive:
            table = max(archive.infolist(), key=lambda member: member.file_size, default=None)
            dump = Path(archive.extract(table, scratch)) if table else dump
    schema = dict.fromkeys(_COLUMNS, pl.String)
    return pl.scan_csv(
        dump, separator="\t", quote_char=None, has_header=False, schema=schema, glob=False
    )


def _places(rows: pl.LazyFrame, shipped: Gazetteer) -> pl.DataFrame:
    town = (pl.col("class") == "P") & ~pl.col("feature").is_in(_GONE).fill_null(False)
    levels = {code: level.value for code, level in _LEVELS.items()}
    areas = shipped.places.lazy().filter(pl.col("level") >= Level.REGION.value)
    codes = areas.select("code", "admin1", "country").unique("code")
    region = pl.col("iso") + "." + pl.col("admin1_code")
    return (
        rows.filter(town | pl.col("feature").is_in(list(_LEVELS)))
        .select(
            "name",
            "iso",
            pl.col("latitude", "longitude").cast(pl.Float64),
            pl.col("geonames_id").cast(pl.Int32),
            pl.col("population").cast(pl.Int64).fill_null(0),
            level=pl.col("feature").replace_strict(levels, default=Level.TOWN.value),
            alternates=pl.col("alternates").str.split(","),
            region=region,
            code=pl.when(pl.col("feature") == "ADM1")
            .then(region)
            .when(pl.col("feature") == "ADM2")
            .then(region + "." + pl.col("admin2")),
        )
        .join(codes.select("country", iso="code"), on="iso", maintain_order="left")
        .join(codes.select("admin1", region="code"), on="region", how="left", maintain_order="left")
        .filter(pl.col("name").is_not_null(), pl.col("latitude", "longitude").abs() <= 180)
        .collect(engine="streaming")
    )
