"""Build a gazetteer from a list of places and their names."""

import polars as pl

from underway.resolve.places.gazetteer import Gazetteer, Level, Naming, name_key

PLACE_SCHEMA = pl.Schema(
    {
        "level": pl.UInt8(),
        "name": pl.String(),
        "admin1": pl.String(),
        "country": pl.String(),
        "latitude": pl.Float64(),
        "longitude": pl.Float64(),
        "geonames_id": pl.Int32(),
        "population": pl.Int32(),
        "code": pl.String(),  # an area's, as in US or US.IL
    }
)
_KIND_OF_AREA = (
    "(?:autonomous |capital |urban )?(?:province|state|region|county|district|department"
    "|governorate|prefecture|municipality|division|parish|agency|republic|oblast'?|kra[iy]|okrug"
    "|ra[iy]on|city|shi|[iİ]lçesi|comuna|municipio|provincia|departamento|partido|distrito|amphoe"
    "|kabupaten|huyện|powiat|markaz|muhafazat|shahrestān-e|gemeente|kommune?|landkreis)"
)
_AREA_WORDS = rf"(?i)^{_KIND_OF_AREA} (?:of |del? |di )?| {_KIND_OF_AREA}$"
_EPITHET = r"^(\w{6,}) (?:upon|am|on|de) [A-Z]\w+$"  # as in Newcastle upon Tyne
_CITY = 100_000
_ARTICLE = r"^(?:The|[AE][lnrsztd]|Ash|A[ḑşţẕ])[ -]"
# GeoNames' lists don't give languages. Lower case marks a transcription, and capitals a code.
_WRITTEN_IN_ENGLISH = r"^[A-Z][A-Za-z'’. -]{2,}[a-z]$"


def build_gazetteer(places: pl.DataFrame, rows: pl.DataFrame, given: pl.DataFrame) -> Gazetteer:
    """`rows` is like `places`, with `alternates` and the `row` named. `given` is `keyed`."""
    short = pl.col("name").str.replace_all(_AREA_WORDS, "")
    areas = rows.filter(pl.col("level").is_in([Level.DISTRICT.value, Level.REGION.value]))
    cities = rows.filter(pl.col("population") > _CITY, pl.col("name").str.contains(_EPITHET))
    plain = cities.select(pl.col("name").str.replace(_EPITHET, "$1"), "row")
    main = pl.concat([rows.select("name", "row"), areas.select(short, "row"), plain])
    bare = main.filter(pl.col("name").str.contains(_ARTICLE))
    main = pl.concat([main, bare.with_columns(pl.col("name").str.replace(_ARTICLE, ""))])
    alternates = (
        # America's small towns have many long-forgotten names, which are other towns' today.
        rows.filter((pl.col("country") != "USA") | (pl.col("population") > _CITY))
        .select(name="alternates", row="row")
        .explode("name")
        .filter(pl.col("name").str.contains(_WRITTEN_IN_ENGLISH))
    )
    names = [keyed(main, Naming.MAIN), keyed(alternates, Naming.ALTERNATE)]
    index = (
        pl.concat([*names, given])
        .filter(pl.col("key") != "")
        .sort("key", "row", "naming")
        # "USA" is a name as well as a code.
        .filter(pl.struct("key", "row", pl.col("naming") >= Naming.CODE.value).is_first_distinct())
    )
    return Gazetteer(places.select(PLACE_SCHEMA.names()).cast(PLACE_SCHEMA), index)


def keyed(names: pl.DataFrame, naming: Naming) -> pl.DataFrame:
    keys = pl.Series(map(name_key, names["name"]), dtype=pl.String)
    return names.select(key=keys, row="row", naming=pl.lit(naming.value, pl.UInt8))
