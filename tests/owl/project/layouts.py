"""Small projects on disk."""

import shutil
import subprocess
import tarfile

import pytest

needs_git = pytest.mark.skipif(shutil.which("git") is None, reason="git is absent")


def turtle(name, body="", imports=(), host="http://kitchen.org"):
    """An ontology with the IRI HOST/NAME, whose default prefix is HOST/terms#."""
    iris = (each if ":" in each else f"{host}/{each}" for each in imports)
    return (
        f"@prefix : <{host}/terms#> .\n@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n\n"
        f"<{host}/{name}> a owl:Ontology{''.join(f' ; owl:imports <{iri}>' for iri in iris)} .\n\n{body}\n"
    )


def catalog(**files):
    entries = "".join(f'<uri name="http://kitchen.org/{name}" uri="{path}"/>' for name, path in files.items())
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    ended = subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)
    return ended.stdout.decode().strip()


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "save")
    return folder


def unpacked(data, name, folder):
    """One of the real projects, as a git work tree."""
    with tarfile.open(data / "projects" / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    git(folder, "init", "-q")
    return folder


def names(paths):
    return sorted(path.name for path in paths)
