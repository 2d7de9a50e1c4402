"""What the three editors share: random edits to real files, and the file's form."""

import codecs
import difflib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.files import read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.manchester.expressible import as_stored
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import RDFS, is_builtin
from axiomlens.owl.model.signature import signature
from tests.oracle import owl_api
from tests.owl import strategies
from tests.owl.formats.text.samples import EX, REAL_FILES, SYNTAXES, edit, read, statements, unlabelled

LABEL = m.AnnotationProperty(RDFS + "label")
WITH_CLASSES = [
    name for name in REAL_FILES if not any(word in name for word in ("cl-edit", "idranges", "Spatial"))
]


def changed_lines(before, after):
    diff = difflib.unified_diff(before.decode().splitlines(), after.decode().splitlines(), n=0, lineterm="")
    return [line for line in list(diff)[2:] if line[0] in "+-"]


def declared(document, kind):
    entities = (each.entity for each in document.statements if isinstance(each, m.Declaration))
    return ordered(entity for entity in entities if isinstance(entity, kind) and not is_builtin(entity.iri))


def random_change(document, rng):
    """A new class, some axioms over the file's own classes, and some removals."""
    classes, properties = declared(document, m.Class), declared(document, m.ObjectProperty)
    new = m.Class(f"{rng.choice(classes).iri}_{rng.randrange(10**6)}")
    first, second, third = rng.sample(classes, 3)
    note = m.Annotation(
        m.AnnotationProperty(RDFS + "comment"), m.Literal('said "so" <here> & \\there', m.XSD_STRING)
    )
    filler = m.ObjectSomeValuesFrom(rng.choice(properties), third) if properties else third
    options = [
        m.SubClassOf(first, second),
        m.Annotated(m.SubClassOf(second, filler), frozenset({note})),
        m.EquivalentClasses(frozenset({first, m.ObjectIntersectionOf(frozenset({second, filler}))})),
        m.DisjointClasses(frozenset({first, second})),
        m.DisjointClasses(frozenset({first, second, third})),
        m.SubClassOf(m.ObjectComplementOf(first), second),
        m.AnnotationAssertion(LABEL, third.iri, m.literal("récif\ncorallien", language="fr")),
    ]
    add = rng.sample(options, rng.randrange(4))
    if rng.random() < 0.5:
        add += [
            m.Declaration(new),
            m.AnnotationAssertion(LABEL, new.iri, m.Literal("new")),
            m.SubClassOf(new, first),
        ]
    removable = [each for each in document.statements if not isinstance(each, m.Declaration)]
    start = rng.randrange(len(removable))
    remove = {*rng.sample(removable, rng.randrange(3)), *removable[start : start + rng.randrange(6)]}
    return [each for each in add if each not in document.statements], ordered(remove)


@pytest.fixture(scope="module")
def edited(data, tmp_path_factory):
    """Each real file after a few random edits in a row, each of which `edit` has checked."""
    folder, paths = tmp_path_factory.mktemp("edited"), {}
    for number, name in enumerate(WITH_CLASSES):
        content, rng = read_bytes(data / name), random.Random(name)
        for _ in range(5):
            content = edit(content, *random_change(read(content), rng))
        paths[data / name] = folder / f"{number}.owl"
        paths[data / name].write_bytes(content)
    return paths


def test_random_edits_change_real_files(edited):
    assert all(
        read(new.read_bytes()).statements != read(read_bytes(old)).statements for old, new in edited.items()
    )


def test_the_owl_api_reads_exactly_the_change(edited):
    paths = [new for old, new in edited.items() if "manchestersyntax" not in old.name]  # It refuses that one.
    for path, theirs in zip(paths, owl_api().read(paths), strict=True):
        assert unlabelled(theirs.statements) == unlabelled(read(path.read_bytes()).statements), path


@pytest.mark.parametrize("name", WITH_CLASSES)
def test_moving_a_class_changes_at_most_six_lines(data, name):
    content = read_bytes(data / name)
    document, rng = read(content), random.Random(name)
    classes = declared(document, m.Class)
    links = [
        each
        for each in document.statements
        if isinstance(each, m.SubClassOf) and {each.sub, each.sup} <= {*classes}
    ]
    for old in rng.sample(links, min(2, len(links))):
        moves = [m.SubClassOf(old.sub, parent) for parent in classes]
        new = rng.choice([each for each in moves if each not in document.statements])
        moved = edit(content, [new], [old])
        assert 1 <= len(changed_lines(content, moved)) <= 6


@pytest.mark.parametrize("syntax", SYNTAXES)
@settings(max_examples=25)
@given(strategies.documents(max_size=5), st.lists(strategies.statements, max_size=3), st.randoms())
def test_any_statements_can_be_added_and_removed(syntax, document, new, rng):
    content = syntaxes.write(document, syntax).text.encode()
    held = read(content).statements
    add = [each for each in strategies.declared(new) if each not in held]
    if syntax is Syntax.MANCHESTER:
        add = [each for each in map(as_stored, add) if each not in held]
        add = [each for each in add if each not in syntaxes.write(Document(add), syntax).omitted]
        add += [m.Declaration(m.Class(EX + "Z"))]
        needed = {
            m.Declaration(entity) for each in add for entity in signature(each) if is_builtin(entity.iri)
        }
        add = list(dict.fromkeys([*add, *ordered(needed - set(held))]))
    remove = [each for each in held if not isinstance(each, m.Declaration) and rng.random() < 0.5]
    edit(content, add, remove)


SEA = Document(
    strategies.declared(
        statements(
            "SubClassOf(:Atoll :Reef)",
            'SubClassOf(Annotation(rdfs:comment "why") :Atoll :Reef)',
            "SubClassOf(:Reef :Landform)",
            "DisjointClasses(:Atoll :Beach)",
            'AnnotationAssertion(rdfs:label :Reef "récif")',
        )
    ),
    EX[:-1],
    imports=("http://example.org/other",),
    prefixes={"": EX},
)


@pytest.fixture(params=SYNTAXES)
def sea(request):
    return syntaxes.write(SEA, request.param).text.encode()


def test_an_annotated_copy_stays_unless_it_is_listed(sea):
    bare, annotated = SEA.statements[-5:-3]
    assert b"why" in edit(sea, remove=[bare])
    assert b"why" not in edit(sea, remove=[annotated])


def test_line_ends_and_byte_order_mark_stay(sea):
    add = statements("Declaration(Class(:Cay))", 'AnnotationAssertion(rdfs:label :Cay "two\nlines")')
    remove = statements("SubClassOf(:Reef :Landform)", "DisjointClasses(:Atoll :Beach)")

    def from_windows(content):
        return codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n")

    assert edit(from_windows(sea), add, remove) == from_windows(edit(sea, add, remove))


def test_adding_and_then_removing_restores_the_bytes(sea):
    add = statements(
        "SubClassOf(:Reef :Beach)", "EquivalentClasses(:Atoll :Beach)", "DisjointClasses(:Reef :Beach :Atoll)"
    )
    assert edit(edit(sea, add), remove=add) == sea


def test_a_whole_entity_can_go(sea):
    gone = statements("Declaration(Class(:Beach))", "DisjointClasses(:Atoll :Beach)")
    assert b"Beach" not in edit(sea, remove=gone)


def test_removing_what_the_file_does_not_state_is_refused(sea):
    with pytest.raises(AxiomlensError, match="does not state SubClassOf"):
        edit(sea, remove=statements("SubClassOf(:Beach :Reef)"))


@pytest.mark.parametrize(
    "empty",
    [
        "Ontology()",
        "Ontology(<urn:o>\n)\n",
        "Ontology: <urn:o> # No line end.",
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>',
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#">\n</Ontology>\n',
    ],
)
def test_an_empty_ontology_takes_its_first_statements(empty):
    assert edit(empty.encode(), SEA.statements).count(b"Landform") == 2
