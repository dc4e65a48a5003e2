"""The speed benchmarks' own arithmetic and inputs. Nothing here is timed."""

import pytest
from reading import read
from timing import int8, probe
from timing.files import KINDS, save
from timing.markdown import beside, lines
from web_samples import TEXT

from underway.models.folder import SHIPPED, load_model


def test_rows_with_the_same_columns_make_one_table():
    rows = [beside("CSV", "5 articles", s, "`csv`", 0.5) for s in (0.25, 120)]
    assert "\n".join(lines([*rows, "A note.", {"Goal": "5 times"}])).splitlines() == [
        "",
        "| What | Input | Time | Baseline | Its time | Times as long |",
        "|---|---|--:|---|--:|--:|",
        "| CSV | 5 articles | 250 ms | `csv` | 500 ms | 0.50 |",
        "| CSV | 5 articles | 120 s | `csv` | 500 ms | 240 |",
        "",
        "A note.",
        "",
        "| Goal |",
        "|---|",
        "| 5 times |",
    ]


def test_the_probe_sees_the_encoder_and_its_weights():
    model = load_model(SHIPPED)
    with probe.watching() as usage:
        model.read("The price of the tea rose in the week.")
    pieces = 12  # ten, and a mark at each end
    assert {call[1] for call in usage} == {pieces}
    layer = 12 * 384**2
    assert layer < int8.operations(usage) / (2 * pieces) < 13 * layer


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_input_holds_the_articles(kind, tmp_path):
    article = {"date": "2021-03-01", "title": "Pay & rest", "text": TEXT}
    save(KINDS[kind], [{"id": f"a{number}", **article} for number in range(30)], tmp_path)
    assert [record.text for record in read(tmp_path)] == [TEXT] * 30
    assert all(KINDS[kind].read(path) for path in tmp_path.iterdir())
