"""Telling that an OBO file is cut off. It has no closing mark, so a cut shows only in what is unfinished."""

from collections.abc import Sequence

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Unread
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.model.signature import signature

_FEWEST_STANZAS, _FEWEST_LOST = 20, 3  # To tell a cut from a fragment that was written by hand
_CUT_OFF = "the file seems to be cut off: {}. Restore it, or download it again"


def check_end(
    file: OboFile, unread: Sequence[Unread], entities: Sequence[m.Entity], statements: Sequence[m.Statement]
) -> list[Unread]:
    """Refuse a file that ends inside a line. A cut at a line end may be meant, so it is only listed."""
    is_ended = file.text.endswith("\n")
    lost = _lost(file, entities, statements, is_ended)
    if is_ended and not lost:
        return []
    last = file.text.count("\n") + (not is_ended)
    shown = f"{len(lost)} ids whose stanzas would follow have none, such as {min(lost, default='')}"
    if is_ended:
        return [
            Unread(shown, _CUT_OFF.format("its terms are in order, and stop before ids that they use"), last)
        ]
    if unread and unread[-1].line == last:
        raise ParseError(_CUT_OFF.format(f"it ends in an unfinished line ({unread[-1].reason})"), last)
    if file.stanzas and not file.id_of(file.stanzas[-1]):
        raise ParseError(_CUT_OFF.format("its last stanza has no id"), last)
    if lost:
        cause = _CUT_OFF.format(f"its last line has no line end, and {shown}")
        raise ParseError(f"{cause}. If it is whole, end its last line", last)
    return []


def _lost(
    file: OboFile, entities: Sequence[m.Entity], statements: Sequence[m.Statement], is_ended: bool
) -> list[str]:
    """The ids that a cut seems to have taken. Tools write the terms in the order of their ids, then typedefs.

    A file whose last line is ended must show more: that its terms are in order, and that none is missing among
    them, as some would be in a selection.
    """
    if len(entities) < _FEWEST_STANZAS or file.header.imports or not isinstance(entities[-1], m.Class):
        return []
    final = entities[-1].iri
    space = final.rpartition("_")[0] + "_"
    own = [entity.iri for entity in entities if entity.iri.startswith(space)]
    if is_ended and (own != sorted(own) or any(stanza.kind != tags.TERM for stanza in file.stanzas)):
        return []
    axioms = (each.axiom if type(each) is m.Annotated else each for each in statements)
    parents = {axiom.sup for axiom in axioms if type(axiom) is m.SubClassOf}.difference(entities)
    dangling = signature(*parents).difference(entities)
    terms = [each.iri for each in dangling if isinstance(each, m.Class) and each.iri.startswith(space)]
    lost = [iri for iri in terms if iri > final]
    if not is_ended:
        lost += [each.iri for each in dangling if isinstance(each, m.ObjectProperty)]
    if len(lost) < _FEWEST_LOST or (is_ended and len(lost) < len(terms)):
        return []
    return list(map(file.mapping.ids.id, lost))
