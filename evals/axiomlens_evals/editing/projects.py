"""The real projects, unpacked as a user would have them."""

import subprocess
import tarfile
from pathlib import Path

# The file that a curator of each project would open.
MAIN_FILES = {
    "d3fend": "src/ontology/d3fend-protege.ttl",
    "eco": "src/ontology/eco-edit.owl",
    "ecrm": "ecrm_current.owl",
    "emmo": "emmo.ttl",
    "fibo": "LOAN/LoansGeneral/Loans.rdf",
    "gist": "ontologies/gistCore.ttl",
    "ro": "src/ontology/ro-edit.owl",
    "schema": "data/releases/30.0/schemaorg-current-https.ttl",
    "soma": "owl/SOMA.owl",
    "ssn": "ssn/rdf/ontology/core/ssn.ttl",
}


def unpacked(archive: Path, scratch: Path) -> Path:
    """The folder of a project, as a git work tree."""
    with tarfile.open(archive) as tar:
        tar.extractall(scratch, filter="data")
    folder = scratch / archive.name.partition(".")[0]
    subprocess.run(["git", "init", "-q", folder], check=True)
    return folder
