"""An OBO file's text as stanzas, with what its header and typedefs say about how to read them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.header import OboHeader, ids_of
from axiomlens.owl.formats.obo.mapping import LineMapping, is_true
from axiomlens.owl.formats.obo.syntax import Clause, Stanza, clause_on, stanzas


class OboFile:
    """A file's stanzas, and the mapping that its header and its `[Typedef]` stanzas set up."""

    def __init__(self, text: str, base: str, outer: LineMapping | None = None) -> None:
        """`outer` is the mapping of an ontology that the text is a fragment for."""
        self.text = text if "\n" in text else text.replace("\r", "\n")
        self.head, *self.stanzas = stanzas(self.text)
        self.mapping = self._mapping(outer or LineMapping(ids_of(self.clauses(self.head))))
        self.header = OboHeader(self.mapping, base)
        defaults = [clause.text for clause in self.clauses(self.head) if clause.tag == "default-namespace"]
        self.default_namespace = defaults[-1] if defaults else None

    def lines(self, stanza: Stanza) -> list[str]:
        """The lines below the stanza's heading."""
        lines = self.text[stanza.start : stanza.end].split("\n")
        return lines[1:] if stanza.kind else lines

    def clauses(self, stanza: Stanza) -> Iterator[Clause]:
        return filter(None, map(clause_on, self.lines(stanza)))

    def id_of(self, stanza: Stanza) -> str | None:
        return stanza.plain_id or next(
            (" ".join(c.words) for c in self.clauses(stanza) if c.tag == "id"), None
        )

    def _mapping(self, outer: LineMapping) -> LineMapping:
        ids = outer.ids
        xrefs: dict[str, list[str]] = defaultdict(list)
        flagged: dict[str, list[str]] = {"is_metadata_tag": [], "is_class_level": []}
        for stanza in self.stanzas:
            if stanza.kind == tags.TYPEDEF and (name := self.id_of(stanza)):
                for clause in self.clauses(stanza):
                    if clause.tag == "xref" and ":" not in name and clause.words[0] != name:
                        xrefs[name].append(clause.words[0])
                    with suppress(Unreadable):
                        if clause.tag in flagged and is_true(clause):
                            flagged[clause.tag].append(name)
        for name, targets in xrefs.items():
            preferred = [target for target in targets if target.startswith(tags.RELATION_SPACES)]
            ids.shorthands[name] = preferred[-1] if preferred else targets[0]
        metadata, class_level = (set(map(ids.iri, names)) for names in flagged.values())
        return LineMapping(ids, metadata.union(outer.metadata), class_level.union(outer.class_level))
