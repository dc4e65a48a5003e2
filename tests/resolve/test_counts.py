import pytest
from marked import one, rows

TOLLS = "killed injured arrested"
MARCH = "Students [marched] in [Leeds|place] on Monday"


@pytest.mark.parametrize(
    ("words", "low", "high"),
    [
        ("500", 500, 500),
        ("About 500", 450, 550),
        ("More than 1,000", 1000, 1500),
        ("Nearly 3 000", 2700, 3000),
        ("Up to half a million", 250_000, 500_000),
        ("Two dozen", 24, 24),
        ("Two hundred and fifty", 250, 250),
        ("Twenty-five thousand", 25_000, 25_000),
        ("1.5 million", 1_500_000, 1_500_000),
        ("2 lakh", 200_000, 200_000),
        ("1,50,000", 150_000, 150_000),
        ("Between 300 and 500", 300, 500),
        ("Two to three thousand", 2000, 3000),
        ("Dozens", 24, 99),
        ("Hundreds", 200, 999),
        ("Several thousand", 2000, 9000),
        ("Tens of thousands", 20_000, 99_999),
    ],
)
@pytest.mark.parametrize("mark", ["{}", "[{}|size]"])
def test_words_become_a_range(words, low, high, mark):
    text = f"{mark.format(words)} [farmers|participant] [marched] on Monday."
    assert one("size_text size_low size_high", text) == (words, low, high)


def test_the_range_shows_where_estimates_disagree():
    text = f"{MARCH}. Police put the crowd at 3,000, while organisers said 20,000 attended."
    assert one("size_text size_low size_high", text) == ("3,000; 20,000", 3000, 20_000)


@pytest.mark.parametrize(
    "text",
    [
        "[Twelve|size] [students|participant] were arrested at a [march].",
        "Students [marched] past 300 police officers for [three|size] hours.",
        "Students [marched] against a [20|size]% rise for 40,000 families.",
        "Students [marched] [in 1968|size].",
        "Pilots went on [strike], stranding [100,000|size] passengers.",
        "The union, which represents [40,000|size] workers, went on [strike].",
        "Residents of a town of [20,000|size] people [marched].",
        "[20|size] held as farmers [protest]",
    ],
)
def test_other_figures_are_no_size(text):
    assert one("size_low size_text", text) == (None, None)


def test_a_part_is_counted_and_not_the_whole():
    text = "About 400 of the plant's [2,000|size] [workers|participant] went on [strike]."
    assert one("size_low size_high", text) == (360, 440)


def test_a_few_in_a_crowd_do_not_widen_its_range():
    text = "[Thousands|size] [marched] on Monday. [Two|size] men [burned] a flag."
    assert one("size_low size_high", text) == (2000, 9999)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (".", (None, None, None)),
        (", and police fired, killing three people and wounding at least 20.", (3, 20, None)),
        (". Three soldiers and a civilian were killed and 12 others hurt.", (4, 12, None)),
        (". Clashes left 14 dead and 30 injured.", (14, 30, None)),
        (". Police killed 20 people, 15 men and five boys.", (20, None, None)),
        (". Ten people, including two children, died.", (10, None, None)),
        (". A 15-year-old boy was shot dead.", (1, None, None)),
        (". The death toll rose to 37, and police made 120 arrests.", (37, None, 120)),
        (". More than two hundred were detained.", (None, None, 200)),
        (". Ana Velt was arrested.", (None, None, 1)),
        (". No one was injured and there were no arrests.", (None, 0, 0)),
        (". Two men, aged 24 and 31, and a woman were arrested.", (None, None, 3)),
        (". A man, 34, and a woman, 29, were hurt.", (None, 2, None)),
        (". A boy of 14 was shot dead.", (1, None, None)),
        (". Police took 30 of them into custody.", (None, None, 30)),
        (" over fees, in clashes that left five dead.", (5, None, None)),
        (". Police threatened to arrest 200 of them.", (None, None, None)),
        (". Police denied that three people had been killed.", (None, None, None)),
        (". At least 20 people were killed or injured.", (None, None, None)),
        (". Two children had been killed by a truck.", (None, None, None)),
        (". The [march] followed two [shootings] in which 17 people died.", (None, None, None)),
        (". In an unrelated incident, two men were arrested.", (None, None, None)),
        (". Two were hurt. A [march] there once left 90 injured.", (None, 2, None)),
        (". Two were hurt. The number of injured later rose to nine.", (None, 9, None)),
        (". Three soldiers were killed. Two attackers also died.", (5, None, None)),
        (". Four soldiers were killed 75 kilometres away.", (4, None, None)),
        (". Between eight and ten people were hurt.", (None, 10, None)),
        (". Dozens were arrested.", (None, None, None)),
        (" against the killing of three teachers.", (None, None, None)),
        (". In 2019, 40 people were killed in a crash.", (None, None, None)),
        (". Six people were killed in Cairo.", (None, None, None)),
        (". The war has killed 9,000 people.", (None, None, None)),
        (". It rained. It snowed. Nine people were arrested.", (None, None, None)),
    ],
)
def test_tolls_come_from_the_events_sentences_and_their_neighbours(more, expected):
    assert one(TOLLS, MARCH + more) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3,000 students joined the march, and 12 people were arrested.", {"arrested": 12}),
        ("3,000 students joined the march and 12 people were arrested.", {"arrested": 12}),
        ("About two hundred students rally, and six were arrested.", {"arrested": 6}),
        ("200 students rally and six people are hurt.", {"injured": 6}),
        ("500 marched in Leeds and two men and a boy were killed.", {"killed": 3}),
        ("400 miners threw stones, 20 guards fled and nine people died.", {"killed": 9}),
        ("900 nurses downed tools and 40 of them were detained.", {"arrested": 40}),
        ("A bomb exploded and five others were wounded.", {"injured": 5}),
        ("The march drew 3,000 people, and 12 students were arrested.", {"arrested": 12}),
        ("Police dispersed 300 students and 12 people were hurt.", {"injured": 12}),
        ("Police arrested 12 and 3,000 marched on.", {"arrested": 12}),
        ("Troops killed two men and a boy, and 500 people fled the town.", {"killed": 3}),
        ("Police injured 12 students and 3,000 workers are on strike.", {"injured": 12}),
        ("Police arrested 12 people and a man threw a stone.", {"arrested": 12}),
        ("One person dies and 20 people are injured.", {"killed": 1, "injured": 20}),
        ("The bodies of two men and a woman were found.", {"killed": 3}),
        ("3 soldiers and 2 civilians were killed.", {"killed": 5}),
        ("Two striking miners and a guard were hurt.", {"injured": 3}),
        ("Four masked men, two strike leaders, and a driver were arrested.", {"arrested": 7}),
        ("Two men suspected of arson and a guard were arrested.", {"arrested": 3}),
        ("Four people in the march and two officers were hurt.", {"injured": 6}),
        ("Police confirmed two soldiers and three others were killed.", {"killed": 5}),
        ("The riot left two soldiers and three civilians dead.", {"killed": 5}),
        ("Police arrested 12 students and three retired teachers on Monday.", {"arrested": 15}),
    ],
)
def test_a_clause_with_its_own_verb_is_no_item_of_a_list(text, expected):
    tolls = one(TOLLS, f"{MARCH}. {text}")
    assert tolls == tuple(expected.get(kind) for kind in TOLLS.split())


def test_a_toll_goes_to_the_event_that_it_follows():
    text = f"{MARCH}. In [York|place], nurses [rallied] on Tuesday. Four were arrested."
    assert rows("place arrested", text) == [("Leeds", None), ("York", 4)]


def test_reports_are_never_added_up():
    first = "[500|size] students [rioted] in [Leeds|place] on Monday, and 8 people were injured."
    second = "Ten people were hurt as [2,000|size] [rioted] in [Leeds|place] on Monday."
    assert one("injured size_low size_high n_articles", first, second) == (10, 500, 2000, 2)


def test_capitals_change_no_count_and_stay_in_its_text():
    text = "İZMİR SAW [ABOUT TWO HUNDRED|size] STUDENTS [RALLY] AS POLICE ARREST SIX."
    assert one("size_text size_high arrested", text) == ("ABOUT TWO HUNDRED", 220, 6)
