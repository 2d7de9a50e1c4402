"""`start` and `import`: the actions on a file as a whole."""

import os

from axiomlens.edit import values
from axiomlens.edit.change import Change
from axiomlens.edit.header import IMPORTS, THIS_ONTOLOGY
from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_absolute
from axiomlens.runtime import access


def start(change: Change, edit: Edit) -> str:
    scope, iri = change.scope, (edit.id or "").strip().removeprefix("<").removesuffix(">")
    path = access.current().locate(scope.path.parent / edit.file) if edit.file else scope.path
    if os.path.lexists(path) or path in scope.started:
        raise AxiomlensError(f"{path.name} exists already. Leave out `start` to edit it, or name a new file.")
    if not is_absolute(iri) or len(iri.split()) > 1:
        raise AxiomlensError(f"{iri!r} is no IRI. Give the ontology one such as https://example.org/pots.")
    headers = ((file, scope.project.finder.header[file]) for file in scope.project.files)
    if twin := next((file for file, header in headers if header and iri in header.names), None):
        change.notes.append(f"{scope.shown(twin)} has this ontology IRI too, so an import may find either.")
    scope.start(path, iri)
    return f"Start {scope.shown(path)} as the ontology {iri}"


def import_(change: Change, edit: Edit) -> str:
    plan, scope, path = change.plan, change.scope, change.file_for(edit, None)
    vocabulary, name, done = scope.ontology.vocabulary, scope.shown(path), []
    scope.source(path)
    stated = [each for each in plan.annotations(THIS_ONTOLOGY, [IMPORTS.iri]) if each.path == path]
    if edit.old:
        found = values.matching(stated, edit.old, vocabulary) or values.matching(
            stated, _iri(change, edit.old), vocabulary
        )
        if not found:
            raise AxiomlensError(
                f"{name} does not import {edit.old}. It imports {values.listed(stated) or 'nothing'}."
            )
        plan.remove(found[0])
        done.append(f"stop importing {found[0].text}")
    if edit.text:
        iri = _iri(change, edit.text)
        if not plan.add(path, m.AnnotationAssertion(IMPORTS, THIS_ONTOLOGY, iri)):
            change.notes.append(f"{name} already imports {iri}.")
        done.append(f"import {iri}")
    reimported = scope.reimport(path, plan.header(path))
    if missing := set(reimported.missing_imports).difference(scope.snapshot(path).missing_imports):
        change.notes.append(
            f"No file of the project is {', '.join(sorted(missing))}, and nothing is fetched, so the check "
            "leaves it out. Put it in the project, or map it in catalog-v001.xml."
        )
    return f"Make {name} {' and '.join(done)}"


def _iri(change: Change, text: str) -> str:
    """An import is given by its IRI, or by its file."""
    text = text.strip().removeprefix("<").removesuffix(">")
    if is_absolute(text) and ("://" in text or text.startswith("urn:")):
        return text
    path = change.scope.locate(text)
    if iri := change.scope.snapshot(path).root.document.iri:
        return iri
    raise AxiomlensError(f"{path.name} has no ontology IRI, so it can't be imported. Give it one first.")
