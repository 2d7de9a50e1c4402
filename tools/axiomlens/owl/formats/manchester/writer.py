"""Writes Manchester syntax, by editing an empty file.

A frame declares its entity, and every name needs one, so the file declares all that it uses.
"""

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, WrittenText
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.formats.common.spelling import prefixes_to_write
from axiomlens.owl.formats.manchester.clauses import ManchesterRenderer
from axiomlens.owl.formats.manchester.editor import edit
from axiomlens.owl.formats.manchester.expressible import as_stored, file_clause, needs_frame
from axiomlens.owl.formats.manchester.names import full_name
from axiomlens.owl.model.signature import signature

_RENDERER = ManchesterRenderer(lambda entity: full_name(entity.iri))


def write(document: Document) -> WrittenText:
    used = signature(*document.statements, *document.annotations)
    iris = {entity.iri for entity in used}

    def is_writable(statement: m.Statement) -> bool:
        try:
            file_clause(statement, _RENDERER)
            _RENDERER.annotations(m.annotations_of(statement))
        except AxiomlensError:
            return False
        return not isinstance(subject := home(statement), str) or subject in iris

    statements: list[m.Statement] = [m.Declaration(entity) for entity in used if needs_frame(entity)]
    statements, omitted = list(filter(is_writable, statements)), []
    for statement in document.statements:
        if is_writable(stored := as_stored(statement)):
            statements.append(stored)
        else:  # It may be only the annotations that cannot be written.
            omitted.append(statement)
            statements += filter(is_writable, [m.bare(stored)])
    patch = Patch(statements, header=document.header, prefixes=prefixes_to_write(document))
    return WrittenText(edit(b"", Document([]), patch).decode(), tuple(omitted))
