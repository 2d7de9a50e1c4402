import re

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.common.parsing import MAX_NESTING
from axiomlens.owl.formats.manchester import reader
from tests.owl.formats.text.samples import EX, logical, read, read_file, statements

HEADER = f"Prefix: : <{EX}>\nOntology: <urn:o>\n"


def file(body):
    return read(HEADER + body, Syntax.MANCHESTER)


@pytest.mark.parametrize(
    ("body", "meant"),
    [
        ("Class: A SubClassOf: B that r some C or D",
         "SubClassOf(:A ObjectUnionOf(:D ObjectIntersectionOf(:B ObjectSomeValuesFrom(:r :C))))"),
        ("Class: A SubClassOf: not r only not C",
         "SubClassOf(:A ObjectComplementOf(ObjectAllValuesFrom(:r ObjectComplementOf(:C))))"),
        ("Class: A SubClassOf: d min 1 DataProperty: d", "SubClassOf(:A DataMinCardinality(1 :d))"),
        ("Class: A SubClassOf: d some (not integer)",
         "SubClassOf(:A DataSomeValuesFrom(:d DataComplementOf(xsd:integer)))"),
        ("Class: A SubClassOf: d value 1.5f", 'SubClassOf(:A DataHasValue(:d "1.5"^^xsd:float))'),
        ("Class: A SubClassOf: inv(r) some Self", "SubClassOf(:A ObjectHasSelf(ObjectInverseOf(:r)))"),
        ("Class: value Class: A SubClassOf: r some value", "SubClassOf(:A ObjectSomeValuesFrom(:r :value))"),
        ("Class: A SubClassOf: Thing", "SubClassOf(:A owl:Thing)"),
        ("Class: r some A SubClassOf: B", "SubClassOf(ObjectSomeValuesFrom(:r :A) :B)"),
        ("DataProperty: d Class: A HasKey: r d", "HasKey(:A (:r) (:d))"),
        ("Datatype: D EquivalentTo: integer[<5,>1]",
         'DatatypeDefinition(:D DatatypeRestriction(xsd:integer xsd:maxExclusive "5"^^xsd:integer '
         'xsd:minExclusive "1"^^xsd:integer))'),
        ("Individual: _:b Facts: not r i", "NegativeObjectPropertyAssertion(:r _:b :i)"),
        ('Individual: i Facts: d "Class: X # no"', 'DataPropertyAssertion(:d :i "Class: X # no")'),
        ("Rule: A(?x), lessThan(?x, 1) -> r(?x, i)",
         "DLSafeRule(Body(ClassAtom(:A Variable(<urn:swrl:var#x>)) BuiltInAtom("
         '<http://www.w3.org/2003/11/swrlb#lessThan> Variable(<urn:swrl:var#x>) "1"^^xsd:integer)) '
         "Head(ObjectPropertyAtom(:r Variable(<urn:swrl:var#x>) :i)))"),
    ],
)  # fmt: skip
def test_axioms(body, meant):
    assert logical(file(body).statements) == set(statements(meant))


def test_an_import_tells_the_kind_of_a_property():
    text = (
        HEADER + 'Import: <urn:other>\n# Class: Not\nClass: A Annotations: n "Class: Nor" SubClassOf: d max 1'
    )
    draft = reader.read(text.encode())
    assert (draft.imports, set(draft.declared)) == (("urn:other",), {m.Class(EX + "A")})
    assert type(draft.finish(set()).statements[-1].sup) is m.ObjectMaxCardinality
    assert type(draft.finish({m.DataProperty(EX + "d")}).statements[-1].sup) is m.DataMaxCardinality


def test_the_primer_agrees_with_its_functional_version(data):
    """The OWL API refuses this file, which uses names that have no frame. The two versions differ a little."""
    ours, other = (
        read_file(data / f"small/primer/primer.{name}syntax.txt") for name in ("manchester", "functional")
    )
    assert len(logical(ours.statements) & logical(other.statements)) >= 55


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("Class: A\n  SubClassOf: x:B\n\n\nClass: C", "line 4: 'x:B' needs the line 'Prefix: x: <...>'"),
        ("Class: A\n  SubclassOf: B", "line 4: expected a keyword such as 'Class:' or 'SubClassOf:'"),
        ("Class: A\n  Domain: B", "line 4: expected a section that a Class has"),
        ("Class: A SubClassOf: B,\nClass: C", "line 4: expected a class expression, but found 'Class:'"),
        ("Class: A SubClassOf:", "the text is cut off"),
        ("Class: 'coral reef'", "is a label, and a file needs an IRI"),
        ('Class: A Annotations: n "open', "a string starts here and never ends"),
        ("Class: A Annotations: n " + '"\\' * 10**6, "a string starts here and never ends"),
        ("Class: A SubClassOf: " + "r some (" * 10**5, "nested more than 100 deep"),
        ("Class: A " + "Annotations: " * 10**5, "nested more than 100 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_line_and_the_cause(body, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        file(body)


def test_nesting_up_to_the_limit_is_read():
    ours = file("Class: A SubClassOf: " + "r some (" * MAX_NESTING + "B" + ")" * MAX_NESTING)
    meant = "SubClassOf(:A " + "ObjectSomeValuesFrom(:r " * MAX_NESTING + ":B" + ")" * (MAX_NESTING + 1)
    assert logical(ours.statements) == set(statements(meant))


def test_a_lone_operand_is_listed_and_not_taken_twice():
    document = file("Class: A DisjointUnionOf: B\nDifferentIndividuals: i")
    assert logical(document.statements) == set()
    assert [each.matters for each in document.unread] == [True, False]
    assert [(each.line, each.text) for each in document.unread] == [
        (3, "DisjointUnionOf: B"),
        (4, "DifferentIndividuals: i"),
    ]
