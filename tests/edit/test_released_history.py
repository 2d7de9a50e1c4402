"""History in format 1 still opens. Release 0.1.0 wrote the files in format_1/, and was killed during its last write."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest

from axiomlens import apply_change, open_ontology, undo_change
from axiomlens.errors import AxiomlensError

STORED = Path(__file__).with_name("format_1")
MOVED, UNDONE, CREATED, PREVIEWED = "d7de32f11b1c", "469b016f1335", "0d2c0b906677", "e166c3476820"


@pytest.fixture
def path(tmp_path):
    path = Path(shutil.copyfile(STORED / "edited.obo", tmp_path / "pots.obo"))
    shutil.copytree(STORED / "history", folder_of(path))
    return path


def folder_of(path):
    return Path(os.environ["AXIOMLENS_DATA"], "history", hashlib.sha256(os.fsencode(path)).hexdigest()[:24])


def states(path):
    return {each.change_id: each.state for each in open_ontology(path).recent_changes}


@pytest.mark.parametrize("order", [(CREATED, MOVED), (MOVED, CREATED)])
def test_its_changes_are_listed_and_undone_in_any_order(path, order):
    assert states(path) == {MOVED: "applied", UNDONE: "undone", CREATED: "applied"}
    for change_id in order:
        assert undo_change(path, change_id).written
    assert path.read_bytes() == (STORED / "original.obo").read_bytes()
    with pytest.raises(AxiomlensError, match="spent"):
        apply_change(path, UNDONE)


def test_its_preview_is_applied(path):
    assert apply_change(path, PREVIEWED).written
    assert path.read_bytes() == (STORED / "interrupted.obo").read_bytes()


@pytest.mark.parametrize("is_empty", [False, True])
@pytest.mark.parametrize(("content", "state"), [("interrupted.obo", "applied"), ("edited.obo", None)])
def test_its_interrupted_write_is_settled_even_from_an_empty_journal(path, content, state, is_empty):
    shutil.copyfile(STORED / content, path)
    shutil.copytree(STORED / "interrupted", folder_of(path), dirs_exist_ok=True)
    if is_empty:
        (folder_of(path) / "journal").write_bytes(b"")
    assert states(path).get(PREVIEWED) == state
    apply_change(path, PREVIEWED)
    undo_change(path, PREVIEWED)
    assert path.read_bytes() == (STORED / "edited.obo").read_bytes()
