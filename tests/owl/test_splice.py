import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl.formats.common.splice import Splice, insertion, removal, splice_bytes, splice_text


def test_positions_count_characters_after_the_byte_order_mark():
    assert splice_text("\ufeffé a\r\n".encode(), [Splice(2, 3, "ü\nb")]) == "\ufeffé ü\r\nb\r\n".encode()


def test_insertions_keep_their_order_and_survive_a_removal_around_them():
    edits = [insertion(2, "x"), Splice(1, 3), insertion(2, "y"), Splice(2, 4)]
    assert splice_bytes(b"abcde", edits) == b"axye"


def test_two_rewrites_of_one_place_are_refused():
    with pytest.raises(AxiomlensError, match="same text"):
        splice_bytes(b"abc", [Splice(0, 2, "x"), Splice(1, 3, "y")])


def test_a_removal_takes_its_line_only_when_it_is_alone_there():
    assert (
        splice_bytes(b"a\n  b \nc d\n", [removal(b"a\n  b \nc d\n", *span) for span in [(4, 5), (7, 8)]])
        == b"a\n d\n"
    )
