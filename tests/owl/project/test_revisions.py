import gzip

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl.loading import load
from axiomlens.owl.project.revisions import load_revision
from tests.owl.project.layouts import catalog, commit, git, needs_git, turtle, write

pytestmark = needs_git


@pytest.fixture
def main(tmp_path):
    (tmp_path / "first.ttl.gz").write_bytes(gzip.compress(turtle("part", ":Old a owl:Class .").encode()))
    files = {"main.ttl": turtle("main", imports=["part"]), "catalog-v001.xml": catalog(part="first.ttl.gz")}
    return commit(write(tmp_path, files)) / "main.ttl"


def test_a_revision_has_its_own_imports_and_catalog(main):
    expected = list(load(main).statements())
    git(main.parent, "rm", "-q", "first.ttl.gz")
    write(
        main.parent,
        {"b.ttl": turtle("part", ":New a owl:Class ."), "catalog-v001.xml": catalog(part="b.ttl")},
    )
    commit(main.parent)
    assert list(load_revision(main, "HEAD~1").statements()) == expected != list(load(main).statements())
    assert not git(main.parent, "status", "--porcelain")


def test_a_renamed_file_is_followed_and_a_new_one_was_empty(main):
    git(main.parent, "mv", "main.ttl", "renamed.ttl")
    write(main.parent, {"new.ttl": turtle("new", ":A a owl:Class .")})
    git(main.parent, "add", "new.ttl")
    assert load_revision(main.with_name("renamed.ttl"), "HEAD").path == main
    assert not list(load_revision(main.with_name("new.ttl"), "HEAD").statements())


def test_a_file_that_was_never_committed_was_empty(main):
    write(main.parent, {"new.ttl": turtle("new", ":A a owl:Class .")})
    assert not list(load_revision(main.with_name("new.ttl"), "HEAD").statements())


@pytest.mark.parametrize(
    "revision", ["nowhere", "--output=x", "", "HEAD\0", "HEAD; ls", "main..HEAD", "^HEAD"]
)
def test_a_revision_is_only_ever_a_name(main, revision):
    with pytest.raises(AxiomlensError, match="has no commit"):
        load_revision(main, revision)


def test_outside_a_repository_and_without_git(main, tmp_path_factory, monkeypatch):
    with pytest.raises(AxiomlensError, match="in no git repository"):
        load_revision(tmp_path_factory.mktemp("loose") / "a.ttl", "HEAD")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(AxiomlensError, match="not installed"):
        load_revision(main, "HEAD")
