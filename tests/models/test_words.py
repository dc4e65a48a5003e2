from itertools import groupby

from hypothesis import example, given
from texts import MARCH, awkward_text
from tokenizers import Tokenizer

from underway.models.folder import SHIPPED
from underway.models.words import split_pieces

TOKENIZER = Tokenizer.from_file(str(SHIPPED / "tokenizer.json"))


@given(awkward_text)
@example(f"They did n't go, DO\nN’T ask, ca n't n't. {'x' * 50} {MARCH}")
def test_a_text_split_by_chunks_has_the_pieces_and_words_of_the_whole(text):
    whole = TOKENIZER.encode(text, add_special_tokens=False)
    words = groupby(range(len(whole.ids)), whole.word_ids.__getitem__)
    firsts = [next(pieces) for _, pieces in words]
    found = split_pieces(TOKENIZER, text)
    assert (found.ids, found.firsts) == (whole.ids, firsts)
    assert [start for start, _ in found.words] == [whole.offsets[first][0] for first in firsts]
