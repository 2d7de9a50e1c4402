"""The reasoners for all of OWL 2. Both read functional syntax that is written here, with made-up names."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import UnionType
from typing import Literal, NamedTuple, Protocol

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import process
from axiomlens.logic.questions import FRESH
from axiomlens.logic.simplified import BUILT_IN_PROPERTIES, without_repeats
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import full_iri, functional, ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import rewrite, signature

Axioms = Sequence[m.LogicalAxiom]
ReasonerName = Literal["rustdl", "hermit"]

_TESTED = m.Class(FRESH + "tested")
_SOUGHT = m.Class(FRESH + "sought")
_SOFT_SHARE = 0.6  # Of a time limit, after which rustdl should stop by itself and give what it has.
_STAND_INS: dict[m.Node, m.Node] = {
    m.TOP_OBJECT_PROPERTY: m.ObjectProperty(FRESH + "top"),
    m.BOTTOM_OBJECT_PROPERTY: m.ObjectProperty(FRESH + "bottom"),
    m.BOTTOM_DATA_PROPERTY: m.DataProperty(FRESH + "bottom"),
}


class Taxonomy(NamedTuple):
    inconsistent: bool
    unsatisfiable: set[m.Class]
    above: dict[m.Class, list[m.Class]]  # At least the direct superclasses and the equivalent classes.
    finished: bool


class Reasoner(Protocol):
    """What it finds is true. That it finds nothing means "no" only if it is `complete`.

    Its methods raise TimeoutError, `ReasonerCrash` or `ReasonerRefusal`.
    """

    name: str
    complete: bool
    quick_seconds: float  # What easy questions take at most. A reasoner is mostly either quick or stuck.

    def proves(self, axioms: Axioms, goal: m.SubClassOf, deadline: Deadline) -> bool: ...

    def classify(self, axioms: Axioms, deadline: Deadline) -> Taxonomy: ...


class _Writer:
    """Plain names spare a reasoner the IRIs that it would reject, and tell punned entities apart."""

    def __init__(self, renamed: type | UnionType) -> None:
        self._renamed = renamed
        self._aliases: dict[m.Node, m.Entity] = {}
        self._written: dict[m.LogicalAxiom, list[str]] = {}
        self.originals: dict[str, m.Node] = {m.THING.iri: m.THING, m.NOTHING.iri: m.NOTHING}

    def alias(self, node: m.Node) -> m.Entity | None:
        if isinstance(node, m.Datatype) or not isinstance(node, self._renamed):
            return None
        if isinstance(node, m.Entity) and is_builtin(node.iri):
            return node
        if node not in self._aliases:
            kind = type(node) if isinstance(node, m.Entity) else m.NamedIndividual
            alias = self._aliases[node] = kind(f"http://example.org/e{len(self._aliases)}")
            self.originals[alias.iri] = node
        return self._aliases[node]

    def document(self, axioms: Iterable[m.LogicalAxiom]) -> str:
        lines: dict[str, None] = {}
        for axiom in axioms:
            if axiom not in self._written:
                renamed = rewrite(without_repeats(axiom), self.alias)
                names = sorted(
                    functional(m.Declaration(e)) for e in signature(renamed) if not is_builtin(e.iri)
                )
                self._written[axiom] = [*names, functional(renamed)]
            lines.update(dict.fromkeys(self._written[axiom]))
        return "\n".join(["Ontology(<http://example.org/o>", *lines, ")"])

    def iri(self, cls: m.Class) -> str:
        return self._aliases[cls].iri

    def classes(self, iris: Iterable[str]) -> list[m.Class]:
        return [cls for iri in iris if isinstance(cls := self.originals.get(iri), m.Class)]


def _for_rustdl(axioms: Axioms) -> Axioms:
    """Without keys and rules, and with the top and bottom properties, which it doesn't know, spelled out."""
    kept = [axiom for axiom in axioms if not isinstance(axiom, m.HasKey | m.DLSafeRule)]
    used = _STAND_INS.keys() & set[m.Entity]().union(*map(signature, kept))
    if not used:
        return kept
    meanings = [axiom for name in ordered(used) for axiom in BUILT_IN_PROPERTIES[name]]
    return [rewrite(axiom, _STAND_INS.get) for axiom in (*kept, *meanings)]


class Rustdl:
    name = "rustdl"
    complete = False
    quick_seconds = 1.0

    def __init__(self) -> None:
        self._writer = _Writer(m.Entity | m.AnonymousIndividual)  # Only keys and rules could tell.

    def proves(self, axioms: Axioms, goal: m.SubClassOf, deadline: Deadline) -> bool:
        asked = [m.SubClassOf(_TESTED, goal.sub), m.SubClassOf(goal.sup, _SOUGHT)]
        text, iri = self._writer.document(_for_rustdl([*axioms, *asked])), self._writer.iri
        return bool(process.run("rustdl_subsumes", deadline, text=text, sub=iri(_TESTED), sup=iri(_SOUGHT)))

    def classify(self, axioms: Axioms, deadline: Deadline) -> Taxonomy:
        text, classes = self._writer.document(_for_rustdl(axioms)), self._writer.classes
        found = process.run("rustdl_classify", deadline, text=text, seconds=deadline.left * _SOFT_SHARE)
        above = {cls: classes(supers) for iri, supers in found["above"].items() for cls in classes([iri])}
        return Taxonomy(found["inconsistent"], set(classes(found["empty"])), above, found["ended"])


class Hermit:
    name = "HermiT"
    complete = True
    quick_seconds = 15.0

    def __init__(self) -> None:
        with needs_extra("hermit", "The HermiT reasoner"):
            import owlready2

        java = shutil.which(owlready2.JAVA_EXE)
        if java is None:
            raise AxiomlensError("HermiT needs Java, and there is none on the PATH. Install a Java runtime.")
        folder = Path(owlready2.__file__).parent / "hermit"
        self._java = {"java": java, "class_path": f"{folder}{os.pathsep}{folder / 'HermiT.jar'}"}
        self._writer = _Writer(m.Entity)

    def proves(self, axioms: Axioms, goal: m.SubClassOf, deadline: Deadline) -> bool:
        breach = [m.SubClassOf(_TESTED, goal.sub), m.SubClassOf(_TESTED, m.ObjectComplementOf(goal.sup))]
        text = self._writer.document([*axioms, *breach])
        options = [f"-k{full_iri(self._writer.iri(_TESTED))}"]
        output = process.run("hermit", deadline, text=text, options=options, **self._java)
        if "is satisfiable" in output:
            return False
        if output == "inconsistent" or "is not satisfiable" in output:
            return True
        raise process.ReasonerRefusal(output[:300])

    def classify(self, axioms: Axioms, deadline: Deadline) -> Taxonomy:
        output = process.run(
            "hermit", deadline, text=self._writer.document(axioms), options=["-c"], **self._java
        )
        above: dict[m.Class, list[m.Class]] = defaultdict(list)
        empty: set[m.Class] = set()
        for kind, arguments in re.findall(r"(SubClassOf|EquivalentClasses)\((.*?)\)", output):
            classes = self._writer.classes(re.findall(r"<(.*?)>", arguments))
            if m.NOTHING in classes:
                empty.update(classes if kind == "EquivalentClasses" else ())
            for cls in classes if kind == "EquivalentClasses" else classes[:1]:
                above[cls] += classes
        return Taxonomy(output == "inconsistent", empty - {m.NOTHING}, dict(above), finished=True)


def create(name: ReasonerName) -> Reasoner:
    return Hermit() if name == "hermit" else Rustdl()
