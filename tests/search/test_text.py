import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.search.text import fits, passages, sentences, words


@pytest.mark.parametrize(
    "spellings",
    [
        ("tumour", "Tumors"),
        ("leukaemia", "leukemias"),
        ("oesophagus", "esophagus"),
        ("fibres", "fiber"),
        ("mitochondrion", "mitochondria"),
        ("Sjögren's syndrome", "sjogren syndrome"),
        ("TNF-α", "tnf alpha"),
        ("ﬁbrosis", "fibrosis"),
    ],
)
def test_spellings_of_a_name_have_the_same_words(spellings):
    assert words(spellings[0]) == words(spellings[1]) != []


def test_sentences_end_at_stops_lists_and_paragraphs_only():
    text = "Title\r\n\r\nSee Fig. 2, e.g. Table 1. pH is 7.4 in\r\nblood! Items:\n- one\n- two"
    assert sentences(text) == [
        "Title",
        "See Fig. 2, e.g. Table 1.",
        "pH is 7.4 in blood!",
        "Items:",
        "- one",
        "- two",
    ]


@given(
    st.lists(st.sampled_from(["Reef. ", "a ", "x" * 300, "心臓。", "\n\n", "1,2-"]), max_size=200).map(
        "".join
    )
)
def test_passages_lose_nothing_and_each_fits(text):
    pieces = passages(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(map(fits, pieces))
