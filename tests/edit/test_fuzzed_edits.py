"""Damaged edits through MCP give a clear error, or a change that can be applied and taken back to the byte."""

import random

import pytest

from axiomlens_evals.client import ToolFailed
from tests.edit.editing import SYNTAXES, contents, edit, saved
from tests.served import served

KITCHEN = """+Class K:0001 vessel
+Class K:0002 pot
+Class K:0003 lid
+ObjectProperty K:0004 covers
SubClassOf(K:0002 K:0001)
SubClassOf(K:0003 ObjectSomeValuesFrom(K:0004 K:0002))
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "PMID:1") oboInOwl:hasExactSynonym K:0002 "olla")"""
EDITS = [
    edit("create", "wok", target="vessel", text="A pan.", xrefs=["PMID:2"], id="K:0050", language="en"),
    edit("rename", "pot", text="jar"),
    edit("define", "lid", text="A top.", xrefs=["PMID:2"]),
    edit("synonym", "pot", text="jar", old="olla", scope="broad"),
    edit("annotate", "pot", property="xref", text='W:2 "A title"'),
    edit("annotate", "pot", property="rdfs:seeAlso", text="<http://example.org/pots>"),
    edit("annotate", property="version", text="2024-01-01"),
    edit("move", "pot", target="lid", old="vessel"),
    edit("obsolete", "pot", target="vessel", text="Too vague."),
    edit("merge", "lid", target="vessel"),
    edit("delete", "pot"),
    edit("change_id", "pot", id="K:0077"),
    edit("add", text="lid SubClassOf covers some vessel"),
    edit("add", text="[Term]\nid: K:0060\nname: cup\nis_a: K:0001"),
    edit("remove", text="SubClassOf(K:0002 K:0001)"),
]
PIECES = [*"\"'\\\n\r\t\x00\x0b\ufeff<>&[]{}()!#:@%|é²", "]]>", "^^", "owl:Thing", "rdf:type", "_:b", " not "]
WRONG_TYPES = [None, "", 0, True, [], [None], {"a": 1}]


def damaged(rng):
    fields = dict(rng.choice(EDITS))
    name = rng.choice([name for name in fields if name != "action"])
    if isinstance(text := fields[name], str) and rng.random() < 0.8:
        at = rng.randint(0, len(text))
        fields[name] = text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 2) :]
    else:
        fields[name] = rng.choice(WRONG_TYPES)
    return fields


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_damaged_edit_leaves_the_file_intact(tmp_path, syntax):
    path, rng, applied = saved(tmp_path / "k.owl", KITCHEN, syntax), random.Random(syntax.value), 0
    original = contents(tmp_path)
    with served(tmp_path) as client:
        for _ in range(40):
            edits = [damaged(rng)]
            try:
                preview = client.call("preview_change", ontology=path, edits=edits)
            except ToolFailed as error:
                assert "fault in axiomlens" not in str(error), edits
            else:
                assert "crashed" not in str(preview["refused_because"]), edits
                change = {"ontology": path, "change_id": preview["change_id"]}
                applied += client.call("apply_change", **change, force=True)["written"]
                client.call("undo_change", **change)
            assert contents(tmp_path) == original, edits
    assert applied
