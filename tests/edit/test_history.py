"""The file stays whole and the history agrees with it, whatever happens during a write."""

import errno
import json
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from axiomlens.edit import history
from axiomlens.edit.applying import apply
from axiomlens.edit.undoing import undo
from axiomlens.errors import AxiomlensError
from axiomlens.operations.changes import preview_change
from axiomlens.owl.loading import load
from axiomlens_evals.client import ToolFailed, connect, launch
from tests.edit.editing import MOVE, below, create, save_as_protege, statement, statements

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def prepared(folder, action):
    """A file, a change that is ready for `action`, and the file's content before it."""
    folder.mkdir()
    path = create(folder)
    change_id = preview_change(path, **MOVE).change_id
    if action is undo:
        apply(path, change_id, False, load)
    return path, change_id, path.read_bytes()


def killed_at(step, work, events=("open", "os.rename", "os.remove", "os.chmod")):
    """Whether `work` was still running at its `step`th file operation, and so was killed there."""
    if not (child := os.fork()):
        steps = count()

        def watch(event, _):
            if event in events and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(watch)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    return code != 0


def assert_history_agrees(path):
    moved = statement(*MOVE["add"]) in statements(path)
    assert moved != (statement(*MOVE["remove"]) in statements(path))
    assert moved == ([entry.state for entry in history.recent(path)] == ["applied"])
    assert list(path.parent.iterdir()) == [path]


@needs_fork
@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("action", [apply, undo])
def test_a_kill_at_each_step(tmp_path, action, saved_again):
    path, change_id, old = prepared(tmp_path / "work", action)
    log = history.History(path)
    records = shutil.copytree(log.folder, tmp_path / "records")
    action(path, change_id, False, load)
    new, seen = path.read_bytes(), set()
    for step in count():
        path.write_bytes(old)
        shutil.rmtree(log.folder)
        shutil.copytree(records, log.folder)
        if not killed_at(step, lambda: action(path, change_id, False, load)):
            break
        seen.add(path.read_bytes())
        if saved_again:
            save_as_protege(path, add=[below("pond", "lake")])
        assert_history_agrees(path)
        if not saved_again:
            action(path, change_id, False, load)
            assert path.read_bytes() == new
    assert seen == {old, new}


@pytest.mark.parametrize("action", [apply, undo])
def test_a_disk_that_fills_at_each_step(tmp_path, monkeypatch, action):
    path, change_id, old = prepared(tmp_path / "work", action)
    sync = os.fsync
    for step in count():
        calls = count()

        def full(descriptor, step=step, calls=calls):
            if next(calls) >= step:
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", full)
        try:
            action(path, change_id, False, load)
            break
        except AxiomlensError as error:
            assert "as it was: No space" in str(error)
            assert path.read_bytes() == old
        finally:
            assert_history_agrees(path)
    assert step > 2
    assert path.read_bytes() != old


def test_a_save_during_the_write_is_not_overwritten(tmp_path, monkeypatch):
    path, change_id, old = prepared(tmp_path / "work", apply)
    sync, theirs = os.fsync, old + b"# theirs\n"

    def save_meanwhile(descriptor):
        if len(list(path.parent.iterdir())) > 1:
            path.write_bytes(theirs)
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    with pytest.raises(AxiomlensError, match="just saved"):
        apply(path, change_id, False, load)
    assert path.read_bytes() == theirs
    assert_history_agrees(path)


def test_two_servers_at_once_with_ids_from_an_earlier_process(tmp_path):
    path = create(tmp_path)
    original = path.read_bytes()
    cache = {"AXIOMLENS_CACHE": str(tmp_path / ".another-cache")}
    with (
        connect(launch(tmp_path, env=cache)) as one,
        connect(launch(tmp_path)) as two,
        ThreadPoolExecutor() as pool,
    ):

        def attempt(client, change_id):
            try:
                return client.call("apply_change", ontology=path, change_id=change_id)["written"]
            except ToolFailed as error:
                assert "changed since the preview" in str(error)
                return False

        for changes in [(MOVE, {"add": [below("pond", "lake")]}), (MOVE, MOVE)] * 3:
            ids = [preview_change(path, **change).change_id for change in changes]
            written = list(pool.map(attempt, (one, two), ids))
            assert sorted(written) == [False, True]
            winner = written.index(True)
            assert statement(*changes[winner]["add"]) in statements(path)
            assert [entry.change_id for entry in history.recent(path) if entry.state == "applied"] == [
                ids[winner]
            ]
            one.call("undo_change", ontology=path, change_id=ids[winner])
            assert path.read_bytes() == original


@pytest.mark.parametrize(
    ("alter", "message"),
    [
        (lambda record: json.dumps({"format": 3}), "format 3.*Upgrade"),
        (lambda record: json.dumps(record)[:50], "damaged"),
        (lambda record: json.dumps({**record, "hunks": []}), "damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_writes_nothing(tmp_path, alter, message):
    path, change_id, content = prepared(tmp_path / "work", undo)
    file = history.History(path).record_file(change_id)
    file.write_text(alter(json.loads(file.read_text())))
    with pytest.raises(AxiomlensError, match=message):
        undo(path, change_id, False, load)
    assert path.read_bytes() == content


@pytest.mark.parametrize("later", [b"", b"# Saved since.\n"])
def test_history_follows_a_file_through_two_moves_but_not_to_a_copy(tmp_path, later):
    path, change_id, _ = prepared(tmp_path / "first", undo)
    assert history.recent(shutil.copyfile(path, tmp_path / "copy.owl")) == []
    path = path.rename(tmp_path / "renamed.owl")
    assert history.recent(create(tmp_path, name="other.owl")) == []
    assert [entry.change_id for entry in history.recent(path)] == [change_id]
    assert history.recent(tmp_path / "copy.owl") == []
    path.write_bytes(later + path.read_bytes())
    path = path.rename(tmp_path / "first" / "again.owl")
    assert undo(path, change_id, False, load).record.path == str(path)
    assert path.read_bytes() == later + (tmp_path / "other.owl").read_bytes()
