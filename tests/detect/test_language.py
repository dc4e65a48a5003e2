import pytest
from texts import MARCH

from underway.detect.language import other_language

FRENCH = "Des milliers de personnes ont manifesté à Paris lundi contre la réforme."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (FRENCH, "fr"),
        (FRENCH.upper(), "fr"),
        ("Tausende demonstrierten am Montag in Berlin gegen die Regierung.", "de"),
        ("Wafanyakazi waliandamana mjini Nairobi siku ya Jumatatu kudai mishahara.", "sw"),
        ("Тысячи людей вышли на улицы", "ru"),
        ("東京で労働者がストライキを行った", "ja"),
        ("Tusindvis af mennesker gik mandag på gaden for at protestere for at få løn.", "da"),
        ("Scioperi in corso in tutta Italia contro il governo.", "it"),
        (MARCH.upper(), None),
        (f"The minister was blunt in a speech to the assembly. “{FRENCH}” {MARCH}", None),
        ("Bharatiya Janata Party dharna hits Thiruvananthapuram", None),
        ("Police fire tear gas, arrest dozens outside parliament", None),
        ("Shr 12 cts, Net 1,204,000, Revs 10.2 billion", None),
        ("Real Madrid 2, Atlético Madrid 1; Deportivo La Coruña 0, Celta Vigo 0", None),
        (" ", None),
    ],
)
def test_only_clearly_foreign_text_is_set_apart(text, language):
    assert other_language(text) == language
