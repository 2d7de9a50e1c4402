"""An id that the user types is refused if it is a slip, or another editor's to give."""

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from tests.edit.editing import edit, made, refusal, saved
from tests.edit.test_minting import RANGES

BOATS = "+Class K:0001 boat\n+Class K:0002 raft\n+ObjectProperty K:0003 tows\nSubClassOf(K:0002 K:0001)"


@pytest.fixture(params=[Syntax.OBO, Syntax.TURTLE])
def path(request, tmp_path):
    return saved(tmp_path / "k-edit.owl", BOATS, request.param)


@pytest.mark.parametrize(
    "text",
    [
        "[Term]\nid: K:0002\nis_a: K:0077",
        "[Term]\nid: K:0002\nrelationship: pulls K:0001",
        "SubClassOf(K:0002 ObjectSomeValuesFrom(K:0003 K:0077))",
        "SubClassOf(K:0002 ObjectSomeValuesFrom(K:0077 K:0001))",
        "DisjointClasses(K:0000 K:0002)",
        "AnnotationAssertion(obo:IAO_0100001 K:0002 K:0077)",
    ],
)
def test_an_own_id_that_nothing_declares_is_refused(path, text):
    assert "nothing in the project declares" in refusal(path, edit("add", text=text))


@pytest.mark.parametrize("tag", ["replaced_by", "consider"])
def test_a_successor_must_exist_unless_it_is_an_outside_term(path, tag):
    assert "uses K:0077" in refusal(path, edit("annotate", "raft", property=tag, text="K:0077"))
    made(path, *(edit("annotate", "raft", property=tag, text=each) for each in ("K:0001", "BFO:0000040")))


def test_an_unknown_target_is_an_error(path):
    with pytest.raises(AxiomlensError, match="K:0077"):
        made(path, edit("move", "raft", target="K:0077"))


def test_an_id_may_be_described_later_in_the_change_or_in_another_file_or_be_an_outside_one(path):
    saved(path.parent / "apart.ofn", "+Class K:0050 float", iri="apart")
    texts = [
        "SubClassOf(K:0002 K:0077)",
        'AnnotationAssertion(rdfs:label K:0077 "craft")',
        "SubClassOf(K:0002 K:0050)",
        "SubClassOf(K:0001 obo:BFO_0000040)",
    ]
    made(path, *(edit("add", text=text) for text in texts))


@pytest.mark.parametrize(
    "new",
    [
        edit("create", "ketch", target="boat", id="K:0100"),
        edit("change_id", "raft", id="K:0100"),
        edit("add", text="[Term]\nid: K:0100\nname: ketch\nis_a: K:0001"),
    ],
)
@pytest.mark.parametrize("allowed", ["Second Editor", None])
def test_a_new_id_in_another_editors_range_is_refused(path, new, allowed):
    (path.parent / "k-idranges.owl").write_text(RANGES)
    assert "in the range of Second Editor" in refusal(path, new, editor="First Editor")
    made(path, new, editor=allowed)
    made(path, edit("rename", "K:0100", text="yawl"), editor="First Editor")


def test_what_other_tools_could_not_read_is_refused(path):
    assert "Write that as %7C" in refusal(path, edit("change_id", "raft", id="http://example.org/a|b"))
    see_also = edit("annotate", "raft", property="seeAlso", text="<http://example.org/{a}>")
    assert "Write that as %7B" in refusal(path, see_also)
    assert "control character" in refusal(path, edit("define", "raft", text="Logs.", xrefs=["A:\x011"]))


def test_too_many_edits_of_one_new_term_are_an_error(path):
    synonyms = [edit("synonym", "punt", text=f"boat {n}") for n in range(1000)]
    with pytest.raises(AxiomlensError, match="1000 edits of one term"):
        made(path, edit("create", "punt", target="boat"), *synonyms)
