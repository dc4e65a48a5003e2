import pytest
from marked import extract, one, rows

WHERE = "place admin1 country"
SPOT = "latitude longitude geonames_id place_precision"


def march(place, more=""):
    return f"Nurses [marched] in [{place}|place] on Monday. {more}"


def test_a_town_has_its_coordinates_and_id():
    latitude, longitude, *rest = one(f"{SPOT} place_basis", march("Leeds"))
    assert (round(latitude, 1), round(longitude, 1), *rest) == (53.8, -1.5, 2644688, "city", "text")


@pytest.mark.parametrize(
    ("name", "place", "country"),
    [
        ("Bombay", "Mumbai", "IND"),
        ("Kiev", "Kyiv", "UKR"),
        ("Sao Paulo", "São Paulo", "BRA"),
        ("St. Petersburg", "Saint Petersburg", "RUS"),
        ("New York", "New York City", "USA"),
        ("Washington", "Washington", "USA"),
        ("Port-au-Prince", "Port-au-Prince", "HTI"),
        ("Nice", "Nice", "FRA"),
        ("Gaza City", "Gaza", "PSE"),
        ("Burma", "Myanmar", "MMR"),
        ("Orissa", "Odisha", "IND"),
        ("Paris", "Paris", "FRA"),
    ],
)
@pytest.mark.parametrize("style", [str, str.upper, str.lower, lambda s: s.replace(" ", "\r\n")])
def test_names_are_known_however_they_are_written(name, place, country, style):
    text = style("Nurses <marched> in {" + name + "} on Monday.")
    marked = text.translate(str.maketrans({"<": "[", ">": "]", "{": "[", "}": "|place]"}))
    assert one("place country", marked) == (place, country)


@pytest.mark.parametrize(
    ("text", "admin1"),
    [
        ("Nurses [marched] in [Paris|place], [Texas|place], on Monday.", "Texas"),
        ("Nurses [marched] in [Springfield|place], Mass., on Monday.", "Massachusetts"),
        ("Nurses [marched] in the Spanish city of [Toledo|place].", "Castille-La Mancha"),
        (march("Springfield", "The Illinois governor declined to comment."), "Illinois"),
        (march("Hyderabad", "Pakistani officials urged calm."), "Sindh"),
        (march("Birmingham", "Buses came from Tuscaloosa."), "Alabama"),
        (march("Paris", "An American tourist watched."), "Île-de-France"),
        (march("London", "Others met in Toronto."), "England"),
        (march("London", "Ontario's premier was away."), "Ontario"),
        ("HAVANA (AP) - " + march("Santiago"), "Santiago de Cuba Province"),
        ("Many [clashed] with Lebanese troops in [Tripoli|place].", "North Lebanon"),
        ("Nurses [marched] in Sudan's capital on Monday.", "Khartoum"),
        ("Over 50 were hurt in a [bombing] in southern [Lahore|place].", "Punjab"),
        ("Thai [activists|participant] [marched] in the capital.", "Bangkok"),
        ("Two died in a shooting in Amman today. Police called the [attack] vile.", "Amman"),
        ("BANGOR, Maine (AP) - " + march("Portland"), "Maine"),
        ("Nurses [marched] in [Talafar|place], [Iraq|country].", "Nineveh"),
        ("Kenyan nurses [marched] in the capital on Monday.", "Nairobi County"),
    ],
)
def test_the_article_chooses_between_namesakes(text, admin1):
    assert one("admin1 place_precision", text) == (admin1, "city")


@pytest.mark.parametrize("name", ["Springfield", "Hyderabad", "Zzyxqua"])
def test_a_name_that_cannot_be_resolved_stays_as_text(name):
    assert one(f"place date {SPOT}", march(name)) == (name, "2024-03-04", None, None, None, None)


def test_an_unlisted_village_keeps_its_region_and_is_not_a_namesake_abroad():
    text = "Gunmen [attacked] the village of [Weed|place] in [Borno|place] state on Monday."
    assert one(f"{WHERE} place_precision", text) == ("Weed", "Borno State", "NGA", "admin1")
    text = "Farmers [marched] in [Paris|place], [Wisconsin|place], on Monday."
    assert one(f"{WHERE} place_precision", text) == ("Paris", "Wisconsin", "USA", "admin1")
    text = "Gunmen [attacked] farmers in [Weed|place], [Nigeria|country], on Monday."
    assert one(f"{WHERE} latitude", text) == ("Weed", None, "NGA", None)


@pytest.mark.parametrize(
    "text",
    [
        "Thousands [marched] against [Moscow|place] on Monday.",
        "Thousands [marched] on Monday against the war in [Iraq|country].",
        "Students [protested] outside the Chinese embassy on Monday.",
        "Students [protested] outside the embassy of [Israel|country] on Monday.",
        "Students [marched] on Monday in solidarity with Ukraine.",
        "Students [marched] on Monday for a future in the EU.",
        "Students led by Victoria [Washington|place] [marched] on Monday.",
        "Students [marched] on Monday and heard Mr Lincoln and Michael Jordan.",
        "Students [rioted] on Monday, a spokesman said in [Geneva|place].",
        "Tibetan [exiles|participant] [marched] on Monday. Nepal and India urged calm.",
    ],
)
def test_what_is_not_the_place(text):
    assert one(WHERE, text) == (None, None, None)


@pytest.mark.parametrize(
    ("text", "place", "basis"),
    [
        ("NAIROBI (Reuters) - Students [marched] here on Monday.", "Nairobi", "dateline"),
        ("NAIROBI, March 5 (Reuters) - Students [marched] on Monday.", "Nairobi", "dateline"),
        ("By Ana Velt\n\nNashik: Students [marched] in the city on Monday.", "Nashik", "dateline"),
        ("Tripoli (Lebanon) (AFP) - Students [marched] on Monday.", "Tripoli", "dateline"),
        ("NAIROBI (AP) - " + march("Kisumu"), "Kisumu", "text"),
        ("NAIROBI (AP) - Gunmen [attacked] a bus in [Somalia|country] today.", "Somalia", "text"),
        ("NAIROBI (AP) - Gunmen [attacked] a remote village on Monday.", None, None),
        ("NAIROBI (AP) - Students [marched] [in 1982|etime].", None, None),
        ("LONDON (AP) - Kenyan [students|participant] [marched] on Monday.", "Kenya", "text"),
        ("LONDON - Nurses held a nationwide [strike] on Monday.", "United Kingdom", "dateline"),
        ("SAO PAULO - Brazilian [seamen|participant] went on [strike] today.", "Brazil", "text"),
        ("BEIJING (AP) - Villagers [protested] in a southern province on Monday.", None, None),
        ("LIMA (AP) - Miners [marched] in the Andes, 900 km south of the capital.", None, None),
        ("DENVER (AP) - Pupils [marched] at Lincoln High School today.", "Denver", "dateline"),
        ("NEW YORK (AP) - Many [marched] at Columbia University.", "New York City", "dateline"),
        ("CHICAGO (AP) - Many [rallied] in [Union Park|place] today.", "Chicago", "dateline"),
        ("ATHENS (AP) - Syrian [refugees|participant] [marched] today.", "Athens", "dateline"),
        ("KOCHI: Drivers [marched] here on Monday.", "KOCHI", "dateline"),
        ("LONDON - Residents [protested] in Upper Dribbleton today.", "Upper Dribbleton", "text"),
        ("UPDATE: Students [marched] here on Monday.", None, None),
    ],
)
def test_the_dateline_is_used_only_where_that_is_safe(text, place, basis):
    assert one("place place_basis", text) == (place, basis)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Students [marched] to city hall on Monday.", ("Springfield", "Illinois", "source")),
        ("Students [marched] here on Monday.", ("Springfield", "Illinois", "source")),
        (march("Springfield"), ("Springfield", "Illinois", "text")),
        (
            march("Springfield", "Missouri's governor was away."),
            ("Springfield", "Missouri", "text"),
        ),
        (march("Decatur"), ("Decatur", "Illinois", "text")),
        (march("Paris", "French unions called it."), ("Paris", "Île-de-France", "text")),
        ("CAIRO (AP) - Students [marched] here on Monday.", ("Cairo", "Cairo", "dateline")),
        ("Iranian [students|participant] [marched] on Monday.", ("Iran", None, "text")),
    ],
)
def test_the_papers_home_town(text, expected):
    article = {"source": "THE PRAIRIE BUGLE", "text": text}
    homes = {"Prairie Bugle": "Springfield, Illinois"}
    assert one("place admin1 place_basis", article, source_places=homes) == expected


def test_a_nationwide_strike_gets_its_country_and_a_march_its_town():
    text = (
        "Teachers went on [strike] across [France|country] on Monday. In [Lille|place] they were on"
        " [strike] too. In [Lyon|place], parents [marched]."
    )
    assert rows("place place_precision date", text) == [
        ("France", "country", "2024-03-04"),
        ("Lyon", "city", "2024-03-04"),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_rallies_in_two_towns_are_two_events_and_their_summary_is_no_third(order):
    sentences = [
        "About [900|size] people held [rallies] in [Leeds|place] and [York|place] on Monday.",
        "The [rallies] across the north were against rail cuts.",
    ]
    results = extract(" ".join(sentences[::order]))
    found = results.events.select("place", "size_low").rows()
    assert sorted(found) == [("Leeds", None), ("York", None)]
    spans = results.spans.filter(role="place").join(results.mentions, on="mention_id")
    named = spans.join(results.events, on="event_id").select("text", "place").rows()
    assert sorted(named) == [("Leeds", "Leeds"), ("York", "York")]
    assert (len(results.mentions), results.articles["n_events"][0]) == (4, 2)


def test_towns_that_also_name_regions_are_a_list():
    text = "[Unrest] spread to [Zhytomyr|place], [Cherkasy|place], [Lviv|place] and [Rivne|place]."
    assert rows("place_precision", text) == [("city",)] * 4


def test_each_clause_keeps_its_own_day_and_size():
    text = (
        "[500|size] [marched] in [Leeds|place] on Monday and [200|size] [rallied] in [York|place]"
        " on Tuesday."
    )
    assert rows("place date size_low", text) == [
        ("Leeds", "2024-03-04", 500),
        ("York", "2024-03-05", 200),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Nurses [marched] from [Selma|place] to [Montgomery|place], [Alabama|place].",
        "Nurses [marched] in [Selma|place], [Alabama|place], in the [United States|country].",
        "Nurses [marched] in [Selma|place], Ala. They [blocked] a road to [Zzyx Heights|place].",
    ],
)
def test_a_route_or_a_part_of_town_is_no_second_event(text):
    assert one("place", text) == "Selma"
