import codecs
import random

import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats.rdf.writer import write
from axiomlens.owl.model.signature import signature, walk
from tests.oracle import owl_api
from tests.owl import strategies
from tests.owl.formats.rdf.support import (
    BASE,
    EVERY_KIND,
    SYNTAXES,
    changed_lines,
    edited,
    load,
    rdfxml,
    said,
    storable,
    turtle,
    unpacked,
)
from tests.owl.strategies import EX

REAL = [
    "small/koala.owl",
    "small/people+pets.owl",
    "small/pizza/pizza.owl",
    "small/pizza/pizza.ttl",
    "small/wine/wine.rdf",
    "geofault/imports/bfo-2020.owl",
    "geofault-benchmark/Merged_GeoFault.ttl",
    "multilingual/dcat3.ttl",
]
MOVE = (said("SubClassOf(:A :C)"), said("SubClassOf(:A :B)"))
RESTRICTION = "[ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :B ]"


def n_triples(data):
    quads = pyoxigraph.parse(data, pyoxigraph.RdfFormat.TURTLE, base_iri=BASE)
    return pyoxigraph.serialize(quads, format=pyoxigraph.RdfFormat.N_TRIPLES)


def flat_rdfxml(data):
    """A top-level element for each subject, and blank nodes by label."""
    quads = pyoxigraph.parse(data, pyoxigraph.RdfFormat.TURTLE, base_iri=BASE)
    return pyoxigraph.serialize(quads, format=pyoxigraph.RdfFormat.RDF_XML)


def a_move(document, chance):
    links = [
        s for s in document.statements if type(s) is m.SubClassOf and type(s.sub) is type(s.sup) is m.Class
    ]
    old = chance.choice(links)
    moves = [m.SubClassOf(old.sub, link.sup) for link in links if link.sup != old.sub]
    return [chance.choice([move for move in moves if move not in links])], [old]


@pytest.mark.parametrize("name", REAL)
def test_random_removals_and_their_undoing(data, name):
    text, chance = unpacked(data / name), random.Random(name)
    document = load(text)
    candidates = [
        statement
        for statement in document.statements
        if not any(isinstance(node, m.AnonymousIndividual) for node in walk(statement))
        if not isinstance(statement, m.Declaration) or isinstance(statement.entity, m.Class)
    ]
    for size in (1, 1, 3, 30):
        chosen = chance.sample(candidates, size)
        edited(edited(text, remove=chosen, document=document), add=chosen)


@pytest.mark.parametrize("name", [name for name in REAL if "koala" not in name])
def test_a_move_changes_at_most_six_lines(data, name):
    text, chance = unpacked(data / name), random.Random(name)
    document = load(text)
    for _ in range(4):
        assert len(changed_lines(text, edited(text, *a_move(document, chance), document))) <= 6


def test_the_owl_api_reads_exactly_the_change(data, tmp_path):
    paths, changes = [], []
    for number, name in enumerate([*REAL[:6], "small/go-nucleus/go-nucleus.owl.ttl"]):
        text = unpacked(data / name)
        document = load(text)
        add, remove = a_move(document, random.Random(name))
        remove += [each for each in document.statements if isinstance(each, m.Annotated)][:5]
        changes.append((strategies.declared(EVERY_KIND) + add, remove))
        paths += [data / name, tmp_path / f"{number}{(data / name).suffix}"]
        paths[-1].write_bytes(edited(text, *changes[-1]))
    documents = owl_api().read(paths)
    for (add, remove), old, new in zip(changes, documents[::2], documents[1::2], strict=True):
        assert set(new.statements) == set(old.statements).difference(remove).union(add)
        assert (new.imports, new.annotations) == (old.imports, old.annotations)


@pytest.mark.parametrize(
    ("syntax", "restyle"),
    [
        (Syntax.RDFXML, bytes),
        (Syntax.TURTLE, bytes),
        (Syntax.TURTLE, n_triples),
        (Syntax.TURTLE, flat_rdfxml),
    ],
)
@given(
    listed=st.lists(strategies.statements, min_size=1, max_size=8),
    choices=st.randoms(note_method_calls=False),
)
def test_any_statements_can_be_added_and_removed(syntax, restyle, listed, choices):
    everything = storable(strategies.declared(listed))
    needed = {m.Declaration(entity) for statement in listed for entity in signature(statement)}
    free = [statement for statement in everything if m.bare(statement) not in needed]
    add = [statement for statement in free if choices.random() < 0.4]
    remove = [statement for statement in free if statement not in add and choices.random() < 0.6]
    old = Document([s for s in everything if s not in add], EX[:-1], prefixes={"": EX})
    edited(restyle(write(old, syntax).text.encode()), add, remove)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_removing_everything_leaves_no_stray_triples(syntax):
    text = write(Document(EVERY_KIND[:-5], EX[:-1]), syntax).text.encode()
    emptied = edited(text, remove=load(text).statements)
    assert b"genid" not in emptied
    assert b"Restriction" not in emptied


@pytest.mark.parametrize(
    ("old", "add", "remove", "new"),
    [
        (":A a owl:Class; rdfs:subClassOf :B. # note", *MOVE, ":A a owl:Class; rdfs:subClassOf :C. # note"),
        (":A rdfs:subClassOf :B, :C, :D .", [], MOVE[1], ":A rdfs:subClassOf :C, :D ."),
        (":A rdfs:subClassOf :C, :B ; a owl:Class .", [], MOVE[1], ":A rdfs:subClassOf :C ; a owl:Class ."),
        (":A a owl:Class ;\n  rdfs:subClassOf :B ;\n.", [], MOVE[1], ":A a owl:Class ;\n."),
        (":A a owl:Class ; # stays\n  rdfs:subClassOf :B .", [], MOVE[1], ":A a owl:Class # stays\n   ."),
        (
            ':A a owl:Class ;\n\trdfs:subClassOf :B . # why B\n:D rdfs:label "a. # b", """c "." d""" .',
            MOVE[0],
            [],
            ":A a owl:Class ;\n\trdfs:subClassOf :B ; # why B\n\trdfs:subClassOf :C .\n"
            ':D rdfs:label "a. # b", """c "." d""" .',
        ),
        (
            f"PREFIX x: <{EX}>\nx:A rdfs:subClassOf x:B .\n@prefix : <a:> .\n:A rdfs:subClassOf :B .",
            [],
            MOVE[1],
            f"PREFIX x: <{EX}>\n@prefix : <a:> .\n:A rdfs:subClassOf :B .",
        ),
        (
            f"@base <{EX}> .\n<#\\u0041> rdfs:subClassOf <#B> ; a owl:Class .",
            [],
            MOVE[1],
            f"@base <{EX}> .\n<#\\u0041> a owl:Class .",
        ),
        (
            f":A rdfs:subClassOf _:x .\n:C rdfs:subClassOf _:x .\n_:x {RESTRICTION[2:-2]} .",
            [],
            said("SubClassOf(:A ObjectSomeValuesFrom(:r :B))"),
            f":C rdfs:subClassOf _:x .\n_:x {RESTRICTION[2:-2]} .",
        ),
        (
            f":A a owl:Class .\n\n{RESTRICTION} rdfs:subClassOf :A .\n",
            [],
            said("SubClassOf(ObjectSomeValuesFrom(:r :B) :A)"),
            ":A a owl:Class .\n",
        ),
    ],
)
def test_turtle_text(old, add, remove, new):
    assert edited(turtle(old), add, remove) == turtle(new)


@pytest.mark.parametrize(
    ("old", "add", "remove", "new"),
    [
        (
            '\t<owl:Class rdf:ID="A" />\n',
            MOVE[0],
            [],
            '\t<owl:Class rdf:ID="A">\n\t\t<rdfs:subClassOf rdf:resource="#C"/>\n\t</owl:Class>\n',
        ),
        (
            '<owl:Class rdf:ID="A" rdfs:label="a > b"><rdfs:subClassOf rdf:resource="#B"/></owl:Class>\n',
            [],
            said("Declaration(Class(:A))", 'AnnotationAssertion(rdfs:label :A "a > b")'),
            '<rdf:Description rdf:ID="A"><rdfs:subClassOf rdf:resource="#B"/></rdf:Description>\n',
        ),
        (
            '<owl:Class rdf:ID="A">\n  <rdfs:subClassOf>\n    <owl:Class rdf:ID="B">\n      <!-- kept -->\n'
            "    </owl:Class>\n  </rdfs:subClassOf>\n</owl:Class>\n",
            *MOVE,
            '<owl:Class rdf:ID="A">\n  <rdfs:subClassOf rdf:resource="#C"/>\n</owl:Class>\n'
            '<owl:Class rdf:ID="B">\n  <!-- kept -->\n</owl:Class>\n',
        ),
        (
            '<A rdf:ID="i" xml:lang="en">\n <p>a</p> <!-- on a -->\n</A>\n',
            said('AnnotationAssertion(:p :i "b")', "AnnotationAssertion(:c :i :j)"),
            [],
            '<A rdf:ID="i" xml:lang="en">\n <p>a</p> <!-- on a -->\n'
            ' <c rdf:resource="#j"/>\n <p xml:lang="">b</p>\n</A>\n',
        ),
        ("", said("Declaration(Class(:A))"), [], f'    <owl:Class rdf:about="{EX}A"/>\n'),
    ],
)
def test_rdfxml_text(old, add, remove, new):
    assert edited(rdfxml(old), add, remove) == rdfxml(new)


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "utf-8-sig"])
def test_encoding_mark_and_line_ends_survive(encoding):
    def saved(*labels):
        lines = "".join(f"  <rdfs:label>{label}</rdfs:label>\n" for label in labels)
        prolog = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\n'
        text = rdfxml(f'<owl:Class rdf:about="#A">\n{lines}</owl:Class>\n', prolog).decode()
        return text.replace("\n", "\r\n").encode(encoding)

    written = "&#28023;\n&#232;" if encoding == "ISO-8859-1" else "海\nè"
    assert edited(saved("é"), said('AnnotationAssertion(rdfs:label :A "海\nè")')) == saved("é", written)


def test_turtle_keeps_its_mark_and_line_ends():
    def saved(text):
        return codecs.BOM_UTF8 + turtle(text).replace(b"\n", b"\r\n")

    old, new = ":A a owl:Class .\n", ":A a owl:Class ;\n    rdfs:subClassOf :C .\n"
    assert edited(saved(old), MOVE[0]) == saved(new)


def test_n_triples_stay_n_triples():
    old = n_triples(turtle(":A a owl:Class . :r a owl:ObjectProperty ."))
    new = edited(old, said('SubClassOf(Annotation(rdfs:label "a\nb") :A ObjectSomeValuesFrom(:r :A))'))
    assert len(list(pyoxigraph.parse(new, pyoxigraph.RdfFormat.N_TRIPLES))) == len(new.splitlines()) == 11


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("parent", [":B", "ObjectSomeValuesFrom(:r :B)"])
def test_an_edit_touches_only_the_copies_that_it_lists(syntax, parent):
    one, two, plain = said(
        *(f"SubClassOf({note} :A {parent})" for note in ('Annotation(:n "1")', 'Annotation(:n "2")', ""))
    )
    text = write(Document([one, two] if parent == ":B" else [one, two, plain]), syntax).text.encode()
    without_one = edited(text, remove=[one])
    assert b"annotatedSource" not in edited(without_one, remove=[two], add=[plain] if parent == ":B" else [])


def test_a_new_class_gets_a_heading_in_order_and_takes_it_along(data):
    text = unpacked(data / "small/pizza/pizza.owl")
    iri = load(text).iri + "#Calzone"
    declaration = [m.Declaration(m.Class(iri))]
    new = edited(text, declaration)
    assert (
        new.index(b"#Cajun -->")
        < new.index(f"<!-- Class: {iri} -->".encode())
        < new.index(b"#CaperTopping -->")
    )
    assert edited(new, remove=declaration) == text


@pytest.mark.parametrize(
    ("text", "add", "remove", "message"),
    [
        ("", ["EquivalentClasses(:A :B :C)"], [], "Add EquivalentClasses"),
        (":A rdfs:subClassOf :B .", ['SubClassOf(Annotation(:n "1") :A :B)'], [], "both with and without"),
        (":A a owl:Class .", [], ["SubClassOf(:A :B)"], "not found"),
        (":x a skos:Concept .", ["DisjointClasses(:x :y)"], [], "thesaurus"),
    ],
)
def test_refusals(text, add, remove, message):
    with pytest.raises(AxiomlensError, match=message):
        edited(turtle(text), said(*add), said(*remove))


def test_an_unlabelled_individual_goes_whole_or_not_at_all():
    text = turtle(':A a owl:Class ; :by [ :name "Ann" ] .')
    about_ann = [statement for statement in load(text).statements if not isinstance(statement, m.Declaration)]
    assert edited(text, remove=about_ann) == turtle(":A a owl:Class .")
    for statement in about_ann:
        with pytest.raises(AxiomlensError, match="anonymous individual"):
            edited(text, remove=[statement])


def test_an_undeclared_property_is_found_in_both_of_its_readings():
    text = turtle(':note rdfs:range xsd:string .\n:A a owl:Class ; :note "text" .')
    both = said("DataPropertyRange(:note xsd:string)", 'AnnotationAssertion(:note :A "text")')
    assert edited(text, remove=both) == turtle(":A a owl:Class .")


def test_a_comment_inside_an_expression_is_not_lost_with_it():
    text = turtle(':A rdfs:subClassOf [ owl:complementOf :B ; rdfs:comment "why" ] .')
    with pytest.raises(AxiomlensError, match="annotated expression"):
        edited(text, remove=said("SubClassOf(:A ObjectComplementOf(:B))"))


@pytest.mark.parametrize("count", [1, 80])
def test_names_are_found_under_a_prefix_that_ends_inside_a_word(count):
    lines = [f"id:{n} rdfs:subClassOf :B .\n" for n in range(100)]
    old = turtle(f"@prefix id: <{EX}X_> .\n" + "".join(lines))
    new = edited(
        old,
        said('AnnotationAssertion(rdfs:label :X_99 "x")'),
        said(*(f"SubClassOf(:X_{n} :B)" for n in range(count))),
    )
    assert new.endswith(b'id:99 rdfs:subClassOf :B ;\n    rdfs:label "x" .\n')
