"""What the tests of functional syntax, Manchester syntax and OWL/XML share."""

from hypothesis import given, settings

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch, Syntax
from axiomlens.owl.files import read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import read_document
from axiomlens.owl.model.signature import rewrite

SYNTAXES = [Syntax.FUNCTIONAL, Syntax.OWLXML, Syntax.MANCHESTER]
BASE = "file:///ontologies/test.owl"
EX = "http://example.org/test#"

REAL_FILES = [
    "cl/cl-edit.owl.gz",
    "conformance/robot/explain/uvula.ofn",
    "doid/ext.owl",
    "geofault/imports/GeoCoreOntology.owl",
    "geofault/imports/GeologicalSpatialRelationsOntology.owl",
    "odk/geocore/src/ontology/geocore-edit.owl",
    "odk/geocore/src/ontology/geocore-idranges.owl",
    "odk/geocore/src/ontology/imports/bfo2020_import.owl",
    "small/go-nucleus/go-nucleus.ofn",
    "small/pizza/pizza.fss.owl",
    "small/pizza/pizza.owx",
    "small/pizza/tawny-pizza.omn",
    "small/pizza/tawny-pizza.owl",
    "small/primer/primer.functionalsyntax.txt",
    "small/primer/primer.manchestersyntax.txt",
    "small/primer/primer.owlxml.xml",
]


def statements(*texts):
    return [parse_statement(text, {"": EX}) for text in texts]


def read(content, syntax=None):
    return read_document(content.encode() if isinstance(content, str) else content, BASE, syntax)


def read_file(path):
    return read_document(read_bytes(path), path.as_uri())


def edit(data, add=(), remove=()):
    """The edited bytes, once they are seen to read as that change."""
    before = read(data)
    edited = syntaxes.apply_patch(data, BASE, syntaxes.detect(data), before, Patch(add, remove))
    after = read(edited)
    assert set(after.statements) == set(before.statements).difference(remove).union(add)
    assert (after.iri, after.imports, after.annotations) == (before.iri, before.imports, before.annotations)
    return edited


def logical(statements):
    return {each for each in statements if isinstance(m.bare(each), m.LogicalAxiom)}


def unlabelled(statements):
    """The OWL API gives anonymous individuals labels of its own."""
    blank = m.AnonymousIndividual("")
    return {rewrite(each, lambda node: blank if type(node) is type(blank) else None) for each in statements}


def examples(strategy, count):
    """The same ones on every run, to hand to the OWL API in one batch."""
    drawn = []
    settings(max_examples=count)(given(strategy)(lambda example: drawn.append(example)))()
    return drawn
