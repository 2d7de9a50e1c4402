import difflib

from hypothesis import given, settings
from hypothesis import strategies as st

from axiomlens.edit.hunks import Difference, patched, relocated, reversed_hunks

texts = st.lists(st.sampled_from([b"a\n", b"b\r\n", b"c\n", b"\n", b"d"]), max_size=40).map(b"".join)


@given(texts, texts)
def test_hunks_lead_there_and_back(old, new):
    hunks = Difference(old, new).hunks()
    assert patched(old, hunks) == new
    assert patched(new, reversed_hunks(hunks)) == old


@settings(max_examples=15)
@given(st.integers(0, 5999), st.integers(0, 5999))
def test_the_diff_of_a_long_file_is_difflibs(first, second):
    old = [f"line {number}\n" for number in range(6000)]
    new = [*old[:first], "new\n", *old[first:]]
    new[second] = "changed\n"
    versions = ["".join(lines).encode() for lines in (old, new)]
    difference = Difference(*versions)
    assert patched(versions[0], difference.hunks()) == versions[1]
    if abs(first - second) > 1:
        assert difference.unified("f") == "".join(difflib.unified_diff(old, new, "a/f", "b/f"))


def test_hunks_follow_their_context_unless_it_is_ambiguous():
    old = b"".join(b"%d\n" % number for number in range(30))
    hunks = Difference(old, old.replace(b"\n15\n", b"\nx\n")).hunks()
    moved = b"new\n" + old
    assert patched(moved, relocated(moved, hunks)) == moved.replace(b"\n15\n", b"\nx\n")
    assert relocated(old + old, hunks) is None
    assert relocated(old.replace(b"14", b"y"), hunks) is None
