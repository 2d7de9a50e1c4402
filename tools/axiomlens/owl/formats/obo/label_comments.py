"""The `! label` comments after the ids in a line."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.comments import Labels
from axiomlens.owl.formats.common.splice import Splice
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.syntax import Stanza

_REFERRING = "|".join(sorted({*tags.IDS, "replaced_by", "consider", "property_value"} - tags.BOOLEAN))
_REFERENCE = re.compile(
    rf'\n(?P<tag>{_REFERRING}):(?P<ids>[^\n!{{"]++)(?:\{{(?:[^"}}\n]++|"(?:[^"\\\n]++|\\.)*+")*+\}}[ \t]*+)?'
    r"(?:![ \t]*+(?P<comment>[^\r\n]*\S))?"
)


def label_source(
    file: OboFile, stanzas: Mapping[m.Entity, list[Stanza]], labels: Labels
) -> Callable[[str], str | None]:
    """What gives the label to write for an IRI. It gives none where the file comments no ids of that sort.

    The label of an imported term may be known from another comment.
    """
    text = file.text

    @cache
    def imported() -> tuple[dict[str, str], bool]:
        """The comments on ids that have no stanza, and whether most such ids have one."""
        own = set(map(file.id_of, file.stanzas))
        targets = [
            (ids[-1], found["comment"], len(ids) == 1 or ":" not in ids[0])
            for found in _REFERENCE.finditer(text)
            if found["tag"] in ("is_a", "relationship", "intersection_of")
            and (ids := found["ids"].split())
            and ids[-1] not in own
        ]
        comments = {
            file.mapping.iri(name): comment for name, comment, is_alone in targets if comment and is_alone
        }
        return comments, 4 * sum(bool(comment) for _, comment, _ in targets) >= len(targets)

    @cache
    def label(iri: str) -> str | None:
        if iri in labels.changes and labels.after(iri):
            return labels.after(iri)
        own = (stanza for kind in tags.ENTITY_KINDS for stanza in stanzas.get(kind(iri), ()))
        if names := [
            clause.text for stanza in own for clause in file.clauses(stanza) if clause.tag == "name"
        ]:
            return None if iri in labels.changes else names[0]
        comments, are_commented = imported()
        return (labels.after(iri) if are_commented else None) or comments.get(iri)

    is_commented = "\nis_a:" not in text or re.search(r"\nis_a:[^\n!]*+!", text)
    return label if is_commented else lambda _: None


def follow_renames(text: str, renames: Mapping[str, tuple[str, str]]) -> Iterator[Splice]:
    """Put the new label in each comment that repeats the old one. `renames` has both for each id."""
    for found in _REFERENCE.finditer(text):
        if (comment := found["comment"]) and not renames.keys().isdisjoint(ids := found["ids"].split()):
            if ids[-1] in renames:
                old, new = (" ".join(label.split()) for label in renames[ids[-1]])
                is_repeated = comment == old or (len(ids) > 1 and comment.endswith(" " + old))
                comment = comment.removesuffix(old) + new if is_repeated else comment
            if len(ids) > 1 and ids[0] in renames:
                old, new = (" ".join(label.split()) for label in renames[ids[0]])
                is_repeated = ":" in ids[0] and f"{comment} ".startswith(old + " ")
                comment = new + comment.removeprefix(old) if is_repeated else comment
            yield Splice(*found.span("comment"), comment)
