"""The public files that the built-in benchmarks and the training read, by their place in the data folder."""

from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology

ONTOLOGIES = {
    "geofault": "geofault/GeoFaultOntology.owl",
    "envo": "envo/envo-2025-10-20.obo.gz",
    "doid": "doid/doid.obo.gz",
    "uberon": "uberon/uberon.obo.gz",
    "cl": "cl/cl-edit.owl.gz",
    "go": "large/go.obo.gz",
    "sweet": "sweet/sweet.owl.gz",
    "pizza": "small/pizza/pizza.owl",
    "wine": "small/wine/wine-food-merged.owl",
    "dcat": "multilingual/dcat3.ttl",
    "uat": "skos/UAT.rdf.gz",
    "dbpedia": "multilingual/dbpedia-ontology.ttl.gz",
}
PAPER = "geofault-benchmark"
CRAFT = "corpora/craft"
CORRUPTION = "corpora/acter/corp"
NCBI_DISEASE = "corpora/ncbi-disease"


def ontology_named(data: Path, name: str) -> Ontology:
    """One of `ONTOLOGIES`, or any file."""
    return load(locate(data, name) if name in ONTOLOGIES else name)


def locate(data: Path, place: str) -> Path:
    path = data / ONTOLOGIES.get(place, place)
    if not path.exists():
        raise AxiomlensError(
            f"{path} is missing. Name the data folder with --data; docs/benchmarks-search.md says where to "
            "get each file."
        )
    return path
