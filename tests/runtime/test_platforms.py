"""Faults that show on Windows and macOS, brought about here with Windows path objects and mocks."""

import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from axiomlens.corpus.documents import read_corpus
from axiomlens.errors import AxiomlensError
from axiomlens.language import encoders
from axiomlens.runtime import files
from axiomlens.runtime.access import Access
from axiomlens_server import cli


@pytest.mark.parametrize(
    "path", [r"\\elsewhere\share\a.owl", "//elsewhere/share/a.owl", r"\\?\UNC\elsewhere\share\a.owl"]
)
def test_a_unc_path_is_refused_before_it_is_resolved(path, monkeypatch):
    monkeypatch.setattr(os.path, "realpath", lambda _: pytest.fail("This would log in to that host."))
    assert not Access((PureWindowsPath(r"C:\work"),)).permits(PureWindowsPath(path))


def test_a_served_network_share_is_not_another_host():
    access = Access((PureWindowsPath(r"\\Files\Team\work"),))
    assert not access._is_on_other_host(PureWindowsPath(r"\\files\team\work\a.owl"))


@pytest.mark.parametrize("given", ["file://[", "file://elsewhere/etc/a.owl", "file:///a%00.owl"])
@pytest.mark.skipif(sys.platform == "win32", reason="There a host's name makes a UNC path.")
def test_a_file_url_that_names_no_local_file_is_a_plain_error(given):
    with pytest.raises(AxiomlensError, match="is not"):
        Access().locate(given)


def test_where_case_is_ignored_a_file_has_one_path(tmp_path, monkeypatch):
    (folder := tmp_path.resolve() / "Work").mkdir()
    (file := folder / "Réef.owl").touch()
    stored = {str(path).casefold() for path in (file, *file.parents)}
    monkeypatch.setattr(os.path, "lexists", lambda path: str(path).casefold() in stored)
    assert Access((folder,)).locate(folder.with_name("WORK") / "rÉef.OWL") == file


def test_a_corpus_does_not_follow_a_junction(tmp_path, monkeypatch):
    (tmp_path / "joined").mkdir()
    (tmp_path / "joined" / "far.txt").write_text("Words from somewhere else.")
    (tmp_path / "near.txt").write_text("Words of this corpus.")
    lstat = Path.lstat

    def as_on_windows(path):
        tag = 0xA0000003 if path.name == "joined" else 0
        return SimpleNamespace(st_mode=lstat(path).st_mode, st_reparse_tag=tag)

    monkeypatch.setattr(Path, "lstat", as_on_windows)
    corpus = read_corpus(tmp_path)
    assert [name for name, _ in corpus.texts()] == ["near.txt"]
    assert corpus.skipped == [("joined", "it is a link to a folder")]


@pytest.mark.skipif(sys.platform != "linux", reason="Python sets extended attributes on Linux alone.")
def test_a_replaced_file_keeps_its_extended_attributes(tmp_path, monkeypatch):
    (file := tmp_path / "a.owl").write_text("old and longer")
    copied = []  # Not every file system has them.
    monkeypatch.setattr(os, "listxattr", lambda path: ["user.tag"] if path == file else [])
    monkeypatch.setattr(os, "getxattr", lambda *_: b"red")
    monkeypatch.setattr(os, "setxattr", lambda path, *pair: copied.append((path.stat().st_ino, *pair)))
    files.write_atomically(file, b"new")
    assert file.read_text() == "new" and copied == [(file.stat().st_ino, "user.tag", b"red")]


def test_on_windows_a_replaced_file_starts_as_a_copy_with_all_its_streams(tmp_path, monkeypatch):
    (file := tmp_path / "a.owl").write_text("old and longer")
    copies = []

    def copy(source, target, _):
        copies.append(source)
        Path(target).write_bytes(Path(source).read_bytes())

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    kernel = SimpleNamespace(kernel32=SimpleNamespace(CopyFileW=copy))
    monkeypatch.setattr(files.ctypes, "windll", kernel, raising=False)
    files.write_atomically(file, b"new")
    assert file.read_text() == "new" and copies == [str(file)]


@pytest.mark.parametrize(("busy_tries", "content"), [(3, "new"), (99, "old")])
def test_a_file_that_another_program_holds_is_tried_again(busy_tries, content, tmp_path, monkeypatch):
    (file := tmp_path / "a.owl").write_text("old")
    (staged := tmp_path / "staged").write_text("new")
    replace, tries, checks = Path.replace, [], []

    def held_open(source, target):
        tries.append(source)
        if len(tries) > busy_tries:
            return replace(source, target)
        error = PermissionError(13, "The file is in use")
        error.winerror = 32
        raise error

    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    try:
        files.replace(staged, file, lambda: checks.append(1))
    except PermissionError:
        assert content == "old"
    assert file.read_text() == content and len(checks) == len(tries)


def test_click_is_told_not_to_expand_arguments(monkeypatch):
    told = {}
    monkeypatch.setattr(cli, "cli", lambda **options: told.update(options))
    monkeypatch.setattr(cli, "gc", SimpleNamespace(set_threshold=lambda *_: None, freeze=lambda: None))
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdout=None, stderr=None))
    cli.main()
    assert told == {"windows_expand_args": False}


def test_piped_output_is_utf8_and_errors_hold_no_escapes(tmp_path):
    (file := tmp_path / "a.obo").write_text("[Term]\nid: X:1\nname: α\x1b[2J wave\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "axiomlens_server", "describe", file, "α2J wav"],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert "α".encode() in done.stderr and b"X:1" in done.stderr and b"\x1b" not in done.stderr


def test_a_runtime_that_will_not_load_is_not_taken_for_a_damaged_model(monkeypatch):
    folder = encoders.models.locate(encoders.DEFAULT_ENCODER)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(encoders.models, "download", lambda *_, **__: pytest.fail("The model is sound."))
    with pytest.raises(AxiomlensError, match="ONNX Runtime"):
        encoders._default(folder)


def test_without_a_network_the_model_fails_at_the_first_try_and_names_its_revision(monkeypatch):
    import huggingface_hub

    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", offline)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: pytest.fail("It retries."))
    with pytest.raises(AxiomlensError, match=r"hf download .* --revision [0-9a-f]{40} "):
        encoders.models.download(encoders.DEFAULT_ENCODER)
