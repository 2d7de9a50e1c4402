"""Looking for a name in the files of a project that an ontology does not import."""

import re
from contextlib import suppress
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.operations.views import shown_path
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.project import project_of

_LARGEST_FILE = 4 << 20  # Bytes. A misspelt name must not cost the reading of a large release.
_MOST_READ = 4


def unknown(ontology: Ontology, name: str) -> AxiomlensError:
    """The error for a name that the ontology lacks. It says which other file has it, if one does."""
    if not (path := _file_with(ontology, name)):
        return ontology.vocabulary.lookup.unknown(name)
    return AxiomlensError(
        f"{name[:200]!r} is not in {ontology.path.name} or its imports, but {shown_path(ontology, path)} has it. "
        "Give that file as `ontology`."
    )


def _file_with(ontology: Ontology, name: str) -> Path | None:
    """Only the files whose text has the name most often are read. One that describes it beats one that uses it."""
    iri = ontology.vocabulary.expand_curie(name) or name
    word = re.compile(
        rb"(?i)(?<![a-z0-9])%s(?![a-z0-9])" % re.escape(local_name(iri).encode(errors="replace"))
    )
    project, loaded = project_of(ontology.path), {source.path for source in ontology.sources}
    counts: dict[Path, int] = {}
    for path in set(project.files) - loaded:
        with suppress(OSError):
            if path.stat().st_size <= _LARGEST_FILE and (count := len(word.findall(path.read_bytes()))):
                counts[path] = count
    found: dict[Path, int] = {}
    for path in sorted(counts, key=lambda each: (not project.is_own(each), -counts[each], each))[:_MOST_READ]:
        with suppress(AxiomlensError):
            other = load(path, imports=False)
            for entity in other.vocabulary.find(iri, strict=True):
                found[path] = len(other.annotations.get(entity.iri, ()))
    return max(found, key=lambda each: (project.is_own(each), found[each]), default=None)
