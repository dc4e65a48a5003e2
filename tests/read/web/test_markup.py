import pytest
from hypothesis import given
from hypothesis import strategies as st

from underway.read.web.markup import html_to_text


@pytest.mark.parametrize(
    ("fragment", "text"),
    [
        ("", ""),
        (
            "<p>One\n\nline</p><p>Caf&eacute; <b>sh</b>ut<br>Next</p>",
            "One line\n\nCafé shut\n\nNext",
        ),
        ("No\ntags\r\n\r\nAT&T, 3 < 4", "No tags\n\nAT&T, 3 < 4"),
        ("A<script>b</script><figure><figcaption>c</figcaption></figure><!-- d -->E", "A\n\nE"),
        ("<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>", "a\n\nb\n\nc d"),
        ('<meta charset="koi8-r">é</body></html><p>after', "é\n\nafter"),
        pytest.param("<div>" * 50_000 + "</b>" * 50_000 + "deep", "deep", id="deep"),
    ],
)
def test_paragraphs(fragment, text):
    assert html_to_text(fragment) == text


@given(st.lists(st.text() | st.sampled_from(["<p>", "</p>", "<!--", "<pre>", "\n", "&#0;"])))
def test_any_text_gives_paragraphs(pieces):
    assert "\n" not in html_to_text("".join(pieces)).replace("\n\n", " ")
