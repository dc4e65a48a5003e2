import codecs
import json
from datetime import date

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from polars.testing import assert_frame_equal
from texts import awkward_text

from underway import InputError
from underway.tables.formats import WRITERS
from underway.tables.schemas import SCHEMAS
from underway.tables.stored import scan_on_demand, scan_results

EVENTS = [
    {
        "event_id": "e1",
        "date": date(2024, 3, 4),
        "end_date": date(2024, 3, 25),
        "date_precision": "day",
        "place": "São Paulo",
        "latitude": -23.5,
        "claims": ["-5% pay, no more", "=rights"],
        "size_low": 100_000,
        "ongoing": True,
        "sentence": '@union said "no";\nthen left',
    },
    {"event_id": "e2", "first_reported": date(2024, 1, 2), "ongoing": False, "sentence": "Riot."},
]
ARTICLES = [{"article_id": "007", "title": "NA", "text": "'=1", "=extra": "-1", "^.*$": "+1"}]


def store(folder, table_format="csv", events=EVENTS, articles=ARTICLES):
    extra = {"=extra": pl.String, "^.*$": pl.String}
    schemas = SCHEMAS | {"articles": SCHEMAS["articles"] | extra}
    rows = {"events": events, "articles": articles}
    tables = {name: pl.DataFrame(rows.get(name, []), schemas[name]) for name in SCHEMAS}
    folder.mkdir(exist_ok=True)
    for name, table in tables.items():
        WRITERS[table_format](iter([table]), folder / f"{name}.{table_format}")
    run = {"format_version": 1, "table_format": table_format, "settings": {"only": None}}
    (folder / "run.json").write_text(json.dumps(run))
    return tables


def events_in(folder):
    return scan_results(folder)[0]["events"].collect()


def edit(file, old, new):
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("table_format", WRITERS)
def test_tables_come_back_as_they_were_written(tmp_path, table_format):
    folder = tmp_path / "run [2]"
    written = store(folder, table_format)
    tables, run = scan_results(folder)
    assert run["settings"] == {"only": None}
    for name in SCHEMAS:
        assert_frame_equal(tables[name].collect(), written[name])


@settings(max_examples=30)
@given(awkward_text)
def test_any_text_survives_csv(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("text")
    texts = [text, f"={text}", f"'{text}", f"' -{text}"]
    store(folder, articles=[{"article_id": "a", "text": text} for text in texts])
    assert scan_results(folder)[0]["articles"].collect()["text"].to_list() == texts


def test_a_folder_of_format_1_without_dates_and_places_opens(repository):
    tables, run = scan_results(repository / "tests" / "tables" / "format-1")
    assert run["format_version"] == 1
    assert all(tables[name].collect().schema == SCHEMAS[name] for name in SCHEMAS)
    event = tables["events"].collect().row(0, named=True)
    assert (event["date"], event["date_basis"], event["latitude"]) == (None, None, None)
    assert (event["first_reported"], event["triggers"]) == (date(2024, 3, 5), ["marched"])


def excel(date_format, **options):
    def save(table, file):
        for name in ("date", "end_date", "first_reported"):
            table[name] = pd.to_datetime(table[name]).dt.strftime(date_format)
        table["ongoing"] = table["ongoing"].map({True: "TRUE", False: "FALSE"})
        table["size_low"] = table["size_low"].astype("Int64")
        table.reindex([0, 1, 2]).to_csv(
            file, index=False, encoding="utf-8-sig", lineterminator="\r\n", **options
        )

    return save


def r(table, file):
    table.to_csv(file, na_rep="NA", index_label="")
    edit(file, "100000.0", "1e+05")


@pytest.mark.parametrize(
    "save",
    [
        lambda table, file: table.to_csv(file),
        lambda table, file: table.iloc[:, ::-1].assign(checked="yes").to_csv(file, index=False),
        lambda table, file: table.replace("day", " Day").to_csv(file, lineterminator="\r"),
        excel("%m/%d/%Y"),
        excel("%d/%m/%Y"),
        excel("%d.%m.%Y", sep=";", decimal=","),
        r,
    ],
    ids=["pandas", "other columns", "typed on a Mac", "Excel US", "Excel UK", "Excel Germany", "R"],
)
def test_a_table_saved_by_another_program_reads_the_same(tmp_path, save):
    written = store(tmp_path)
    save(pd.read_csv(tmp_path / "events.csv"), tmp_path / "events.csv")
    assert_frame_equal(events_in(tmp_path), written["events"])


def test_parquet_and_json_lines_saved_by_pandas_read_the_same(tmp_path):
    written = store(tmp_path, "parquet")
    pd.read_parquet(tmp_path / "events.parquet").to_parquet(tmp_path / "events.parquet")
    assert_frame_equal(events_in(tmp_path), written["events"])
    store(tmp_path, "jsonl")
    file = tmp_path / "events.jsonl"
    pd.read_json(file, lines=True).to_json(file, orient="records", lines=True, date_format="iso")
    assert_frame_equal(events_in(tmp_path), written["events"])


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("events.csv", "2024-03-25", "soon", "row 2: end_date is 'soon', not a date"),
        ("events.csv", "2024-03-04", "03/04/2024", "'03/04/2024' put the day or the month first"),
        ("events.csv", "100000", "100.000", "size_low is '100.000', not a whole number"),
        ("events.csv", "-23.5", "-235", "latitude is '-235', not a number from -90 to 90"),
        ("events.csv", ",day,", ",decade,", "'decade', not one of day, week, month, year"),
        ("events.csv", "false", "maybe", "row 3: ongoing is 'maybe'"),
        ("events.csv", "e2", "", "row 3: event_id is empty"),
        ("events.csv", ",place,", ",town,", "no column place"),
        ("events.csv", "event_id", "My events\nevent_id", "does not start with"),
        ("events.csv", ",,,,Riot.", "", "line 4: 30 cells where the header has 34"),
        ("events.csv", "Riot.", '"Riot', "damaged"),
        ("events.jsonl", '"Riot.",', '"Ri', "damaged"),
        ("events.parquet", "PAR1", "", "damaged"),
        ("run.json", '"format_version": 1', '"format_version": 99', "newer underway"),
        ("run.json", '"csv"', '"xlsx"', "damaged"),
        ("run.json", "}}", "", "damaged"),
    ],
)
def test_damage_is_named_in_one_line(tmp_path, name, old, new, message):
    store(tmp_path, "csv" if name == "run.json" else name.partition(".")[2])
    edit(tmp_path / name, old, new)
    with pytest.raises(InputError) as error:
        scan_results(tmp_path)
    assert message in str(error.value)
    assert str(tmp_path) in str(error.value)
    assert "\n" not in str(error.value)


def test_on_demand_only_a_table_that_is_used_has_to_be_whole(tmp_path):
    store(tmp_path)
    edit(tmp_path / "spans.csv", "text\n", "text\nm1,a1\n")
    tables, _ = scan_on_demand(tmp_path)
    assert tables["events"].collect()["event_id"].to_list() == ["e1", "e2"]
    with pytest.raises(InputError, match=r"spans\.csv, line 2: 2 cells where the header has 7"):
        tables["spans"]


def test_another_encoding_is_named(tmp_path):
    store(tmp_path)
    file = tmp_path / "events.csv"
    file.write_bytes(file.read_bytes().removeprefix(codecs.BOM_UTF8).decode().encode("cp1252"))
    with pytest.raises(InputError, match="CSV UTF-8"):
        scan_results(tmp_path)


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        scan_results(tmp_path / "absent")
    with pytest.raises(InputError, match=r"no run\.json"):
        scan_results(tmp_path)
    store(tmp_path)
    (tmp_path / "spans.csv").unlink()
    with pytest.raises(InputError, match=r"spans\.csv: no such file"):
        scan_results(tmp_path)
