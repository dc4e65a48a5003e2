"""Invented sentences, and a strategy for awkward text."""

from hypothesis import strategies as st

MARCH = "Hundreds of nurses marched to the town hall in Leeds on Monday to demand higher pay."
STRIKE = "Dock workers went on strike in Durban on Friday."
CALM = "The garden has a pond and two old apple trees."

_AWKWARD = [
    *[" ", "  ", "\t", "\r\n", "\n", "\n\n", "\r", "\xa0", "\u2028", "\x00", "\x1c", "\x85"],
    *["🔥", "✊🏽", "❤️", "👩‍👩‍👧", "\u200b", "\u200d", "\ufeff", "\u00ad", "\u0301", "e\u0301"],
    *["İ", "ß", "ﬁ", "中文", "한글", ".", "...", "!", '"', "''", "``", "’s", " n't", "(", "[SEP]"],
]
_WORDS = [MARCH, STRIKE, "prices rose", "said", "U.S.", "Mr.", "3.5"]
awkward_text = st.lists(
    st.sampled_from(_AWKWARD) | st.sampled_from(_WORDS) | st.text(max_size=4), max_size=25
).map("".join)
