"""Small documents for the RDF tests, and checks on edits."""

import difflib
import gzip

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch, Syntax
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.formats.rdf.descriptions import as_stored, describe
from axiomlens.owl.formats.rdf.editor import edit
from axiomlens.owl.formats.rdf.reader import read
from axiomlens.owl.model.iris import SKOS, STANDARD_PREFIXES
from tests.owl.strategies import EX

BASE = "file:///folder/test.owl"
PREFIXES = {"": EX, "skos": SKOS, **STANDARD_PREFIXES}
SYNTAXES = [Syntax.RDFXML, Syntax.TURTLE]


def turtle(body):
    return ("".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items()) + body).encode()


def rdfxml(body, prolog='<?xml version="1.0"?>\n', encoding="utf-8"):
    names = " ".join(f'xmlns{name and ":"}{name}="{iri}"' for name, iri in PREFIXES.items())
    return f'{prolog}<rdf:RDF {names} xml:base="{EX[:-1]}">\n{body}</rdf:RDF>\n'.encode(encoding)


def syntax_of(data):
    is_xml = b"<rdf:RDF" in data[:9000].replace(b"\0", b"")
    return Syntax.RDFXML if is_xml else Syntax.TURTLE


def load(data, imported=frozenset(), syntax=None):
    return read(data, BASE, syntax or syntax_of(data)).finish(imported)


def unpacked(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def said(*texts):
    """Statements from functional syntax."""
    return [parse_statement(text, PREFIXES) for text in texts]


def beyond_declarations(document):
    return {statement for statement in document.statements if not isinstance(statement, m.Declaration)}


def storable(statements):
    """As RDF holds them: a single triple that is annotated is not also there without annotations."""
    stored = list(dict.fromkeys(each for statement in statements for each in as_stored(statement)))
    annotated = {each.axiom for each in stored if isinstance(each, m.Annotated)}

    def is_one_triple(axiom):
        subject, pairs = describe(axiom)[0]
        return subject and isinstance(pairs[0][1], str | m.Literal)

    return [each for each in stored if not (each in annotated and is_one_triple(each))]


def edited(data, add=(), remove=(), document=None):
    """The new bytes, checked to hold exactly that change."""
    before = document or load(data)
    new = edit(data, BASE, syntax_of(data), before, Patch(add, remove))
    after = load(new)
    assert set(after.statements) == set(before.statements).difference(remove).union(add)
    for field in ("iri", "version_iri", "imports", "annotations", "unread"):
        assert getattr(after, field) == getattr(before, field)
    return new


def changed_lines(old, new):
    """Each removed line with `-` before it and each added one with `+`."""
    lines = [data.decode("latin-1").split("\n") for data in (old, new)]
    return [line for line in list(difflib.unified_diff(*lines, n=0))[2:] if line[0] in "+-"]


EVERY_KIND = said(
    *"""SubClassOf(:A ObjectIntersectionOf(:B ObjectUnionOf(:C ObjectComplementOf(:D)) ObjectOneOf(:i :j)))
SubClassOf(Annotation(Annotation(rdfs:label "inner") rdfs:comment "why") :A ObjectHasSelf(:r))
SubClassOf(Annotation(rdfs:comment "why") ObjectHasValue(:r :i) ObjectAllValuesFrom(ObjectInverseOf(:r) :B))
EquivalentClasses(:B ObjectMinCardinality(2 :r :C))
EquivalentClasses(:C DataExactCardinality(1 :d xsd:integer))
DisjointClasses(:A ObjectMaxCardinality(1 :r))
DisjointClasses(Annotation(rdfs:comment "why") :B :C :D)
DisjointUnion(Annotation(rdfs:comment "why") :A :B :C)
SubObjectPropertyOf(:r :s)
SubObjectPropertyOf(Annotation(rdfs:comment "why") ObjectPropertyChain(:r :r) :s)
EquivalentObjectProperties(:r :t)
DisjointObjectProperties(:r :s :t)
InverseObjectProperties(:r :s)
ObjectPropertyDomain(:r :A)
ObjectPropertyRange(:r ObjectSomeValuesFrom(:s :B))
FunctionalObjectProperty(:r)
InverseFunctionalObjectProperty(:r)
ReflexiveObjectProperty(:s)
IrreflexiveObjectProperty(:r)
SymmetricObjectProperty(:s)
AsymmetricObjectProperty(:r)
TransitiveObjectProperty(:s)
SubDataPropertyOf(:d :e)
EquivalentDataProperties(:d :e)
DisjointDataProperties(:d :f)
DataPropertyDomain(:d DataSomeValuesFrom(:e DataComplementOf(xsd:string)))
DataPropertyRange(:d DataUnionOf(xsd:integer DataOneOf("a" "b"@en "c")))
FunctionalDataProperty(:d)
DatatypeDefinition(:Small DatatypeRestriction(xsd:integer xsd:maxExclusive "5"^^xsd:integer))
HasKey(:A (:r) (:d))
SameIndividual(:i :j)
DifferentIndividuals(:i :k :l)
ClassAssertion(DataHasValue(:d "x") :i)
ObjectPropertyAssertion(:r :i :j)
NegativeObjectPropertyAssertion(:r :j :i)
DataPropertyAssertion(:d :i "<é> & \\"q\\"")
NegativeDataPropertyAssertion(:d :j "1"^^xsd:integer)
DLSafeRule(Body(ClassAtom(:A Variable(:x)) ObjectPropertyAtom(:r Variable(:x) :i)) Head(ClassAtom(:B :j)))
AnnotationAssertion(Annotation(:note :B) <http://elsewhere.org/terms/note> :A "text"@en)
SubAnnotationPropertyOf(:note rdfs:comment)
AnnotationPropertyDomain(:note :A)
AnnotationPropertyRange(:note xsd:string)""".splitlines()
)
