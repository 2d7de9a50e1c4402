import pytest

from axiomlens.errors import AxiomlensError
from tests.owl.formats.text.samples import EX, edit, statements

HEADER = f"Prefix: : <{EX}>\nOntology: <urn:o>\n\n"


def edited(body, add=(), remove=()):
    return edit((HEADER + body).encode(), statements(*add), statements(*remove)).decode().removeprefix(HEADER)


def parents(names):
    return [f"SubClassOf(:A :{name})" for name in names]


@pytest.mark.parametrize(
    ("section", "add", "remove", "expected"),
    [
        ("\n  SubClassOf: B, C, D", "", "B", "\n  SubClassOf: C, D"),
        ("\n  SubClassOf: B, C, D", "", "CD", "\n  SubClassOf: B"),
        ("\n  SubClassOf: B, C, D", "", "BCD", ""),
        ("\n  SubClassOf: B, C, D", "E", "C", "\n  SubClassOf: B, E, D"),
        ("\n  SubClassOf: B # why", "C", "", "\n  SubClassOf: B, C # why"),
        (" SubClassOf: B", "", "B", ""),
        ("\n  SubClassOf:\n    B,\n    C,\n    D", "", "C", "\n  SubClassOf:\n    B,\n    D"),
        ("\n  SubClassOf:\n    B, # why\n    C", "", "C", "\n  SubClassOf:\n    B # why"),
        ("\n  SubClassOf:\n    B # why", "C", "", "\n  SubClassOf:\n    B, # why\n    C"),
        ("\n  SubClassOf:\n    # why\n    B", "", "B", "\n    # why"),
        ("\n  SubClassOf: B\n    , C", "", "B", "\n  SubClassOf:\n    C"),
        ("\n  SubClassOf: B\n  SubClassOf: C, B", "", "B", "\n  SubClassOf: C"),
        (" # why", "B", "", " # why\n    SubClassOf: B"),
    ],
)
def test_items_come_and_go_with_their_commas(section, add, remove, expected):
    assert (
        edited(f"Class: A{section}\nClass: Z\n", parents(add), parents(remove))
        == f"Class: A{expected}\nClass: Z\n"
    )


def test_an_axiom_in_two_frames_goes_from_both():
    body = "Class: A\n  DisjointWith: B\nClass: B\n  DisjointWith: A, C\n\nDisjointClasses: A, B\n"
    assert edited(body, remove=["DisjointClasses(:A :B)"]) == "Class: A\nClass: B\n  DisjointWith: C\n"


def test_a_new_class_gets_a_frame_like_the_others():
    def frame(name, parent):
        return f'Class: <{EX}{name}>\n\tAnnotations:\n\t\trdfs:label "{name}"\n\tSubClassOf:\n\t\t<{EX}{parent}>\n\n\n'

    add = ["Declaration(Class(:B))", "SubClassOf(:B :C)", 'AnnotationAssertion(rdfs:label :B "B")']
    assert edited(frame("A", "C") + frame("C", "A"), add) == frame("A", "C") + frame("B", "C") + frame(
        "C", "A"
    )


def test_a_new_frame_can_follow_a_section_that_goes():
    body = "Class: A\n  SubClassOf: Z\nClass: Z\n  SubClassOf: Y\n"
    assert (
        edited(body, ["Declaration(Class(:B))"], parents("Z"))
        == "Class: A\nClass: B\nClass: Z\n  SubClassOf: Y\n"
    )


def test_different_individuals_never_follow_an_individual():
    add = ["DifferentIndividuals(:i :j :k)"]
    assert (
        edited("Class: A\nIndividual: z\n", add)
        == "Class: A\n\nDifferentIndividuals: i, j, k\nIndividual: z\n"
    )


@pytest.mark.parametrize(
    ("add", "remove", "message"),
    [
        ([], ["Declaration(Class(:A))"], "frame of A declares it"),
        ([], ["Declaration(Class(:B))"], "frame of B declares it"),
        (['AnnotationAssertion(rdfs:label :Unknown "a")'], [], "Add its declaration too"),
        (["SubClassOf(ObjectComplementOf(:A) ObjectComplementOf(:B))"], [], "about no named entity"),
    ],
)
def test_what_the_syntax_cannot_say_is_refused(add, remove, message):
    data = (HEADER + "Class: A SubClassOf: B Class: B").encode()
    with pytest.raises(AxiomlensError, match=message):
        edit(data, statements(*add), statements(*remove))
