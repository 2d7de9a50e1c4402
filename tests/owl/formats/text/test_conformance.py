"""Our readers against the OWL API's, statement by statement."""

import re

import pytest

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import XSD
from axiomlens.owl.model.signature import rewrite
from axiomlens_evals.conformance import w3c_cases
from tests.oracle import owl_api
from tests.owl.formats.text.samples import REAL_FILES, SYNTAXES, read_file, unlabelled

EXPLAINED = {
    "primer.manchestersyntax.txt",  # The OWL API refuses it, as it uses names that have no frame.
    "DisjointSelf.owl",  # It turns DisjointClasses(C C) into the equivalent DisjointClasses(C owl:Thing).
}


def normal(node):
    """The OWL API respells numbers, and writes `ObjectIntersectionOf(A A)` as `A`."""
    if isinstance(node, m.Literal) and node.datatype in (XSD + "integer", XSD + "float"):
        number = int(node.lexical) if node.datatype == XSD + "integer" else float(node.lexical)
        return m.Literal(f"{number:.1e}" if re.search("[eE]", node.lexical) else str(number), node.datatype)
    if isinstance(node, m.ObjectIntersectionOf | m.ObjectUnionOf):
        members = frozenset(rewrite(each, normal) for each in node.operands)
        return next(iter(members)) if len(members) == 1 else type(node)(members)
    return None


def content(document):
    header = document.iri, document.version_iri, set(document.imports), document.annotations
    return header, {rewrite(each, normal) for each in unlabelled(document.statements)}


@pytest.fixture
def paths(data, tmp_path):
    found = [*(data / name for name in REAL_FILES), *sorted((data / "conformance/elk").rglob("*.owl"))]
    for case in w3c_cases.cases(data):
        for role, texts in enumerate(
            [case.premise, case.conclusion, case.non_conclusion, *case.imports.values()]
        ):
            for syntax in texts.keys() & SYNTAXES:
                found.append(tmp_path / f"{case.identifier}-{role}.{syntax}")
                found[-1].write_text(texts[syntax], encoding="utf-8")
    assert len(found) > 200
    return found


def test_shared_files_and_approved_w3c_cases_read_without_loss(paths):
    unread = {path.name: len(parts) for path in paths if (parts := read_file(path).unread)}
    assert unread == {
        "tawny-pizza.owl": 4,  # Each is about one individual alone, which OWL 2 does not allow.
        "DisjointSelf.owl": 1,  # A repeated operand.
    }


def test_every_statement_equals_the_owl_apis(paths):
    differing = {
        path.name
        for path, theirs in zip(paths, owl_api().read_each(paths), strict=True)
        if isinstance(theirs, Exception) or content(theirs) != content(read_file(path))
    }
    assert differing == EXPLAINED
