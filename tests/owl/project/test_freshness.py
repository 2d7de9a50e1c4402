"""A running server must answer as a new one does, whatever happens to the files."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from axiomlens.runtime import disk
from axiomlens_evals.client import ToolFailed
from tests.owl.project.layouts import catalog, commit, git, needs_git, turtle, write
from tests.served import served

CLASSES = ["Pot", "Pan", "Lid", "Tool"]
FACTS = [
    ":a a :Pot ; :age 3 .",
    ":age a owl:DatatypeProperty .",
    ":age a owl:AnnotationProperty .",
    ":age rdfs:domain :Lid .",
    ":Pot owl:disjointWith :Lid .",
    ":Pan rdfs:subClassOf :Pot .",
    ":Pot rdfs:subClassOf :Tool .",
    ':Pot rdfs:label "pot" .',
    ':Pot :gloss "A deep vessel in which food is cooked." .',
    ":Lid owl:deprecated true .",
]


def consistency(client, name="main.ttl"):
    return client.call("explain", ontology=name, statement="inconsistent")["entailed"]


@pytest.mark.parametrize("declaring", ["main.ttl", "part.ttl"])
@pytest.mark.parametrize("is_outside_save", [False, True])
def test_a_declaration_changes_what_another_file_says(tmp_path, declaring, is_outside_save):
    using, schema = (
        ":a a :Rock ; :age 3 .",
        ":Rock a owl:Class . :Being a owl:Class ; owl:disjointWith :Rock .",
    )
    bodies = dict.fromkeys(["main.ttl", "part.ttl"], using) | {declaring: schema}
    write(
        tmp_path,
        {
            "main.ttl": turtle("main", bodies["main.ttl"], ["part"]),
            "part.ttl": turtle("part", bodies["part.ttl"]),
        },
    )
    with served(tmp_path) as client:
        assert consistency(client) is False
        if is_outside_save:
            with (tmp_path / declaring).open("a") as file:
                file.write(":age a owl:DatatypeProperty ; rdfs:domain :Being .\n")
        else:
            add = ["Declaration(DataProperty(:age))", "DataPropertyDomain(:age :Being)"]
            preview = client.call("preview_change", ontology=declaring, add=add)
            assert preview["consistent"] is False
            client.call("apply_change", ontology=declaring, change_id=preview["change_id"], force=True)
        assert consistency(client) is True


@pytest.mark.parametrize("link", ["file", "folder", "catalog"])
def test_a_link_that_is_pointed_elsewhere_is_followed(tmp_path, link):
    for version, body in (("v1", ""), ("v2", ":a a owl:Nothing .")):
        write(
            tmp_path,
            {
                f".{version}/part.ttl": turtle("part", body),
                f".{version}/c.xml": catalog(part=f".{version}/part.ttl"),
            },
        )
    write(tmp_path, {"main.ttl": turtle("main", imports=["part"])})
    if link == "folder":
        write(tmp_path, {"catalog-v001.xml": catalog(part="current/part.ttl")})
    name, end = {
        "file": ("part.ttl", "/part.ttl"),
        "folder": ("current", ""),
        "catalog": ("catalog-v001.xml", "/c.xml"),
    }[link]
    with served(tmp_path) as client:
        for version, is_inconsistent in (("v1", False), ("v2", True), ("v1", False)):
            (tmp_path / name).unlink(missing_ok=True)
            (tmp_path / name).symlink_to(f".{version}{end}", target_is_directory=not end)
            assert consistency(client) is is_inconsistent


def answers(client, folder):
    calls = [("find_ontologies", {})]
    for name in ("main.ttl", "parts/b.ttl"):
        calls += [("describe_concept", {"ontology": name, "concept": cls}) for cls in ("Pot", "Pan")]
        calls += [("explain", {"ontology": name, "statement": "inconsistent", "limit": 0})]
    found = []
    for tool, arguments in calls:
        try:
            text = json.dumps(client.call(tool, **arguments))
        except ToolFailed as error:
            text = json.dumps(str(error))
        found.append(text.replace(json.dumps(str(folder))[1:-1], ""))
    return found


class Curator:
    """Each method is one thing that can happen to a project."""

    def __init__(self, folder, client, chance):
        self.folder, self.client, self.chance, self.applied = folder, client, chance, []

    def save(self, name=None):
        name = name or self.chance.choice(["main", "parts/b", "parts/c", "parts/d"])
        body = "".join(f":{cls} a owl:Class .\n" for cls in CLASSES) + "\n".join(self.chance.sample(FACTS, 3))
        imports = [each for each in "bcd" if not name.endswith(each) and self.chance.random() < 0.5]
        write(self.folder, {f"{name}.ttl": turtle(name.removeprefix("parts/"), body, imports)})

    def edit(self):
        name, (sub, sup) = self.chance.choice(["main.ttl", "parts/b.ttl"]), self.chance.sample(CLASSES, 2)
        axiom = self.chance.choice([f"SubClassOf(:{sub} :{sup})", f"DataPropertyDomain(:age :{sub})"])
        change = self.client.call("preview_change", ontology=name, add=[axiom]).get("change_id")
        self.client.call("apply_change", ontology=name, change_id=change, force=True)
        self.applied.append((name, change))

    def undo(self):
        if self.applied:
            name, change = self.chance.choice(self.applied)
            self.client.call("undo_change", ontology=name, change_id=change, force=True)

    def switch(self):
        other = "main" if git(commit(self.folder), "branch", "--show-current") == "topic" else "topic"
        git(self.folder, "checkout", "-q", other)

    def delete(self):
        (self.folder / f"parts/{self.chance.choice('cd')}.ttl").unlink(missing_ok=True)

    def redirect(self):
        write(self.folder, {"catalog-v001.xml": catalog(c=f"parts/{self.chance.choice('bcd')}.ttl")})

    def configure(self):
        options = ["", 'definition_property = "http://kitchen.org/terms#gloss"', 'copies = ["parts/c.ttl"]']
        write(self.folder, {"axiomlens.toml": self.chance.choice(options)})

    def ignore(self):
        write(self.folder, {".gitignore": self.chance.choice(["", "d.ttl\n"])})


@needs_git
@pytest.mark.parametrize("seed", range(4))
def test_a_running_server_answers_as_a_new_one(tmp_path, monkeypatch, seed):
    """Everything that is cached is kept by path, so a copy in a new folder is read as by a new process."""
    if seed % 2:  # Then time stamps are trusted, as they are for files that were saved a while ago.
        monkeypatch.setattr(disk, "_SETTLE_SECONDS", 0.02)
    folder, chance = tmp_path / "project", random.Random(seed)
    folder.mkdir()
    with served(folder) as running:
        curator = Curator(folder, running, chance)
        for name in ("main", "parts/b", "parts/c"):
            curator.save(name)
        git(commit(folder), "branch", "topic")
        steps = ["save", "edit", "undo", "switch"] * 3 + ["delete", "redirect", "configure", "ignore"]
        chance.shuffle(steps)
        answers(running, folder)
        for number, step in enumerate(steps):
            with suppress(ToolFailed):
                getattr(curator, step)()
            copy = shutil.copytree(folder, tmp_path / f"copy{number}")
            with served(copy) as new:
                assert answers(running, folder) == answers(new, copy), steps[: number + 1]
        assert curator.applied
