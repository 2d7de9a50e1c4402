"""preview_change, apply_change and undo_change, through an MCP client."""

import gzip
import random
import shutil
import stat

import pytest

from axiomlens.edit import consequences
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import OBO
from axiomlens_evals.client import ToolFailed
from tests.edit.editing import (
    IRI,
    MOVE,
    SYNTAXES,
    below,
    changed_lines,
    create,
    label,
    save_as_protege,
    statement,
    statements,
)
from tests.oracle import owl_api
from tests.served import served

NEW = "http://purl.obolibrary.org/obo/T_20"
DEFINITION = f'AnnotationAssertion(IAO:0000115 <{NEW}> "Wet, \\"soft\\" ground <here> & there.")'
NEW_CLASS = [label(NEW, "bog"), DEFINITION, below(NEW, "land")]
CLASH = {"add": [below("marsh", "water")]}


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as session:
        yield session


def apply(client, path, **change):
    change_id = client.call("preview_change", ontology=path, **change)["change_id"]
    assert client.call("apply_change", ontology=path, change_id=change_id)["written"]
    return change_id


def owl(views):
    return {view["owl"] for view in views}


def test_a_move_in_real_files_of_each_syntax(client, data, tmp_path):
    names = ["pizza.owl", "pizza.ttl", "pizza.fss.owl", "pizza.owx", "tawny-pizza.omn"]
    sources = [*(data / "small/pizza" / name for name in names), data / "small/go-nucleus/go-nucleus.obo"]
    moves, edited = [], []
    for source in sources:
        path = shutil.copyfile(source, tmp_path / source.name)
        ontology = load(path)
        child, parent = (
            ("nucleus", "organelle") if path.suffix == ".obo" else ("OnionTopping", "PizzaTopping")
        )
        child, parent = (ontology.vocabulary.resolve(name, m.Class) for name in (child, parent))
        old, new = m.SubClassOf(child, ontology.hierarchy.parents(child)[0]), m.SubClassOf(child, parent)
        change_id = apply(client, path, add=[functional(new)], remove=[functional(old)])
        assert 0 < len(changed_lines(source.read_bytes(), path.read_bytes())) <= 6
        moves.append((old, new))
        edited.append(shutil.copyfile(path, tmp_path / f"edited-{path.name}"))
        client.call("undo_change", ontology=path, change_id=change_id)
        assert path.read_bytes() == source.read_bytes()
    assert {load(source).root.syntax for source in sources} == set(SYNTAXES)
    documents = owl_api().read([*sources, *edited])
    for (old, new), before, after in zip(moves, documents, documents[len(sources) :], strict=False):
        assert set(after.statements) == set(before.statements) - {old} | {new}
        assert (after.iri, after.imports, after.annotations) == (
            before.iri,
            before.imports,
            before.annotations,
        )


def test_a_preview_tells_what_would_happen_and_writes_nothing(client, tmp_path):
    path = create(tmp_path)
    before = path.read_bytes()
    result = client.call(
        "preview_change", ontology=path, add="marsh SubClassOf water", remove="marsh SubClassOf land"
    )
    assert owl(result["gained"]) == {"marsh SubClassOf water", "'salt marsh' SubClassOf water"}
    assert owl(result["lost"]) == {"marsh SubClassOf land", "'salt marsh' SubClassOf land"}
    assert (result["consistent"], result["newly_unsatisfiable"], result["refused_because"]) == (True, [], [])
    assert sorted(line[0] for line in result["diff"].splitlines()[3:] if line[0] != " ") == ["+", "-"]
    assert [family["parent"]["label"] for family in result["scores"]] == ["land", "water"]
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_scores_search_and_history_follow_a_change(client, tmp_path):
    path = create(tmp_path)
    preview = client.call("preview_change", ontology=path, add=NEW_CLASS)
    assert client.call("score_concept_family", ontology=path, parent="land")["pss"] == pytest.approx(
        preview["scores"][0]["before"]["pss"], abs=0.002
    )
    client.call("apply_change", ontology=path, change_id=preview["change_id"])
    assert client.call("score_concept_family", ontology=path, parent="land")["pss"] == pytest.approx(
        preview["scores"][0]["after"]["pss"], abs=0.002
    )
    assert (
        client.call("search_axioms", ontology=path, text="bog")["axioms"][0]["owl"] == "bog SubClassOf land"
    )
    client.call("undo_change", ontology=path, change_id=preview["change_id"])
    assert "bog SubClassOf land" not in owl(client.call("search_axioms", ontology=path, text="bog")["axioms"])
    (entry,) = client.call("open_ontology", ontology=path)["recent_changes"]
    assert (entry["change_id"], entry["state"]) == (preview["change_id"], "undone")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_new_class_is_declared_and_can_be_named_by_its_new_label(client, tmp_path, syntax):
    path = create(tmp_path, syntax)
    apply(client, path, add=["bog SubClassOf land", label(NEW, "bog"), DEFINITION])
    assert {*map(statement, NEW_CLASS), m.Declaration(m.Class(NEW))} <= statements(path)


def test_an_english_label_becomes_the_name_of_an_obo_term(client, tmp_path):
    path = create(tmp_path, Syntax.OBO)
    apply(client, path, add=[f'AnnotationAssertion(rdfs:label <{NEW}> "bog"@en)', below(NEW, "land")])
    assert "[Term]\nid: T:20\nname: bog\nis_a: T:2 ! land\n" in path.read_text()


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_removed_axiom_takes_its_annotated_copies_along(client, tmp_path, syntax):
    noted = [
        below("marsh", "land").replace("(", f'(Annotation(rdfs:comment "{n}") ', 1) for n in ("one", "two")
    ]
    other = below("hill", "land").replace("(", '(Annotation(rdfs:comment "three") ', 1)
    path = create(tmp_path, syntax, [*noted, other])
    before = statements(path)
    only_one = apply(client, path, remove=noted[:1])
    assert statements(path) == before - {statement(noted[0])}
    client.call("undo_change", ontology=path, change_id=only_one)
    preview = client.call("preview_change", ontology=path, **MOVE)
    assert all(
        any(word in "".join(view.get("annotations", "")) for view in preview["removed"])
        for word in ("one", "two")
    )
    client.call("apply_change", ontology=path, change_id=preview["change_id"])
    assert statements(path) == before - set(map(statement, noted + MOVE["remove"])) | {
        statement(*MOVE["add"])
    }


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_random_edits_and_undos(client, tmp_path, syntax):
    path, rng = create(tmp_path, syntax), random.Random(syntax.value)
    shapes = [
        "SubClassOf(<{}> <{}>)",
        "SubClassOf(<{}> ObjectSomeValuesFrom(BFO:0000050 <{}>))",
        "SubClassOf(ObjectSomeValuesFrom(BFO:0000050 <{}>) <{}>)",
        'SubClassOf(Annotation(rdfs:comment "why") <{}> ObjectAllValuesFrom(BFO:0000051 <{}>))',
        "EquivalentClasses(<{}> ObjectIntersectionOf(<{}> ObjectSomeValuesFrom(BFO:0000050 T:1)))",
        'AnnotationAssertion(rdfs:comment T:4 "é <{}> & \\"{}\\"")',
    ]
    stack = []
    for _ in range(10):
        if stack and rng.random() < 0.3:
            change_id, content = stack.pop()
            client.call("undo_change", ontology=path, change_id=change_id)
            assert path.read_bytes() == content
            continue
        content, before = path.read_bytes(), statements(path)
        add = {
            statement(rng.choice(shapes).format(*rng.sample([*IRI.values(), NEW], 2))) for _ in range(2)
        } - before
        remove = rng.choice(
            sorted((s for s in before if isinstance(m.bare(s), m.LogicalAxiom)), key=functional)
        )
        preview = client.call(
            "preview_change", ontology=path, add=[*map(functional, add)], remove=functional(remove)
        )
        client.call("apply_change", ontology=path, change_id=preview["change_id"], force=True)
        stack.append((preview["change_id"], content))
        assert before - {remove} | add <= statements(path) | {
            s for s in before if isinstance(s, m.Declaration)
        }
        assert {s for s in statements(path) - before - add if isinstance(m.bare(s), m.LogicalAxiom)} == set()
        assert remove not in statements(path)
    for change_id, content in reversed(stack):
        client.call("undo_change", ontology=path, change_id=change_id)
        assert path.read_bytes() == content


def test_repeats_are_safe_and_an_undone_id_is_spent(client, tmp_path):
    path = create(tmp_path)
    original = path.read_bytes()
    change_id = client.call("preview_change", ontology=path, **MOVE)["change_id"]
    assert client.call("preview_change", ontology=path, **MOVE)["change_id"] == change_id
    with pytest.raises(ToolFailed, match="never applied"):
        client.call("undo_change", ontology=path, change_id=change_id)
    for tool in ("apply_change", "undo_change"):
        assert client.call(tool, ontology=path, change_id=change_id)["written"]
        content = path.read_bytes()
        assert not client.call(tool, ontology=path, change_id=change_id)["written"]
        assert path.read_bytes() == content
    with pytest.raises(ToolFailed, match="spent"):
        client.call("apply_change", ontology=path, change_id=change_id)
    assert path.read_bytes() == original
    assert apply(client, path, **MOVE) != change_id


@pytest.mark.parametrize("change_id", ["0123456789ab", "../../lock", ""])
def test_an_unknown_id(client, tmp_path, change_id):
    with pytest.raises(ToolFailed, match="has no change"):
        client.call("apply_change", ontology=create(tmp_path), change_id=change_id)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "would change nothing"),
        ({"add": [below("hill", "land")]}, "Already stated"),
        ({"add": [below("hill", "land")], "remove": [below("hill", "land")]}, "would change nothing"),
        ({"remove": [below("hill", "place")]}, "does not state .*explain"),
        ({"remove": [label(IRI["hill"], "Hill")]}, 'It has: .*"hill"'),
        ({"add": ["hill SubClassOf lnad"]}, "land"),
    ],
)
def test_a_change_that_makes_no_sense(client, tmp_path, change, message):
    with pytest.raises(ToolFailed, match=message):
        client.call("preview_change", ontology=create(tmp_path), **change)


def test_unsatisfiable_classes_take_force(client, tmp_path):
    path = create(tmp_path)
    before = path.read_bytes()
    preview = client.call("preview_change", ontology=path, **CLASH)
    assert {each["label"] for each in preview["newly_unsatisfiable"]} == {"marsh", "salt marsh"}
    assert [each["owl"] for each in preview["contradiction"]][-1] == "land DisjointWith water"
    with pytest.raises(ToolFailed, match=r"marsh.*unsatisfiable.*force"):
        client.call("apply_change", ontology=path, change_id=preview["change_id"])
    assert path.read_bytes() == before
    assert client.call("apply_change", ontology=path, change_id=preview["change_id"], force=True)["written"]
    apply(client, path, add=NEW_CLASS)  # What was broken before does not hold up the next change.
    mend = client.call("preview_change", ontology=path, remove=MOVE["remove"])
    assert {each["label"] for each in mend["newly_satisfiable"]} == {"marsh", "salt marsh"}


def test_inconsistency_takes_force(client, tmp_path):
    path = create(tmp_path, extra=[f"ClassAssertion(<{IRI['marsh']}> <a:camargue>)"])
    preview = client.call("preview_change", ontology=path, **CLASH)
    assert preview["consistent"] is False
    with pytest.raises(ToolFailed, match="inconsistent"):
        client.call("apply_change", ontology=path, change_id=preview["change_id"])


def test_a_check_that_ran_out_of_time_takes_force(client, tmp_path, monkeypatch):
    path = create(tmp_path)
    monkeypatch.setattr(consequences, "SECONDS", 0)
    change_id = client.call("preview_change", ontology=path, **MOVE)["change_id"]
    with pytest.raises(ToolFailed, match="unchecked"):
        client.call("apply_change", ontology=path, change_id=change_id)
    monkeypatch.undo()
    assert apply(client, path, **MOVE) == change_id


def test_a_loop_takes_force_and_another_equivalence_gets_a_note(client, tmp_path):
    wet = "EquivalentClasses(<{}> ObjectSomeValuesFrom(<a:holds> <a:rain>))"
    path = create(tmp_path, extra=[wet.format(IRI["lake"])])
    loop = client.call("preview_change", ontology=path, add=[below("marsh", "salt marsh")])
    assert "'marsh' under its own descendant 'salt marsh'" in loop["refused_because"][0]
    twin = client.call("preview_change", ontology=path, add=[wet.format(IRI["pond"])])
    assert twin["refused_because"] == []
    assert any("'lake'" in note and "'pond'" in note and "equivalent" in note for note in twin["notes"])


def importer(folder):
    imported = create(folder)
    path = folder / "own.ofn"
    path.write_text(f"Ontology(<{OBO}t/own.owl> Import(<{OBO}t.owl>) {below(NEW, 'hill')})")
    return path, imported


def test_the_check_covers_the_imports(client, tmp_path):
    path, _ = importer(tmp_path)
    preview = client.call("preview_change", ontology=path, add=[below(NEW, "lake")])
    assert [each["iri"] for each in preview["newly_unsatisfiable"]] == [NEW]


def test_an_axiom_of_an_own_module_is_changed_in_that_file(client, tmp_path):
    path, imported = importer(tmp_path)
    root = path.read_bytes()
    apply(client, path, **MOVE)
    assert statement(*MOVE["add"]) in statements(imported)
    assert path.read_bytes() == root


@pytest.mark.parametrize("which", [0, 1])
def test_a_preview_is_bound_to_the_content_that_it_saw(client, tmp_path, which):
    files = importer(tmp_path)
    change_id = client.call("preview_change", ontology=files[0], add=[below(NEW, "dune")])["change_id"]
    save_as_protege(files[which], add=[below("pond", "lake")])
    saved = files[0].read_bytes()
    with pytest.raises(ToolFailed, match="changed since the preview"):
        client.call("apply_change", ontology=files[0], change_id=change_id, force=True)
    assert files[0].read_bytes() == saved


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_undo_after_a_save_from_protege_keeps_both_sides_work(client, tmp_path, syntax):
    path = create(tmp_path, syntax)
    before = statements(path)
    change_id = apply(client, path, add=MOVE["add"] + NEW_CLASS, remove=MOVE["remove"])
    save_as_protege(path, add=[below("pond", "lake")])
    client.call("undo_change", ontology=path, change_id=change_id)
    assert statements(path) == before | {statement(below("pond", "lake"))}


def test_changes_undone_in_any_order_give_the_bytes_back(client, data, tmp_path):
    source = data / "small/go-nucleus/go-nucleus.obo"
    path = shutil.copyfile(source, tmp_path / source.name)
    removals = ["SubClassOf(GO:0005634 GO:0043231)", "SubClassOf(GO:0043226 GO:0110165)"]
    for change_id in [apply(client, path, remove=[text]) for text in removals]:
        client.call("undo_change", ontology=path, change_id=change_id)
    assert path.read_bytes() == source.read_bytes()


def test_undo_leaves_an_axiom_that_was_put_back_with_a_remark(client, tmp_path):
    path = create(tmp_path, Syntax.TURTLE)
    change_id = apply(client, path, remove=[below("hill", "land"), below("dune", "land")])
    save_as_protege(path, add=[below("hill", "land").replace("(", '(Annotation(rdfs:comment "it is") ', 1)])
    saved = statements(path)
    client.call("undo_change", ontology=path, change_id=change_id)
    assert statements(path) == saved | {statement(below("dune", "land"))}


def test_undo_does_not_strand_later_work(client, tmp_path):
    path = create(tmp_path)
    change_id = apply(client, path, add=NEW_CLASS)
    save_as_protege(path, add=[below("marsh", NEW)])
    saved = path.read_bytes()
    with pytest.raises(ToolFailed, match=r"later edits build on this change.*T_8"):
        client.call("undo_change", ontology=path, change_id=change_id)
    assert path.read_bytes() == saved


def test_undo_that_would_now_break_a_class_takes_force(client, tmp_path):
    path = create(tmp_path)
    change_id = apply(client, path, **MOVE)
    save_as_protege(path, add=[below("salt marsh", "lake")])
    with pytest.raises(ToolFailed, match="'salt marsh' unsatisfiable"):
        client.call("undo_change", ontology=path, change_id=change_id)


def test_a_change_that_was_saved_over(client, tmp_path):
    path = create(tmp_path)
    stale = path.read_bytes() + b"# saved from an old window\n"
    change_id = apply(client, path, **MOVE)
    path.write_bytes(stale)
    assert "no longer holds" in client.call("apply_change", ontology=path, change_id=change_id)["notes"][0]
    assert not client.call("undo_change", ontology=path, change_id=change_id)["written"]
    assert path.read_bytes() == stale


def test_an_odk_release_is_refused_and_its_source_is_not(client, tmp_path):
    (tmp_path / "src/ontology").mkdir(parents=True)
    release, source = create(tmp_path, name="t.owl"), create(tmp_path / "src/ontology", name="t-edit.owl")
    preview = client.call("preview_change", ontology=release, **MOVE)
    assert "t-edit.owl" in preview["refused_because"][0]
    with pytest.raises(ToolFailed, match=r"t-edit\.owl"):
        client.call("apply_change", ontology=release, change_id=preview["change_id"])
    apply(client, source, **MOVE)


def test_a_read_only_server_previews_and_no_more(tmp_path):
    path = create(tmp_path)
    before = path.read_bytes()
    with served(tmp_path, read_only=True) as client:
        change_id = client.call("preview_change", ontology=path, **MOVE)["change_id"]
        with pytest.raises(ToolFailed, match=r"read-only|[Uu]nknown"):
            client.call("apply_change", ontology=path, change_id=change_id)
    assert path.read_bytes() == before


def test_gzip_a_symlink_and_the_file_mode_survive(client, tmp_path):
    plain = create(tmp_path).read_bytes()
    target, link = tmp_path / "packed.owl.gz", tmp_path / "link.owl"
    with gzip.open(target, "wb", compresslevel=1) as stream:
        stream.write(plain)
    packed = target.read_bytes()
    target.chmod(0o640)
    link.symlink_to(target)
    change_id = apply(client, link, **MOVE)
    assert len(changed_lines(plain, gzip.decompress(target.read_bytes()))) == 2
    client.call("undo_change", ontology=target, change_id=change_id)
    assert (target.read_bytes(), link.is_symlink(), stat.S_IMODE(target.stat().st_mode)) == (
        packed,
        True,
        0o640,
    )


@pytest.mark.parametrize("encoding", ["iso-8859-1", "utf-16"])
def test_an_xml_file_keeps_its_encoding_and_line_ends(client, tmp_path, encoding):
    path = create(tmp_path, Syntax.RDFXML, [label(IRI["hill"], "côte")])
    body = path.read_text("utf-8").partition("?>")[2]
    original = f'<?xml version="1.0" encoding="{encoding}"?>{body}'.replace("\n", "\r\n").encode(encoding)
    path.write_bytes(original)
    preview = client.call(
        "preview_change", ontology=path, add=[label(NEW, "marécage 海"), below(NEW, "land")]
    )
    assert f'+    <owl:Class rdf:about="{NEW}">\n' in preview["diff"]
    client.call("apply_change", ontology=path, change_id=preview["change_id"])
    text = path.read_bytes().decode(encoding)
    assert statement(label(NEW, "marécage 海")) in statements(path)
    assert text.count("\n") == text.count("\r\n")
    client.call("undo_change", ontology=path, change_id=preview["change_id"])
    assert path.read_bytes() == original


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-20],
        lambda data: data.replace(b'"hill"', b'"hull"'),
        lambda data: data.replace(b"t.owl", b"u.owl"),
    ],
)
def test_an_edit_that_does_not_read_back_is_not_offered(client, tmp_path, monkeypatch, damage):
    path, edit = create(tmp_path), syntaxes.apply_patch
    monkeypatch.setattr(syntaxes, "apply_patch", lambda *arguments: damage(edit(*arguments)))
    with pytest.raises(ToolFailed, match=r"Nothing was written.*read back"):
        client.call("preview_change", ontology=path, **MOVE)
