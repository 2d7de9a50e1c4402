import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.formats.manchester.render import quote_name, render
from axiomlens.owl.formats.manchester.typed_text import (
    MAX_LENGTH,
    parse_axiom,
    parse_class_expression,
    parse_frames,
)
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import RDFS, local_name
from axiomlens.owl.ontology import Ontology
from tests.owl import strategies

EX = "http://example.org/sea#"
LABEL = m.AnnotationProperty(RDFS + "label")
NAMES = {
    m.Class: {
        "reef": "coral reef",
        "coral": "coral",
        "ocean": "ocean",
        "range": "mountain range",
        "span": "range",
        "crohn": "Crohn's disease",
        "hnc": "head and neck cancer",
        "cancer": "cancer",
        "t2d": "type 2 diabetes",
        "utr": "5' UTR",
        "tail": "poly(A) tail",
        "salt": "salt",
        "water": "fresh water",
        "brine": "salt and fresh water",
        "bank1": "bank",
        "bank2": "bank",
    },
    m.ObjectProperty: {"partOf": "part of", "hasPart": "has part"},
    m.DataProperty: {"depth": "has depth", "name": "has name"},
    m.NamedIndividual: {"pacific": "Pacific Ocean", "gbr": "Great Barrier Reef"},
}


@pytest.fixture(scope="module")
def sea():
    statements = []
    for kind, labels in NAMES.items():
        for name, label in labels.items():
            statements.append(m.Declaration(kind(EX + name)))
            statements.append(m.AnnotationAssertion(LABEL, EX + name, m.Literal(label)))
    return Ontology.of(statements, {"": EX, "sea": EX})


def axiom(text):
    return parse_statement(text, {"": EX})


REEF_IN_OCEAN = "SubClassOf(:reef ObjectSomeValuesFrom(:partOf :ocean))"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("'coral reef' SubClassOf 'part of' some ocean", REEF_IN_OCEAN),
        ("'coral reef' SubClassOf: ('part of' some ocean)", REEF_IN_OCEAN),
        ("'coral reef' subclassof:'part of' SOME Ocean.", REEF_IN_OCEAN),
        ('"coral reef" SubClassOf "part of" some "ocean"', REEF_IN_OCEAN),
        ("‘coral reef’ SubClassOf “part of” some ocean", REEF_IN_OCEAN),
        ("coral reef SubClassOf part of some ocean", REEF_IN_OCEAN),
        ("`coral reef subclass of part of some ocean`", REEF_IN_OCEAN),
        ("Class: 'coral reef'\n  SubClassOf: part_of some sea:ocean", REEF_IN_OCEAN),
        (f"<{EX}reef> ⊑ partOf some {EX}ocean", REEF_IN_OCEAN),
        ("coral reef is a coral", "SubClassOf(:reef :coral)"),
        ("mountain range SubClassOf range", "SubClassOf(:range :span)"),
        ("head and neck cancer SubClassOf cancer", "SubClassOf(:hnc :cancer)"),
        ("type 2 diabetes DisjointWith Crohn's disease", "DisjointClasses(:t2d :crohn)"),
        ("'Crohn's disease' SubClassOf Thing", "SubClassOf(:crohn owl:Thing)"),
        ("'5' UTR' DisjointWith poly(A) tail", "DisjointClasses(:utr :tail)"),
        ("ENVO:01234567 SubClassOf coral", "SubClassOf(ENVO:01234567 :coral)"),
        ("sea:atoll EquivalentTo coral reef", "EquivalentClasses(:atoll :reef)"),
        ("sea:within EquivalentTo part of", "EquivalentObjectProperties(:within :partOf)"),
        ("Class: sea:atoll", "Declaration(Class(:atoll))"),
        ("part of Domain ocean", "ObjectPropertyDomain(:partOf :ocean)"),
        ("has depth range integer[> 0]",
         'DataPropertyRange(:depth DatatypeRestriction(xsd:integer xsd:minExclusive "0"^^xsd:integer))'),
        ("Transitive: part of", "TransitiveObjectProperty(:partOf)"),
        ("'part of' Characteristics: transitive", "TransitiveObjectProperty(:partOf)"),
        ("Functional has depth", "FunctionalDataProperty(:depth)"),
        ("part of o part of SubPropertyOf part of",
         "SubObjectPropertyOf(ObjectPropertyChain(:partOf :partOf) :partOf)"),
        ("Pacific Ocean Type ocean", "ClassAssertion(:ocean :pacific)"),
        ("Great Barrier Reef part of Pacific Ocean", "ObjectPropertyAssertion(:partOf :gbr :pacific)"),
        ("pacific has name 'Mar del Sur'", 'DataPropertyAssertion(:name :pacific "Mar del Sur")'),
        ('ocean rdfs:comment "Big"@en', 'AnnotationAssertion(rdfs:comment :ocean "Big"@en)'),
        ("ocean SubClassOf has part min 2", "SubClassOf(:ocean ObjectMinCardinality(2 :hasPart))"),
        ("ocean SubClassOf has part max 2 coral reef", "SubClassOf(:ocean ObjectMaxCardinality(2 :hasPart :reef))"),
        ('coral SubClassOf Annotations: label "why" cancer', 'SubClassOf(Annotation(rdfs:label "why") :coral :cancer)'),
    ],
)  # fmt: skip
def test_reads_axioms_as_they_are_typed(sea, typed, meant):
    assert parse_axiom(typed, sea) == axiom(meant)


def test_and_binds_tighter_than_or_and_a_filler_tighter_than_both(sea):
    parsed = parse_class_expression("coral or part of some ocean and not salt", sea)
    assert functional(parsed, local_name) == (
        "ObjectUnionOf(coral ObjectIntersectionOf(ObjectComplementOf(salt) ObjectSomeValuesFrom(partOf ocean)))"
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("coral reeef SubClassOf ocean", "Nothing is called 'coral reeef'. Nearest: coral reef"),
        ("montain range SubClassOf ocean", "Nothing is called 'montain range'. Nearest: mountain range"),
        ("head and neck cancer SubClassOf cancr", "Nothing is called 'cancr'"),
        ("coral SubClassOf prat of some ocean", "Nothing is called 'prat of'. Nearest: part of"),
        ("bank SubClassOf ocean", "'bank' is ambiguous.*sea:bank1.*sea:bank2"),
        ("salt and fresh water SubClassOf ocean", "more than one way.*single quotes"),
        ("coral SubClassOf 'part of'", "declared as ObjectProperty"),
        ("coral SubClassOf 'part of' some", "at the end: expected a class expression"),
        ("coral SubClassOf (ocean", r"at the end: expected '\)'"),
        ("coral SubClassOf 'has part' min ocean", r"at 'ocean' \(character 33\): expected a whole number"),
        ("coral SubClassOf ocean, salt", "states 2 axioms"),
        ("every coral reef is wet", "Nothing is called.*An axiom reads like"),
        ("coral SubClassOf 'coral reef", "quote that opens at character 18 is never closed"),
        ("coral reef SubClassOf part of ocean", r"at 'ocean' \(character 31\): expected some, only"),
        ("coral reef", "at the end: expected a keyword such as SubClassOf"),
        ("  ", "empty"),
        ("coral SubClassOf " + "(" * 5000, "nested more than 100 deep"),
        ("a" * (MAX_LENGTH + 1), "200,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_errors_say_where_and_what(sea, typed, message):
    with pytest.raises(AxiomlensError, match=message):
        parse_axiom(typed, sea)


@pytest.mark.parametrize(
    ("given_as", "shown"),
    [
        (REEF_IN_OCEAN, "'coral reef' SubClassOf 'part of' some ocean"),
        ("EquivalentClasses(:reef ObjectIntersectionOf(:coral ObjectSomeValuesFrom(:partOf :ocean)))",
         "'coral reef' EquivalentTo coral and ('part of' some ocean)"),
        ("DisjointClasses(:coral :ocean :span)", "DisjointClasses: coral, ocean, 'range'"),
        ("TransitiveObjectProperty(:partOf)", "Transitive: 'part of'"),
        ("ClassAssertion(:ocean :pacific)", "'Pacific Ocean' Type ocean"),
        ('DataPropertyAssertion(:name :pacific "a\nb")', r"""'Pacific Ocean' 'has name' "a\nb" """.strip()),
        ("DataPropertyRange(:depth xsd:decimal)", "'has depth' Range xsd:decimal"),
    ],
)  # fmt: skip
def test_renders_as_protege_does(sea, given_as, shown):
    assert render(axiom(given_as), lambda entity: quote_name(sea.vocabulary.label(entity.iri))) == shown


@pytest.mark.parametrize("kind", strategies.AXIOMS, ids=lambda kind: kind.__name__)
@settings(max_examples=12)
@given(data=st.data())
def test_every_axiom_parses_back(kind, data):
    statement = data.draw(strategies.statements_of(WITH_BLANK_NODES[kind]))
    ontology = Ontology.of(strategies.declared([statement]))
    known = {entity.iri for entity in ontology.mentions}

    def by_label(entity):
        return quote_name(local_name(entity.iri)) if entity.iri in known else f"<{entity.iri}>"

    for name in (by_label, lambda entity: f"<{entity.iri}>"):
        text = render(statement, name)
        assert "\n" not in text
        assert parse_axiom(text, ontology) == statement


WITH_BLANK_NODES = strategies.axioms_by_type(strategies.named_individuals | strategies.anonymous_individuals)
AWKWARD_WORDS = [
    "and",
    "Self",
    "o",
    "type",
    "true",
    "inv",
    "integer",
    "1.5",
    "7",
    "a'",
    "'",
    '"',
    "\\",
    "’",
    "`",
]
AWKWARD_WORDS += ["x:y", "Class:", "#1", "(", "?x", "_:b", "->", "<a>", "sp.", "é", "length", "-"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(AWKWARD_WORDS), min_size=1, max_size=3).map(" ".join))
def test_any_label_parses_back(label):
    cls = m.Class(EX + "C_0001")
    ontology = Ontology.of([m.Declaration(cls), m.AnnotationAssertion(LABEL, cls.iri, m.Literal(label))])
    statement = m.SubClassOf(cls, m.ObjectIntersectionOf(frozenset({cls, m.ObjectComplementOf(cls)})))
    assert parse_axiom(render(statement, lambda _: quote_name(label)), ontology) == statement


def test_a_frame_states_several_axioms(sea):
    found = parse_frames("Class: 'coral reef'\n  SubClassOf: coral, 'part of' some ocean\nClass: ocean", sea)
    expected = ["Declaration(Class(:reef))", "SubClassOf(:reef :coral)"]
    expected += ["SubClassOf(:reef ObjectSomeValuesFrom(:partOf :ocean))", "Declaration(Class(:ocean))"]
    assert found == [parse_statement(text, {"": EX}) for text in expected]
