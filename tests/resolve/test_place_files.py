import zipfile

import pytest
from marked import one

from underway import InputError
from underway.resolve.places.gazetteer import Gazetteer, load_gazetteer

HERE = {"source": "Écho Bugle", "text": "Students [marched] here on Monday."}
VILLAGE = "Farmers [marched] in [Zzyxqua|place] on Monday."


def geoname(number, name, kind="P\tPPL", alternates=""):
    place = f"11.5\t13.25\t{kind}\tNG\t\t27\t\t\t\t0\t\t300\tAfrica/Lagos\t2020-01-01"
    return f"{number}\t{name}\t{name}\t{alternates}\t{place}\n"


@pytest.mark.parametrize(
    "content",
    [
        'source,place\nÉcho Bugle,"Paris, Texas"\n',
        "\ufeffSource;Place\r\nEcho Bugle;Paris, TX, USA\r\nOther;\r\n",
        "source\tplace\tstate\tcountry\nécho bugle\tParis\tTexas\tUnited States\n",
    ],
)
def test_source_places_as_people_save_them(tmp_path, content):
    (tmp_path / "homes.csv").write_bytes(content.encode())
    assert one("place admin1", HERE, source_places=tmp_path / "homes.csv") == ("Paris", "Texas")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows"),
        ("paper,town\nBugle,Leeds\n", "columns source and place"),
        ("source,place\nBugle,Paris, Texas\n", "line 2: 3 cells"),
        ("source,place\nBugle,Zzyxqua\n", "line 2: 'Zzyxqua' is not in the gazetteer"),
        ('source,place\nBugle,"Leeds, Texas"\n', "has no 'Leeds' in 'Texas'"),
        ("source,place\nBugle,Springfield\n", 'Write "Springfield, Missouri" or'),
        (
            "source,place\nBugle,Leeds\nbugle,Sheffield\n",
            "line 3: 'bugle' already has another place",
        ),
    ],
)
def test_unusable_source_places_name_the_cause(tmp_path, content, message):
    (tmp_path / "homes.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        one("place", HERE, source_places=tmp_path / "homes.csv")


@pytest.mark.parametrize("zipped", [False, True])
def test_a_dump_adds_to_the_shipped_places(tmp_path, zipped):
    dump = tmp_path / "NG[1].txt"
    lines = [
        geoname(99_000_001, "Zzyxqua"),
        geoname(99_000_002, "Zzyxqua", kind="H\tSTM"),
        geoname(2331447, "Maiduguri", alternates='Old "Yerwa,Yerwatown'),
    ]
    dump.write_text("".join(lines))
    if zipped:
        with zipfile.ZipFile(tmp_path / "NG.zip", "w") as archive:
            archive.writestr("readme.txt", "About")
            archive.write(dump, "NG.txt")
        dump = tmp_path / "NG.zip"
    columns = "admin1 country latitude geonames_id"
    assert one(columns, VILLAGE, gazetteer=dump) == ("Borno State", "NGA", 11.5, 99_000_001)
    for name, place in (("Yerwatown", "Maiduguri"), ("Leeds", "Leeds")):
        assert one("place", VILLAGE.replace("Zzyxqua", name), gazetteer=dump) == place
    assert one("latitude", VILLAGE) is None


@pytest.mark.parametrize("content", [None, "", "name,latitude\nLeeds,53\n", "\t" * 18 + "\n"])
def test_a_file_that_is_no_dump_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "dump.txt").write_text(content)
    with pytest.raises(InputError, match=r"dump\.txt: "):
        one("place", VILLAGE, gazetteer=tmp_path / "dump.txt")


@pytest.mark.parametrize("size", [1, 63, 64, 65, 256])
def test_every_name_is_found_wherever_it_stands_in_the_index(size):
    shipped = load_gazetteer()
    names = shipped.names.slice(200_000, size)
    gazetteer = Gazetteer(shipped.places, names)
    for key, entries in names["key"].value_counts().rows():
        assert len(gazetteer.find(key)) == entries
    assert gazetteer.find("a") == gazetteer.find("zzzz") == ()
