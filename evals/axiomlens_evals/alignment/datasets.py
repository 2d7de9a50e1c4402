"""The public files that the built-in benchmarks and the training read, by their place in the data folder."""

import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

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
    "cl-craft": "cl/cl-craft.obo.gz",
    "esco": "mapping/melo/esco-occupations-labels.ttl.gz",
    "ontobiotope": "mapping/habitats/OntoBiotope_BioNLP-ST-2016.obo",
}
_ARCHIVED = {  # The folder of each archive, and the file in it.
    "eco": ("projects", "eco.obo"),
    "d3fend": ("projects", "src/ontology/d3fend-protege.ttl"),
    "schema": ("projects", "data/releases/30.0/schemaorg-current-https.ttl"),
    "fibo": ("projects", "FBC/AllFBC.rdf"),
    "psi-mi": ("history", "60.obo"),
}
PAPER = "geofault-benchmark"
CRAFT = "corpora/craft"
CORRUPTION = "corpora/acter/corp"
NCBI_DISEASE = "corpora/ncbi-disease"


def ontology_named(data: Path, name: str) -> Ontology:
    """One of `ONTOLOGIES`, the main file of an archived project, or any file."""
    if name in _ARCHIVED:
        place, file = _ARCHIVED[name]
        with tarfile.open(locate(data, f"{place}/{name}.tar.xz")) as archive, TemporaryDirectory() as folder:
            archive.extractall(folder, filter="data")
            return load(Path(folder, name, file))
    return load(locate(data, name) if name in ONTOLOGIES or (data / name).is_file() else name)


def locate(data: Path, place: str) -> Path:
    path = data / ONTOLOGIES.get(place, place)
    if not path.exists():
        raise AxiomlensError(
            f"{path} is missing. Name the data folder with --data; docs/benchmarks-search.md says where to "
            "get each file."
        )
    return path
