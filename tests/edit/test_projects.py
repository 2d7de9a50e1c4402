"""A change to a project of several files: where it goes, what is checked, and that it is written as one."""

import errno
import os
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest

import axiomlens
from axiomlens.edit import history
from axiomlens.edit.applying import apply
from axiomlens.edit.undoing import undo
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens.owl.loading import load
from axiomlens.runtime import context
from axiomlens_evals.client import ToolFailed
from tests.edit.editing import about, contents, edit, git, holds, made, refusal, saved
from tests.edit.test_history import killed_at, needs_fork
from tests.served import served

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

CORE = """
+Class K:0001 tool
+Class K:0002 knife
+Class K:0003 spoon
SubClassOf(K:0002 K:0001)
SubClassOf(K:0003 K:0001)
"""
CAMPING = "+Class K:0004 spife\nSubClassOf(K:0004 K:0002)\nSubClassOf(K:0004 K:0003)"
BAKING = "+Class K:0005 bread knife\nSubClassOf(K:0005 K:0002)"
NEW_ID = edit("change_id", "knife", id="K:0020")


@pytest.fixture
def core(tmp_path):
    """A file that two siblings import, each in another syntax."""
    folder = tmp_path / "project"
    saved(folder / "camping.obo", CAMPING, Syntax.OBO, "k/camping", ["k/core"])
    saved(folder / "baking.ofn", BAKING, Syntax.FUNCTIONAL, "k/baking", ["k/core"])
    return saved(folder / "core.ttl", CORE, Syntax.TURTLE, "k/core")


def previewed(path, *edits, **arguments):
    return axiomlens.preview_change(path, edits=list(edits), **arguments)


def test_a_property_that_only_an_importer_uses_is_declared_where_it_is_new(tmp_path):
    retired = """+Class K:0009 obsolete fork
        AnnotationAssertion(owl:deprecated K:0009 "true"^^xsd:boolean)
        AnnotationAssertion(IAO:0100001 K:0009 K:0003)"""
    saved(tmp_path / "old.ofn", retired, Syntax.FUNCTIONAL, "k/old", ["k/core"])
    core = saved(tmp_path / "core.ofn", CORE, Syntax.FUNCTIONAL, "k/core")
    made(core, edit("obsolete", "knife", target="spoon"))
    assert holds(core, "Declaration(AnnotationProperty(IAO:0100001))")


def test_each_statement_goes_to_its_own_file_whichever_is_named(core):
    camping, baking = core.with_name("camping.obo"), core.with_name("baking.ofn")
    preview = made(
        camping,
        edit("synonym", "knife", text="blade"),
        edit("rename", "bread knife", text="bread saw"),
        edit("create", "ladle", target="spoon", file="baking.ofn"),
        edit("add", text="spoon DisjointWith 'bread saw'"),
    )
    assert holds(core, 'AnnotationAssertion(oboInOwl:hasExactSynonym K:0002 "blade")')
    assert holds(baking, 'AnnotationAssertion(rdfs:label K:0005 "bread saw")', "SubClassOf(K:0006 K:0003)")
    assert holds(baking, "DisjointClasses(K:0003 K:0005)")
    assert {each.file for each in preview.added} == {"core.ttl", "baking.ofn"}
    assert [line for line in preview.diff.splitlines() if line.startswith("+++")] == [
        "+++ b/core.ttl",
        "+++ b/baking.ofn",
    ]


def test_a_change_that_breaks_an_importer_is_refused(core):
    assert "'spife' unsatisfiable in camping.obo" in refusal(core, add=["knife DisjointWith spoon"])


def test_an_importers_ids_and_labels_are_taken(core):
    assert "K:0005 is in use in baking.ofn" in refusal(
        core, add=["Declaration(Class(K:0005))", "SubClassOf(K:0005 K:0001)"]
    )
    assert "duplicate label: K:0004" in refusal(core, edit("create", "spife", target="tool"))


def test_a_new_id_reaches_a_file_that_imports_nothing_but_not_another_ontology(core):
    loose = saved(
        core.with_name("notes.ofn"), "+Class K:0007 cleaver\nSubClassOf(K:0007 K:0002)", iri="k/notes"
    )
    other = saved(core.with_name("old.ofn"), CORE, iri="k/old")
    made(core, NEW_ID)
    assert [bool(about(each, "K:0002")) for each in (core, loose, core.with_name("camping.obo"), other)] == [
        0,
        0,
        0,
        1,
    ]


@pytest.mark.parametrize("name", ["core.ttl", "camping.obo", "baking.ofn"])
@pytest.mark.parametrize("is_edited_since", [False, True])
def test_it_is_undone_as_one_from_any_of_its_files(core, name, is_edited_since):
    before, change_id = contents(core.parent), made(core, NEW_ID).change_id
    assert all(data != before[file] for file, data in contents(core.parent).items())
    if is_edited_since:
        core.write_bytes(b"# Saved since.\n" + core.read_bytes())
        before["core.ttl"] = b"# Saved since.\n" + before["core.ttl"]
    assert len(axiomlens.undo_change(core.with_name(name), change_id).files) == 3
    assert contents(core.parent) == before
    assert [entry.state for entry in history.recent(core)] == ["undone"]


def test_it_is_undone_after_the_whole_project_has_moved(core):
    before, change_id = contents(core.parent), made(core, NEW_ID).change_id
    folder = core.parent.rename(core.parent.with_name("elsewhere"))
    axiomlens.undo_change(folder / "baking.ofn", change_id)
    assert contents(folder) == before


@needs_fork
@pytest.mark.parametrize("action", [apply, undo])
def test_a_kill_at_each_step_leaves_all_files_or_none(core, tmp_path, monkeypatch, action):
    monkeypatch.setenv("AXIOMLENS_DATA", str(tmp_path / "data"))
    change_id = previewed(core, NEW_ID).change_id
    if action is undo:
        apply(core, change_id, False, load)
    old, kept = contents(core.parent), shutil.copytree(tmp_path / "data", tmp_path / "kept")
    action(core, change_id, False, load)
    new, was_torn = contents(core.parent), False
    for step in count():
        for name, data in old.items():
            (core.parent / name).write_bytes(data)
        shutil.rmtree(tmp_path / "data")
        shutil.copytree(kept, tmp_path / "data")
        if not killed_at(
            step, lambda: action(core, change_id, False, load), ("os.rename", "os.remove", "os.chmod")
        ):
            break
        was_torn |= {name: data for name, data in contents(core.parent).items() if name in old} not in (
            old,
            new,
        )
        axiomlens.describe_concept(core, "spoon")  # Any call recovers.
        assert contents(core.parent) in (old, new)
        is_applied = (contents(core.parent) == new) == (action is apply)
        for name in old:
            assert (
                [each.state for each in history.recent(core.with_name(name))] == ["applied"]
            ) == is_applied
    assert was_torn


@pytest.mark.parametrize("failing", ["core.ttl", "camping.obo", "baking.ofn"])
def test_one_file_that_cannot_be_replaced_leaves_them_all(core, monkeypatch, failing):
    before, change_id, replace = contents(core.parent), previewed(core, NEW_ID).change_id, Path.replace

    def refusing(source, target):
        if target.name == failing:
            raise OSError(errno.EACCES, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(AxiomlensError, match="every file is as it was: Permission denied"):
        axiomlens.apply_change(core, change_id)
    assert contents(core.parent) == before
    monkeypatch.undo()
    assert axiomlens.apply_change(core, change_id).written


def test_a_damaged_journal_is_named_once(core):
    journal = Path(os.environ["AXIOMLENS_DATA"], "journals", "0.ready")
    journal.parent.mkdir(exist_ok=True)
    journal.touch()
    with pytest.raises(AxiomlensError, match=r"0\.damaged"):
        previewed(core, NEW_ID)
    made(core, NEW_ID)


def test_a_call_that_is_cancelled_while_it_waits_never_writes(core):
    before, change_id, cancelled = contents(core.parent), previewed(core, NEW_ID).change_id, threading.Event()
    errors = []

    def waiting():
        with context.within(context.Context(cancelled=cancelled)), pytest.raises(AxiomlensError) as caught:
            apply(core, change_id, False, load)
        errors.append(str(caught.value))

    with history.locked([core]):
        (thread := threading.Thread(target=waiting)).start()
        cancelled.set()
    thread.join()
    assert "cancelled" in errors[0]
    assert contents(core.parent) == before


def test_apply_checks_again_after_an_importer_has_changed(core):
    saved(core.with_name("camping.obo"), "+Class K:0004 spife", Syntax.OBO, "k/camping", ["k/core"])
    harmless, clashing = (
        previewed(core, edit("rename", "tool", text="utensil")),
        previewed(core, add=["knife DisjointWith spoon"]),
    )
    assert clashing.refused_because == []
    saved(core.with_name("new.ofn"), CAMPING, Syntax.FUNCTIONAL, "k/new", ["k/core"])
    with pytest.raises(
        AxiomlensError, match=r"since the preview, it makes 'spife' unsatisfiable in new\.ofn"
    ):
        axiomlens.apply_change(core, clashing.change_id)
    assert axiomlens.apply_change(core, harmless.change_id).written


def test_apply_notices_an_id_that_any_file_has_taken_since(core):
    preview = previewed(core, edit("create", "fork", target="tool"))
    saved(core.with_name("apart.ofn"), f"+Class {preview.created[0].id} whisk", iri="k/apart")
    with pytest.raises(AxiomlensError, match=r"apart\.ofn now has the id"):
        axiomlens.apply_change(core, preview.change_id, force=True)


def test_undo_is_checked_after_an_import_has_changed(core):
    camping = core.with_name("camping.obo")
    change_id = made(camping, remove=["spife SubClassOf spoon"]).change_id
    made(core, add=["knife DisjointWith spoon"])
    with pytest.raises(AxiomlensError, match="'spife' unsatisfiable"):
        axiomlens.undo_change(camping, change_id)


def test_undo_does_not_strand_an_importer(core):
    change_id = made(core, edit("create", "fork", target="tool")).change_id
    made(core, edit("add", text="spife SubClassOf fork"))
    with pytest.raises(AxiomlensError, match="later edits build on this change"):
        axiomlens.undo_change(core, change_id)


@pytest.mark.parametrize("name", ["camping.obo", "core.ttl"])
def test_a_forced_undo_of_a_term_keeps_a_comment_made_by_hand(core, name):
    path = core.with_name(name)
    change_id = made(path, edit("create", "fork", target="tool", file=name)).change_id
    text = path.read_text().replace("name: fork\n", "name: fork\ncomment: Mine.\n")
    path.write_text(text.replace('"fork"', '"fork" ; rdfs:comment "Mine."'))
    assert axiomlens.undo_change(path, change_id, force=True).written
    assert "fork" not in path.read_text()
    assert holds(path, 'AnnotationAssertion(rdfs:comment K:0006 "Mine.")')


@pytest.fixture
def repository(core):
    git(core.parent, "init", "-b", "main")
    git(core.parent, "add", ".")
    git(core.parent, "commit", "-m", "Start")
    git(core.parent, "checkout", "-b", "work")
    return core.parent


def test_undo_on_another_branch_is_refused_and_spends_nothing(core, repository):
    before, change_id = contents(repository), made(core, NEW_ID).change_id
    git(repository, "commit", "-am", "Renumber")
    git(repository, "checkout", "main")
    with pytest.raises(AxiomlensError, match=r"Refused.*Check out work"):
        axiomlens.undo_change(core, change_id, force=True)
    git(repository, "checkout", "work")
    assert axiomlens.undo_change(core, change_id).written
    assert contents(repository) == before


def test_a_copy_takes_no_history_from_a_file_that_is_on_another_branch(repository, tmp_path):
    path = saved(repository / "extra.ofn", CORE, iri="extra")
    change_id = made(path, edit("rename", "tool", text="utensil")).change_id
    copy = Path(shutil.copyfile(path, tmp_path / "copy.ofn"))
    git(repository, "add", ".")
    git(repository, "commit", "-m", "Add")
    git(repository, "checkout", "main")
    assert history.recent(copy) == []
    git(repository, "checkout", "work")
    assert axiomlens.undo_change(path, change_id).written


def test_a_generated_import_is_refused_but_its_terms_can_be_built_on(tmp_path):
    copy = saved(
        tmp_path / "src/ontology/imports/go_import.owl",
        "+Class <http://purl.obolibrary.org/obo/GO_1> cell",
        iri="k/imports/go_import",
    )
    source = saved(tmp_path / "src/ontology/k-edit.owl", CORE, imports=["k/imports/go_import"])
    for action in (edit("rename", "cell", text="room"), edit("obsolete", "cell")):
        assert "go_import.owl, which is generated" in refusal(source, action)
    before = copy.read_bytes()
    made(source, edit("create", "spore", target="cell"), edit("synonym", "cell", text="cellule"))
    assert holds(source, "SubClassOf(K:0004 GO:1)")
    assert copy.read_bytes() == before


def test_a_server_writes_no_file_of_a_change_outside_its_folders(core):
    (core.parent / "inner").mkdir()
    baking = core.with_name("baking.ofn").rename(core.parent / "inner/baking.ofn")
    (core.parent / ".git").mkdir()
    before, change_id = contents(core.parent), previewed(baking, NEW_ID).change_id
    with served(baking.parent) as client, pytest.raises(ToolFailed, match="outside the served folders"):
        client.call("apply_change", ontology=baking, change_id=change_id)
    assert contents(core.parent) == before


def test_a_merge_may_bring_a_siblings_term_into_a_module(core):
    camping = core.with_name("camping.obo")
    saved(
        core.with_name("more.ofn"),
        "+Class K:0006 gadget\nSubClassOf(K:0004 K:0006)",
        iri="k/more",
        imports=["k/camping"],
    )
    made(camping, edit("merge", "spife", target="bread knife"))
    assert holds(core.with_name("more.ofn"), "SubClassOf(K:0005 K:0006)")


def test_a_merge_in_obo_is_undone_after_a_later_edit(tmp_path):
    path = saved(tmp_path / "k.obo", CORE + BAKING, Syntax.OBO)
    merge = made(path, edit("merge", "knife", target="spoon"))
    made(path, edit("synonym", "tool", text="utensil"))
    axiomlens.undo_change(path, merge.change_id)
    assert holds(path, "SubClassOf(K:0005 K:0002)", 'AnnotationAssertion(rdfs:label K:0002 "knife")')


def test_a_use_in_a_generated_file_holds_up_an_obsoletion(tmp_path):
    saved(tmp_path / "src/ontology/imports/b_import.owl", BAKING, iri="k/imports/b_import")
    source = saved(tmp_path / "src/ontology/k-edit.owl", CORE, imports=["k/imports/b_import"])
    assert "b_import.owl would still use 'knife'" in refusal(source, edit("obsolete", "knife"))


def test_undo_does_not_delete_a_file_that_is_imported_since(core):
    new = core.with_name("new.ttl")
    started = made(new, edit("start", id="http://purl.obolibrary.org/obo/k/new.owl"))
    made(core, edit("import", text="new.ttl"))
    with pytest.raises(AxiomlensError, match=r"it deletes new\.ttl, which core\.ttl imports"):
        axiomlens.undo_change(new, started.change_id)


def test_an_import_by_version_follows_a_new_version(core):
    version = "http://purl.obolibrary.org/obo/k/{}/core.owl".format
    made(core, edit("annotate", property="version", text=version(1)))
    pinned = saved(core.with_name("pinned.ofn"), "", iri="k/pinned", imports=["k/1/core"])
    made(core, edit("annotate", property="version", text=version(2)))
    assert load(pinned).root.document.imports == (version(2),)
