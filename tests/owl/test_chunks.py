"""Reading a file with the chunks of an earlier version gives what reading it afresh does."""

import random

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl import stored
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common import chunks
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.loading import load, reload
from tests.owl.formats.text.samples import BASE, edit, read, statements

OBO = "format-version: 1.2\nontology: x\ndefault-namespace: x\n" + "".join(
    f'\n[Term]\nid: X:{n % 37}\nname: term {n}\ndef: "The {n}th." [P:{n % 3}]\nis_a: X:{n // 2}\n'
    + f"intersection_of: X:{n // 3}\nintersection_of: part_of Y:{n % 4}\n" * (n % 2)
    + "namespace: other\n" * (n % 5 == 0)
    + "not a clause\n" * (n == 20)
    for n in range(40)
) + "\n[Typedef]\nid: part_of\nxref: BFO:0000050\n"  # fmt: skip
FUNCTIONAL = (
    "Prefix(:=<http://example.org/test#>)\nPrefix(b:=<http://b.org/>)\nOntology(<http://example.org/test>\n"
    + "".join(f"Declaration(Class(:C{n:02}))\n" for n in range(40))
    + "".join(
        f'\n# Class: :C{n:02} (c)\n\nAnnotationAssertion(rdfs:comment :C{n:02} "see\nSubClassOf(:C01 :C02)\n")\n'
        f"SubClassOf(:C{n:02} ObjectSomeValuesFrom(b:r :C{n // 2:02}))\n"
        + "SubClassOf(:C19 :C00)\nImport(<http://b.org/>)\nDisjointClasses(:C20)\n"
        * (n == 19)
        for n in range(40)
    )
    + ")\n"
)
EXTRA_LINES = [
    "", "[Term]", "[Typedef]", "is_metadata_tag: true", "xref: RO:1", "idspace: X http://x.org/", "id: X:3",
    "intersection_of: a b c", "Prefix(b:=<http://c.org/>)", 'AnnotationAssertion(rdfs:label :C01 "', '")', "# (",
]  # fmt: skip


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "SIZE", 300)


def outcome(text, syntax, earlier=()):
    try:
        document = syntaxes.read(text.encode(), BASE, syntax, earlier).finish(frozenset())
    except AxiomlensError as error:
        return str(error), earlier
    return vars(document) | {"chunks": None}, document.chunks


@pytest.mark.parametrize("text", [OBO, FUNCTIONAL], ids=["obo", "functional"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_change_to_the_lines_reads_as_it_does_afresh(text, newline, monkeypatch):
    rng, syntax, lines = random.Random(0), syntaxes.detect(text.encode()), text.split("\n")
    _, earlier = outcome(newline.join(lines), syntax)
    assert len(earlier) > 10
    for _ in range(100):
        changed, place = list(lines), rng.choice([1, 2, len(lines) - 1, *rng.sample(range(len(lines)), 6)])
        changed[place : place + rng.randrange(3)] = rng.choices(
            [*lines, *EXTRA_LINES * 20], k=rng.randrange(3)
        )
        result, later = outcome(newline.join(changed), syntax, earlier)
        with monkeypatch.context() as patch:
            patch.setattr(chunks, "SIZE", 1 << 30)
            assert result == outcome(newline.join(changed), syntax)[0]
        if not isinstance(result, str):
            lines, earlier = changed, later


@pytest.mark.parametrize("text", [OBO, FUNCTIONAL], ids=["obo", "functional"])
def test_a_save_and_a_restart_read_only_what_changed(text, tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "SMALLEST", 0)
    path = tmp_path / "a.owl"
    path.write_text(text)
    before = load(path)
    stored.keep_parsed()
    saved = text.replace("term 30", "term thirty").replace("b:r :C15", "b:s :C15")
    path.write_text(saved)
    expected, count, added = read(saved).statements, len(before.root.document.chunks), []
    add = chunks.Chunker.add
    monkeypatch.setattr(chunks.Chunker, "add", lambda *given: added.append(add(*given)))
    for again in (lambda: reload(before), lambda: load(path)):
        after = None  # A live snapshot would share its parse.
        added.clear()
        after = again()
        assert (after.root.document.statements, after.is_stale()) == (expected, False)
        assert 0 < len(added) < count / 2


def test_a_reload_follows_a_new_import(tmp_path):
    (tmp_path / "a.owl").write_text("Ontology(<urn:a>)")
    (tmp_path / "b.owl").write_text("Ontology(<urn:b> SubClassOf(<urn:x> <urn:y>))")
    before = load(tmp_path / "a.owl")
    (tmp_path / "a.owl").write_text("Ontology(<urn:a> Import(<urn:b>))")
    assert reload(before).logical_axioms == [m.SubClassOf(m.Class("urn:x"), m.Class("urn:y"))]


@pytest.mark.parametrize("number", range(0, 40, 6))
def test_an_edit_that_reads_some_chunks_is_the_edit_that_reads_all(number, monkeypatch):
    name = f":C{number:02}"
    add = statements(
        f"SubClassOf({name} :C39)", f"Declaration(Class({name}a))", f"SubClassOf({name}a {name})"
    )
    remove = [
        each
        for each in read(FUNCTIONAL).statements
        if isinstance(each, m.SubClassOf) and home_iri(each).endswith("C19")
    ]
    edited = edit(FUNCTIONAL.encode(), add, remove)
    monkeypatch.setattr(chunks, "SIZE", 1 << 30)
    assert edited == edit(FUNCTIONAL.encode(), add, remove)
