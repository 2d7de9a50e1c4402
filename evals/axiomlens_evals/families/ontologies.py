"""The ontologies that the placement model learns from and those it is scored on, which share no file."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.labels import is_comparable, live_children

# Each with the most classes to learn from.
TRAINING = {
    "cl/cl-edit.owl.gz": 2000,
    "skos/UAT.rdf.gz": 2000,
    "multilingual/dbpedia-ontology.ttl.gz": 750,
    "geofault/GeoFaultOntology.owl": 130,
    "small/pizza/pizza.owl": 90,
    "doid/imports/chebi_import.owl": 370,
    "doid/imports/hp_import.owl": 370,
    "doid/imports/so_import.owl": 220,
    "doid/imports/symp_import.owl": 500,
    "doid/imports/ncbitaxon_import.owl": 300,
    "large/go.obo.gz": 4500,
}
SCORED = {
    "ENVO": "envo/envo-2025-10-20.obo.gz",
    "DOID": "doid/doid.obo.gz",
    "Uberon": "uberon/uberon.obo.gz",
    "SWEET": "sweet/sweet.owl.gz",
}
ENVO_2021 = "envo/envo-2021-05-14.obo.gz"
EARLIER = {"ENVO": ENVO_2021, "DOID": "doid/doid.owl.gz"}


def opened(data: Path, names: Iterable[str]) -> Iterator[tuple[str, Ontology]]:
    """Each name is a key of `SCORED` or the path of any ontology."""
    for name in names:
        yield (name, load(data / SCORED[name])) if name in SCORED else (Path(name).name, load(name))


def leaves(ontology: Ontology, random: Random) -> list[tuple[m.Class, m.Class]]:
    """The ontology's own childless classes that have one parent, each with that parent, shuffled."""
    hierarchy = ontology.hierarchy
    found = [
        (cls, parents[0])
        for cls in own_classes(ontology)
        if not hierarchy.children(cls) and len(parents := hierarchy.parents(cls)) == 1
        if is_comparable(ontology, cls) and is_comparable(ontology, parents[0])
    ]
    random.shuffle(found)
    return found


class WrongParents:
    """Families of at least `size` children that a child of some parent is not below."""

    def __init__(self, ontology: Ontology, size: int) -> None:
        self._hierarchy = ontology.hierarchy
        self._families = {
            parent: None
            for parent in self._hierarchy.families
            if is_comparable(ontology, parent) and len(live_children(ontology, parent)) >= size
        }

    def random(self, parent: m.Class) -> list[m.Class]:
        return self._wrong(parent, self._families)

    def cousins(self, parent: m.Class) -> list[m.Class]:
        """Those headed by a sibling of the true parent."""
        hierarchy = self._hierarchy
        return self._wrong(
            parent, (c for above in hierarchy.parents(parent) for c in hierarchy.children(above))
        )

    def _wrong(self, parent: m.Class, options: Iterable[m.Class]) -> list[m.Class]:
        right = {parent, *self._hierarchy.ancestors(parent)}
        return [each for each in dict.fromkeys(options) if each in self._families and each not in right]
