"""Whatever is done to a file that a user writes or downloads, reading it gives a result or a short, clear error."""

import json
import random
import re
from collections import Counter

import pytest

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO, OWL, RDFS
from axiomlens.owl.project import odk
from axiomlens.owl.project.id_ranges import id_ranges
from axiomlens.owl.project.project import project_of
from tests.owl.formats.test_obographs import GRAPH
from tests.owl.project.test_ids import RANGES

EDIT_FILE = "ontology: k\nimport: http://x.org/b.owl\n\n[Term]\nid: K:00001\n"
ODK = "id: k\ncomponents:\n  products:\n    - filename: c.owl\n      use_template: true\n"
SAMPLES = {
    "a.trig": f'@prefix owl: <{OWL}> .\n<a:g> {{ <a:x> a owl:Class ; <{RDFS}label> "x"@en ;\n'
    f"<{RDFS}subClassOf> [ owl:unionOf (<a:y> <a:z>) ] }}\n",
    "a.nq": f'<a:x> <{RDFS}subClassOf> _:b <a:g> .\n_:b <{OWL}complementOf> <a:y> <a:g> .\n<a:x> <a:p> "1" <a:g> .\n',
    "a.json": json.dumps({"graphs": [GRAPH]}, indent=1),
    "axiomlens.toml": 'editor = "me"\nobo = true\ngenerated = ["build"]\n[checks]\nmissing_label = "off"\n',
    "settings.toml": 'language = "de"\ncall_seconds = 20\nhermit = false\ncache = "c"\n',
    "catalog-v001.xml": '<catalog><group xml:base="sub/">\n<uri name="http://x.org/b.owl" uri="b.owl"/>\n'
    '<rewriteURI uriStartString="http://x.org/" rewritePrefix="r/"/>\n<nextCatalog catalog="n.xml"/></group></catalog>',
    "k-idranges.owl": RANGES,
    "k-odk.yaml": ODK,
}
ODD = [
    *"\0\"'\\<>[]{}(\n\r :#%&*",
    "",
    "%00",
    "\\ud800",
    "null",
    "-1",
    "[]",
    "é٣",
    "9" * 5000,
    "[" * 2000,
    "http://[",
]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes one file into a small project, and gives what the library makes of it."""
    monkeypatch.setenv("AXIOMLENS_SETTINGS", str(tmp_path / "settings.toml"))
    edit_file = tmp_path / "k-edit.obo"
    edit_file.write_text(EDIT_FILE)
    readers = {
        "axiomlens.toml": lambda: project_of(edit_file).config,
        "settings.toml": settings.current,
        "catalog-v001.xml": lambda: project_of(edit_file).imports(edit_file),
        "k-idranges.owl": lambda: id_ranges(load(edit_file)),
        "k-odk.yaml": lambda: odk.generated_from(tmp_path / "components" / "c.owl"),
    }

    def write_and_read(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return readers[name]() if name in readers else load(tmp_path / name).root.document

    return write_and_read


def mutated(text, chance):
    part = chance.choice(list(re.finditer(chance.choice([r"\w+", r'(?<=")[^"\n]*(?=")|.+', r"\W"]), text)))
    return text[: part.start()] + chance.choice([*ODD, part[0] * 2]) + text[part.end() :]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_gives_a_result_or_an_error_that_names_it(read, name):
    read(name, SAMPLES[name])
    chance, outcomes = random.Random(name), Counter()
    for _ in range(150):
        try:
            read(name, mutated(SAMPLES[name], chance))
            outcomes["read"] += 1
        except AxiomlensError as error:
            assert (name in str(error) or "setting" in str(error)) and len(str(error)) < 1500
            outcomes["refused"] += 1
    assert outcomes["read"] and (outcomes["refused"] or name == "k-odk.yaml")


def nested_notes(depth):
    meta = {}
    for _ in range(depth):
        meta = {"xrefs": [{"val": "A:1", "meta": meta}]}
    return json.dumps({"graphs": [{"nodes": [{"id": "T:1", "meta": meta}]}]})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("axiomlens.toml", "#" * (5 << 20), "limit of 4 MiB"),
        ("axiomlens.toml", "a." * 1_000_000 + "a = 1", "more than 100 parts"),
        ("axiomlens.toml", "x = {" + '"a".' * 200 + "a = 1}", "more than 100 parts"),
        ("axiomlens.toml", f"own = {['a'] * 1001}", "length <= 1000"),
        ("settings.toml", "#" * (5 << 20), "limit of 4 MiB"),
        ("settings.toml", "x = " + "[" * 5000, "can't be used"),
        ("settings.toml", r'cache = "D:\temp\new"', "single quotes"),
        ("catalog-v001.xml", f"<catalog>{' ' * (5 << 20)}</catalog>", "limit of 4 MiB"),
        ("catalog-v001.xml", '<catalog xml:base="http://["><uri name="a" uri="b"/></catalog>', "is no IRI"),
        ("k-idranges.owl", RANGES + "\n" * (1 << 20), "limit of 1 MiB"),
        ("k-idranges.owl", RANGES.replace("< 200", "< 2,000"), "plain digits"),
        ("a.json", nested_notes(120), "more than 100 deep"),
        ("a.trig", f"@prefix : <a:{'x' * 1000}> . :g {{ :a :b :c }}", "limit of 1,000"),
        ("a.nq", "<a:a> <a:b> <a:c> <a:g> .\n<a:a> <a:b> " + "<<( <a:a> <a:b> " * 50_000, "triple terms"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_a_limit_or_would_be_misread_is_refused(read, name, text, cause):
    with pytest.raises(AxiomlensError, match=cause):
        read(name, text)


@pytest.mark.parametrize("text", [ODK.replace("  ", "\t"), ODK + "#" * (256 << 10)], ids=["tabs", "large"])
def test_a_component_in_an_unusable_odk_file_counts_as_generated(read, text):
    assert "not valid YAML" in read("k-odk.yaml", text)
    assert read("k-odk.yaml", text.replace("c.owl", "d.owl")) is None


def test_id_ranges_with_any_line_ends(read):
    for ending in ("\r\n", "\r"):
        found = read("k-idranges.owl", RANGES.replace("\n", ending))
        assert [each.numbers for each in found] == [range(1, 100), range(100, 200)]


def test_a_node_type_is_read_in_any_case_or_else_listed(read):
    nodes = [{"id": "T:1", "type": "Class"}, {"id": "T:2", "type": "TERM"}]
    document = read("a.json", json.dumps({"graphs": [{"nodes": nodes}]}))
    assert document.statements == [m.Declaration(m.Class(OBO + "T_1"))]
    assert ["'TERM' is unknown" in part.reason for part in document.unread] == [True]
