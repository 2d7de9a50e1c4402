"""The W3C OWL 2 conformance cases."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.rdf.rdfxml import parse_rdfxml
from axiomlens.owl.model.iris import RDF, local_name

TEST = "http://www.w3.org/2007/OWL/testOntology#"
SYNTAXES = {"rdfXml": Syntax.RDFXML, "fs": Syntax.FUNCTIONAL, "owlXml": Syntax.OWLXML}


@dataclass(frozen=True)
class Case:
    """Each ontology is given as its text in one or more syntaxes, and is empty where the case has none."""

    identifier: str
    status: str  # Approved, Proposed, Extracredit or "".
    kinds: frozenset[str]  # ConsistencyTest, InconsistencyTest, PositiveEntailmentTest, ...
    species: frozenset[str]  # DL, FULL
    semantics: frozenset[str]  # DIRECT, RDF-BASED
    profiles: frozenset[str]  # EL, QL, RL
    premise: dict[Syntax, str]
    conclusion: dict[Syntax, str]
    non_conclusion: dict[Syntax, str]
    imports: dict[str, dict[Syntax, str]]  # By the IRI that is imported.


@cache
def cases(data: Path, status: str = "Approved") -> list[Case]:
    """The cases of that status, by identifier."""
    text = gzip.decompress((data / "conformance/w3c-owl2/all.rdf.gz").read_bytes())
    nodes: dict[Any, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in parse_rdfxml(text, TEST).triples:
        nodes[subject][predicate.removeprefix(TEST)].append(getattr(value, "lexical", value))

    def names(values: list[str]) -> frozenset[str]:
        return frozenset(map(local_name, values))

    def texts(node: dict[str, list[str]], role: str) -> dict[Syntax, str]:
        keys = {syntax: f"{prefix}{role}Ontology" for prefix, syntax in SYNTAXES.items()}
        return {syntax: node[key][0] for syntax, key in keys.items() if key in node}

    found = [
        Case(
            node["identifier"][0],
            "".join(names(node["status"])),
            names(node[RDF + "type"]) - {"TestCase"},
            names(node["species"]),
            names(node["semantics"]),
            names(node["profile"]),
            texts(node, "Premise") or texts(node, "Input"),
            texts(node, "Conclusion"),
            texts(node, "NonConclusion"),
            {
                nodes[key]["importedOntologyIRI"][0]: texts(nodes[key], "Input")
                for key in node["importedOntology"]
            },
        )
        for node in list(nodes.values())
        if "identifier" in node
    ]
    return sorted((case for case in found if case.status == status), key=lambda case: case.identifier)
