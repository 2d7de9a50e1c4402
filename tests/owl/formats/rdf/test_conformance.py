"""Real ontologies and the W3C's cases, against the OWL API."""

import re
from collections import Counter

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.rdf.reader import read
from axiomlens.owl.model.canonical import functional
from axiomlens_evals.conformance.w3c_cases import cases
from tests.oracle import owl_api
from tests.owl.formats.rdf.support import BASE, load, unpacked

SAME_STATEMENTS = [
    "small/pizza/pizza.owl",
    "small/pizza/pizza.ttl",
    "small/koala.owl",
    "small/people+pets.owl",
    "small/wine/wine-food-merged.owl",
    "small/go-nucleus/go-nucleus.owl.ttl",
    "geofault/GeoFaultOntology.owl",
    "geofault/imports/bfo-2020.owl",
    "geofault-benchmark/Merged_GeoFault.ttl",
]
SAME_LOGICAL_AXIOMS = ["sweet/sweet.owl.gz", "doid/doid.owl.gz"]

# The W3C documents for which the OWL API gives other logical axioms, and why.
W3C_DIFFERENCES = {
    "Datatype-Float-Discrete-001": "it respells a float",
    "WebOnt-I5.26-009": "it drops the equivalence of an expression with itself",
    "WebOnt-miscellaneous-202": "its XML literals are not canonical",
    "WebOnt-miscellaneous-203": "its XML literals are not canonical",
    "WebOnt-miscellaneous-204": "its XML literals are not canonical",
    "owl2-rl-anonymous-individual": "it drops a blank node's type owl:NamedIndividual, which we read as owl:Thing",
}


def comparable(statements):
    """Each reader labels anonymous individuals in its own way."""
    return Counter(re.sub(r"(?<=[ (])_:[\w-]+", "_:", functional(statement)) for statement in set(statements))


def logical(document):
    return comparable(
        axiom for axiom in map(m.bare, document.statements) if isinstance(axiom, m.LogicalAxiom)
    )


def w3c_documents(data):
    for case in cases(data):
        imports = [texts[Syntax.RDFXML].encode() for texts in case.imports.values()]
        declared = {entity for text in imports for entity in read(text, BASE, Syntax.RDFXML).declared}
        roles = (case.premise, case.conclusion, case.non_conclusion)
        for text in [*imports, *(role[Syntax.RDFXML].encode() for role in roles if Syntax.RDFXML in role)]:
            yield case, text, declared


def test_every_statement_equals_the_owl_apis(data):
    paths = [data / name for name in SAME_STATEMENTS]
    for path, theirs in zip(paths, owl_api().read(paths), strict=True):
        ours = load(unpacked(path))
        assert comparable(ours.statements) == comparable(theirs.statements), path
        assert (ours.iri, ours.version_iri, set(ours.imports)) == (
            theirs.iri,
            theirs.version_iri,
            set(theirs.imports),
        )


def test_large_ontologies_have_the_owl_apis_logical_axioms(data):
    paths = [data / name for name in SAME_LOGICAL_AXIOMS]
    for path, theirs in zip(paths, owl_api().read(paths, logical=True), strict=True):
        ours = load(unpacked(path))
        assert logical(ours) == logical(theirs), path
        assert not ours.unread


def test_every_other_rdf_file_loads(data):
    skipped = {data / name for name in SAME_LOGICAL_AXIOMS}
    paths = [path for suffix in ("owl", "rdf", "ttl", "xml") for path in data.rglob(f"*.{suffix}*")]
    texts = {path: unpacked(path) for path in paths if path not in skipped}
    documents = {
        path: load(text) for path, text in texts.items() if b"<rdf:RDF" in text[:9000] or ".ttl" in path.name
    }
    assert len(documents) > 35
    assert all(document.statements for document in documents.values())
    unread = {(path.name, each.reason) for path, document in documents.items() for each in document.unread}
    assert unread == {("dbpedia-ontology.ttl.gz", "it relates an object property to a data property")}


def test_the_invalid_primer_is_refused_with_its_line(data):
    with pytest.raises(ParseError, match="line 84"):
        load(unpacked(data / "small/primer/primer.turtle.rdf"))


def test_geofault_has_its_definitions_without_its_imports(data):
    statements = map(m.bare, load(unpacked(data / "geofault/GeoFaultOntology.owl")).statements)
    notes = [each for each in statements if isinstance(each, m.AnnotationAssertion)]
    assert sum(note.property.iri.endswith("IAO_0000115") for note in notes) == 88


def test_approved_w3c_ontologies_read_without_loss(data):
    unread = [
        (case.identifier, load(text, known, Syntax.RDFXML).unread)
        for case, text, known in w3c_documents(data)
    ]
    assert len(unread) > 450
    assert [pair for pair in unread if pair[1]] == []


def test_w3c_dl_ontologies_have_the_owl_apis_logical_axioms(data, tmp_path):
    chosen = [
        (case, text) for case, text, _ in w3c_documents(data) if "DL" in case.species and not case.imports
    ]
    paths = [tmp_path / f"{number}.owl" for number in range(len(chosen))]
    for path, (_, text) in zip(paths, chosen, strict=True):
        path.write_bytes(text)
    different = {
        case.identifier
        for (case, text), path, theirs in zip(chosen, paths, owl_api().read(paths, logical=True), strict=True)
        if logical(read(text, f"file:{path}", Syntax.RDFXML).finish(set())) != logical(theirs)
    }
    assert different == W3C_DIFFERENCES.keys()
