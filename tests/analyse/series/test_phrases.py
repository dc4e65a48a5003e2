import subprocess
import sys

import pytest
from series_samples import article, columns, made

from underway.analyse.series import triggers
from underway.analyse.series.words import family
from underway.run.series import series


def topics(*texts, **options):
    found = columns(series(made([article(1, text) for text in texts]), **options))
    return {name: counts[0] for name, counts in found.items() if name != "articles"}


@pytest.mark.parametrize(
    "forms",
    [
        "devalue devaluation",
        "negotiate negotiation",
        "withdraw withdrawal",
        "explode explosion",
        "privatise privatize privatisation privatization",
        "rate rating",
        "sell sale",
        "rise increase growth",
    ],
)
def test_forms_of_one_word_are_one_family(forms):
    assert len(set(map(family, forms.split()))) == 1


@pytest.mark.parametrize(
    "pair", ["government govern", "recession recede", "fatal fate", "tension tend"]
)
def test_words_that_only_look_alike_stay_apart(pair):
    assert len(set(map(family, pair.split()))) == 2


def test_forms_count_once_an_article_under_the_commonest():
    texts = ["The bank *devalued* it, a *devaluation*.", "A *devaluation*.", "The *Devaluation*."]
    assert topics(*texts, "They are *devaluing*.", "This *devaluation*.") == {"devaluation": 5}


def test_a_direction_takes_what_changed_from_either_side():
    found = topics(
        "Oil prices *rose* in March.",
        "Café 🙂 oil\nprices have been *rising*.",
        "A sharp *rise* in the oil price hurt.",
        "*Rising* oil prices hit them.",
        "OIL PRICES *SURGE*",
        *["Food prices *rose*."] * 3,
        *["Oil prices *fell*."] * 4,
        "It *rose*.",
        "On oil prices\n\n*Rose*, it did.",
    )
    assert found == {"oil prices rise": 5, "oil prices fall": 4, "food prices rise": 3}


def test_what_is_cut_is_the_object_and_not_the_actor():
    texts = [
        "The bank *cut* interest rates.",
        "An interest rate *cut*.",
        "Fed *cuts* interest rates",
    ]
    assert topics(*texts) == {"interest rates cut": 3}


def test_a_broad_word_is_split_by_its_modifiers():
    texts = ["The debt *crisis*."] * 4 + ["A political *crisis*."] * 3 + ["A severe *crisis*."] * 3
    assert topics(*texts) == {"debt crisis": 4, "political crisis": 3}


def test_a_broad_word_with_no_common_modifier_stays_whole():
    assert topics("The debt *crisis*.", *["The *crisis*."] * 3) == {"crisis": 4}


def test_another_word_keeps_only_a_modifier_that_it_nearly_always_has():
    texts = ["An oil *spill*."] * 3 + ["A bank *strike*."] * 3 + ["The *strike*."] * 2
    assert topics(*texts, *["Police *arrested* him."] * 4) == {
        "strike": 5,
        "arrest": 4,
        "oil spill": 3,
    }


def test_a_shorter_list_is_the_start_of_a_longer():
    texts = ["A *flood*."] * 20 + ["A *drought*."] * 8 + ["The debt *crisis*."] * 3 + ["A *vote*."]
    ranks = ["flood", "debt crisis", "drought", "vote"]
    for top in range(6):
        assert list(topics(*texts, top=top)) == ranks[:top]


def test_reporting_verbs_are_left_out_unless_asked_for():
    texts = ["He *said* it *took* a *flood*.", "She *says* so."]
    assert topics(*texts) == {"flood": 1}
    assert topics(*texts, reporting_verbs=True) == {"say": 2, "flood": 1}


def test_titles_are_read_across_batches(monkeypatch):
    monkeypatch.setattr(triggers, "_ARTICLES_PER_BATCH", 2)
    news = [article(1), article(1), article(1), article(2, "The debt *crisis*.")]
    news += [article(n, "Some other words.", title="Debt *crisis*") for n in (2, 3, 3, 3)]
    assert columns(series(made(news)))["debt crisis"] == [0, 2, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_an_article_is_not_copied_for_each_of_its_triggers(tmp_path):
    """The copies would take 1 GB."""
    text = "Oil prices *rose*. " * 300 + "Some more words. " * 70_000
    made([article(1, text)] * 3).save(tmp_path / "out", format="parquet")
    script = "from underway.run.series import series; assert series('out').table.width == 3;"
    script += "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    kilobytes = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert int(kilobytes) < 700_000
