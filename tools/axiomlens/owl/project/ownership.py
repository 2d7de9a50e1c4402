"""Which classes and axioms are this file's to change, rather than imported or copied from elsewhere."""

import re
from collections import Counter

from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.iris import OBO, local_name
from axiomlens.owl.ontology import Ontology, indexed

_ID_SPACE = re.compile(re.escape(OBO) + r"([A-Za-z]\w*?)_")


@indexed()
def imported_axioms(ontology: Ontology) -> set[m.Axiom]:
    """An edit to the root file can't remove these."""
    return {m.bare(each) for source in ontology.sources[1:] for each in source.document.statements}


@indexed()
def own_classes(ontology: Ontology) -> dict[m.Class, None]:
    """The live classes that no import describes, less those that carry another OBO ontology's ids."""
    described = {cls.iri for axiom in imported_axioms(ontology) for cls, _ in told_superclasses(axiom)} | {
        axiom.subject for axiom in imported_axioms(ontology) if type(axiom) is m.AnnotationAssertion
    }
    local = [cls for cls in ontology.live_classes if cls.iri not in described]
    if ontology.missing_imports and local:  # A bare name from another namespace is likely one of theirs.
        labels, parents = ontology.vocabulary.labels, ontology.hierarchy.parents
        known = {cls: None for cls in local if cls.iri in labels or parents(cls)}
        namespace = Counter(map(_namespace, known or local)).most_common(1)[0][0]
        local = [cls for cls in local if cls in known or _namespace(cls) == namespace]
    spaces = [found[1].lower() if (found := _ID_SPACE.match(cls.iri)) else "" for cls in local]
    counts = Counter(spaces)
    named = re.split(r"[.\-/]", (ontology.root.document.iri or "").removeprefix(OBO))[0].lower()
    home = named if named and named in counts else max(counts, key=counts.__getitem__, default="")
    return {cls: None for cls, space in zip(local, spaces, strict=True) if space in (home, "")}


def _namespace(cls: m.Class) -> str:
    return cls.iri.removesuffix(local_name(cls.iri))


def parent_axioms(ontology: Ontology, child: m.Class, parent: m.Class) -> list[m.SubClassOf]:
    """The axioms that state this link, or none if a logical definition or an import would keep it anyway."""
    stating = [
        each for each in ontology.mentions.get(child, ()) if (child, parent) in told_superclasses(each)
    ]
    plain = [each for each in stating if type(each) is m.SubClassOf and each not in imported_axioms(ontology)]
    return plain if len(plain) == len(stating) else []
