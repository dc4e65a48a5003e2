import datetime
import warnings

import numpy as np
import polars as pl
import pytest
from simulated import PLANTED, World, simulate
from statsmodels.regression.linear_model import OLS
from statsmodels.tsa.stattools import grangercausalitytests

from underway.analyse.causes.find import find_causes
from underway.analyse.causes.granger import granger_tests
from underway.errors import InputError

TRUE = {(f"v{cause}", f"v{effect}") for cause, effect, _ in PLANTED}


def graph(table, period="day", max_lag=3, fdr=0.05, plain=False):
    return find_causes(table, period, max_lag, fdr, plain)


def pairs(table, **settings):
    return set(graph(table, **settings).edges.select("cause", "effect").rows())


def daily(**columns):
    first, count = datetime.date(2020, 1, 6), len(next(iter(columns.values())))
    dates = [first + datetime.timedelta(day) for day in range(count)]
    values = {name: np.array(column, float) for name, column in columns.items()}
    return pl.DataFrame({"date": dates, **values}, nan_to_null=True)


def treatments(table):
    return dict(graph(table).variables.select("variable", "treatment").rows())


@pytest.mark.parametrize("world", [World(), World(additive=True)])
def test_planted_edges_are_found_and_few_others(world):
    found = [pairs(simulate(seed, world)) for seed in range(100, 125)]
    right = sum(len(edges & TRUE) for edges in found)
    assert right / sum(map(len, found)) >= 0.9
    assert right / len(TRUE) / len(found) >= 0.9


def test_an_edge_has_its_lag_and_sign():
    edges = graph(simulate(0, World(), periods=1500)).edges
    found = set(edges.select("cause", "effect", "lag", "sign").rows())
    signs = [1, 1, 1, -1] * 2
    assert found >= {(f"v{a}", f"v{b}", n, s) for (a, b, n), s in zip(PLANTED, signs, strict=True)}


@pytest.mark.parametrize("world", [World(), World(means=(0.1, 1), dispersion=3)])
def test_volume_and_weekdays_alone_give_no_graph(world):
    tables = [simulate(seed, world, planted=[]) for seed in range(100, 130)]
    assert sum(bool(pairs(table)) for table in tables) <= 3
    assert sum(bool(pairs(table, plain=True)) for table in tables) >= 15


def test_two_bursts_that_happen_to_meet_are_no_edge():
    first, second = np.random.default_rng(0).poisson(0.1, (2, 500))
    first[200], second[201] = 40, 40
    assert pairs(daily(a=first, b=second), plain=True) == {("a", "b")}
    assert pairs(daily(a=first, b=second)) == set()


def test_shares_give_the_graph_of_their_counts():
    table = simulate(1, World())
    shares = table.with_columns((pl.exclude("date", "articles") / pl.col("articles")).round(6))
    assert graph(shares).edges.equals(graph(table).edges)


def test_a_random_walk_is_differenced_and_its_steps_are_still_heard():
    generator = np.random.default_rng(0)
    steps = generator.normal(size=(2, 400))
    protests = generator.poisson(5 * np.exp(0.3 * np.roll(steps[0], 2)))
    table = daily(rate=steps[0].cumsum(), other=steps[1].cumsum(), protests=protests)
    assert graph(table).edges.select("cause", "effect", "lag").rows() == [("rate", "protests", 2)]
    assert ["changes" in how for how in treatments(table).values()] == [True, True, False]


def persistent(seed, memory):
    values = np.random.default_rng(seed).normal(size=(400, 12))
    for day in range(2, 400):
        values[day] += memory * values[day - 1]
    return daily(**{f"v{number}": column for number, column in enumerate(values.T)})


@pytest.mark.parametrize("memory", [0.9, 1])
def test_persistent_series_that_are_unrelated_seldom_give_a_graph(memory):
    assert sum(bool(pairs(persistent(seed, memory))) for seed in range(40)) <= 5


@pytest.mark.parametrize(
    "extra", [pl.sum_horizontal("^v.*$"), pl.col("v3") + (pl.int_range(pl.len()) % 11 == 0)]
)
def test_a_total_or_a_near_copy_hides_no_edge(extra):
    table = simulate(0, World(means=(5, 12)))
    assert graph(table.with_columns(extra=extra)).edges.equals(graph(table).edges)
    assert "nearly repeats" in treatments(table.with_columns(extra=extra))["extra"]


@pytest.mark.parametrize("others", [0, pl.int_range(pl.len()) % 4])
def test_a_volume_that_is_nearly_the_sum_hides_no_edge(others):
    table = simulate(0, World()).with_columns(articles=pl.sum_horizontal("^v.*$") + others)
    assert len(pairs(table) & TRUE) >= 7


def test_scattered_empty_cells_cost_no_periods():
    generator = np.random.default_rng(0)
    table = simulate(0, World()).with_columns(
        pl.when(pl.Series(generator.random(400) > 0.03)).then(f"v{n}").name.keep()
        for n in range(12)
    )
    assert "rest on 397 of" in graph(table).notes[-1]
    assert pairs(table) >= TRUE


def test_the_volume_is_known_in_any_case():
    table = simulate(0, World())
    assert graph(table.rename({"articles": "Articles"})).edges.equals(graph(table).edges)


def test_a_shared_season_is_no_edge():
    generator = np.random.default_rng(0)
    season = np.resize(generator.normal(0, 2, 12), 240)
    months = pl.date_range(datetime.date(2000, 1, 1), datetime.date(2019, 12, 1), "1mo", eager=True)
    noise = generator.normal(size=(2, 240))
    table = pl.DataFrame(
        {"date": months, "a": season + noise[0], "b": np.roll(season, 1) + noise[1]}
    )
    assert pairs(table, period="month", plain=True)
    assert not pairs(table, period="month")


def test_useless_variables_are_set_aside_by_name():
    table = simulate(0, World()).with_columns(
        flat=pl.lit(3.0),
        rare=(pl.int_range(pl.len()) % 100 == 0).cast(float),
        blank=pl.lit(None, float),
        late=pl.when(pl.int_range(pl.len()) >= 300).then("v1"),
        twin="v0",
    )
    found = graph(table)
    aside = dict(found.variables.filter(~pl.col("tested")).select("variable", "treatment").rows())
    causes = {"flat": "constant", "rare": "nearly empty", "blank": "empty", "late": "100 of 400"}
    assert aside.keys() == {*causes, "twin"}
    assert all(words in aside[name] for name, words in causes.items())
    assert found.edges.equals(graph(simulate(0, World())).edges)


def test_a_day_with_no_articles_is_missing_whatever_its_cells_say():
    table, silent = simulate(0, World()), pl.int_range(pl.len()) % 23 == 0
    cells = pl.exclude("date", "articles")
    zeros = table.with_columns(pl.when(~silent).then(pl.exclude("date")).otherwise(0).name.keep())
    empty = zeros.with_columns(pl.when(~silent).then(cells).name.keep())
    assert graph(zeros).edges.equals(graph(empty).edges)
    assert pairs(empty) >= TRUE
    assert "rest on 380 of the 400" in graph(empty).notes[-1]


def test_a_market_that_shuts_at_weekends_does_not_cost_every_lag():
    generator = np.random.default_rng(0)
    rate = np.where(np.arange(420) % 7 < 5, generator.normal(size=420), np.nan)
    found = graph(daily(rate=rate, news=generator.poisson(4, 420)))
    assert found.notes[0].startswith("Saturdays and Sundays have no data")
    assert "rest on 297 of the 420" in found.notes[-1]


@pytest.mark.parametrize("periods", [1, 3, 12, 45, 70])
def test_too_few_periods_are_refused(periods):
    with pytest.raises(InputError, match=r"too few|two usable"):
        graph(simulate(0, World(), periods=periods))


def test_the_number_of_variables_that_a_refusal_offers_is_accepted():
    table = simulate(0, World(), periods=70)
    with pytest.raises(InputError, match=r"Keep at most \d+ variables") as refusal:
        graph(table)
    offered = int(str(refusal.value).split("at most ")[1].split()[0])
    assert graph(table[:, : 2 + offered]).variables["tested"].sum() == offered


@pytest.mark.parametrize("lags", [1, 3, 5])
def test_the_plain_test_is_statsmodels(lags):
    a, b = np.random.default_rng(lags).normal(size=(2, 200))
    b[1:] += 0.2 * a[:-1]
    edges = graph(daily(a=a, b=b), max_lag=lags, fdr=1, plain=True).edges
    for cause, columns in (("a", [b, a]), ("b", [a, b])):
        with warnings.catch_warnings(action="ignore"):
            theirs = grangercausalitytests(np.column_stack(columns), [lags])[lags][0]["ssr_ftest"]
        assert edges.filter(cause=cause)["p"].item() == pytest.approx(theirs[1], rel=1e-8)


def test_the_shared_regression_gives_what_one_for_each_pair_does():
    generator = np.random.default_rng(0)
    effects, pasts = generator.normal(size=(90, 3)), generator.normal(size=(90, 3, 3))
    given = np.column_stack([np.ones(90), generator.normal(size=90)])
    tests = granger_tests(effects, pasts, given, 2)
    design = np.hstack([pasts.reshape(90, -1), given])
    for cause, effect in np.ndindex(3, 3):
        fitted = OLS(effects[:, effect], design).fit()
        tested = np.eye(11)[3 * cause : 3 * cause + 2]
        assert tests.plain_p[cause, effect] == pytest.approx(fitted.f_test(tested).pvalue)
        first, second = np.abs(tested @ fitted.tvalues)
        assert tests.lag[cause, effect] == (1 if first >= 0.8 * second else 2)
