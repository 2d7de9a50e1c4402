import sqlite3
from pathlib import Path

import pytest

from axiomlens.runtime.store import Store


def test_an_entry_belongs_to_its_subject_and_to_the_version_that_made_it(tmp_path):
    Store("corpora", tmp_path, "1").put("terms", ["reef"])
    assert Store("corpora", tmp_path, "1").get("terms", list[str]) == ["reef"]
    assert Store("corpora", tmp_path, "2").get("terms", list[str]) is None
    assert not Store("corpora", tmp_path / "other", "1").holds("terms")


def test_a_damaged_file_is_closed_before_it_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path))
    Store("corpora", "papers", "1").put("terms", ["reef"])
    (file,) = (tmp_path / "corpora").iterdir()
    file.write_bytes(b"junk" * 999)
    opened, connect, unlink = [], sqlite3.connect, Path.unlink

    def noting(*arguments, **options):
        opened.append(connect(*arguments, **options))
        return opened[-1]

    def as_on_windows(path):
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            opened[0].execute("SELECT 1")
        unlink(path)

    monkeypatch.setattr(sqlite3, "connect", noting)
    monkeypatch.setattr(Path, "unlink", as_on_windows)
    assert Store("corpora", "papers", "1").get("terms", list[str]) is None and not file.exists()
