"""What the OWL API reads in a file, in our model. Answers are cached by content."""

import tempfile
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.loading import read_document
from axiomlens.runtime.folders import cache_folder
from axiomlens_evals.owlapi.java import OwlApiError, import_arguments, run, version

_DUMP = Path(__file__).with_name("Dump.java")
_REFUSED = b"REFUSED "


def logical_axioms(path: Path, imports: Mapping[str, Path] | None = None) -> set[m.Axiom]:
    """The logical axioms of a file and of those imports that `imports` gives files for."""
    return {m.bare(statement) for statement in read([path], imports, logical=True)[0].statements}


def read(
    paths: Sequence[Path], imports: Mapping[str, Path] | None = None, *, logical: bool = False
) -> list[Document]:
    """`read_each`, for files that must all load."""
    documents = []
    for result in read_each(paths, imports, logical=logical):
        if isinstance(result, OwlApiError):
            raise result
        documents.append(result)
    return documents


def read_each(
    paths: Sequence[Path], imports: Mapping[str, Path] | None = None, *, logical: bool = False
) -> list[Document | OwlApiError]:
    """Each file's header with the statements of its imports closure, from one start of the JVM at most."""
    imports, scope = imports or {}, "logical" if logical else "all"
    shared = blake2b(f"{version(_DUMP)} {scope} {sorted(imports)}".encode(), digest_size=12)
    for iri in sorted(imports):
        shared.update(imports[iri].read_bytes())
    folder = cache_folder("owlapi", "read")
    answers = {}
    for path in paths:
        key = shared.copy()
        key.update(path.read_bytes())
        answers[path] = folder / f"{key.hexdigest()}.ofn"
    if asked := {answer.name: path for path, answer in answers.items() if not answer.exists()}:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            pairs = [part for name, path in asked.items() for part in (path, Path(scratch, name))]
            run(_DUMP, *import_arguments(imports), scope, *pairs)
            for name in asked:
                Path(scratch, name).replace(folder / name)
    return [_document(path, answers[path].read_bytes()) for path in paths]


def _document(path: Path, answer: bytes) -> Document | OwlApiError:
    if answer.startswith(_REFUSED):
        lines = answer.removeprefix(_REFUSED).decode().splitlines()
        causes = [line[:200] for line in lines if line.strip() and not line.startswith((" ", "-"))]
        return OwlApiError(f"The OWL API refuses {path}: " + "\n".join(dict.fromkeys(causes)))
    return read_document(answer, syntax=Syntax.FUNCTIONAL)
