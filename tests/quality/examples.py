"""Variants of the example ontology."""

from tests.served import COAST

NS = "https://example.org/coast#"


def coast(folder, extra="", replace=(), name="coast.omn"):
    text = COAST.read_text(encoding="utf-8")
    for old, new in replace:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    path = folder / name
    path.write_text(f"{text}\n{extra}\n", encoding="utf-8")
    return path


def frame(name, label, parent=None, definition=None, more=""):
    notes = f'rdfs:label "{label}"@en' + (f', skos:definition "{definition}"@en' if definition else "")
    return (
        f"Class: {name}\n  Annotations: {notes}\n"
        + (f"  SubClassOf: {parent}\n" if parent else "")
        + f"{more}\n"
    )


def functional(folder, *axioms, name="test.ofn", header=""):
    path = folder / name
    body = "\n".join(axioms)
    path.write_text(
        f"Prefix(:=<http://example.org/t#>)\nOntology(<http://example.org/{path.stem}> {header}\n{body}\n)\n"
    )
    return path


def obo(folder, *stanzas, name="xo.obo"):
    path = folder / name
    path.write_text("format-version: 1.2\nontology: xo\n" + "".join(f"\n[Term]\n{s}\n" for s in stanzas))
    return path


# The sea stack, filed among the animals.
MISPLACED = [
    (
        "SubClassOf: CoastalLandform, madeOf some Rock, formedBy some WaveErosion\n\nClass: Reef",
        "SubClassOf: Animal\n\nClass: Reef",
    )
]
