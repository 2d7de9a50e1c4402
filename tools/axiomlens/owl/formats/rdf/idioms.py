"""Choosing among triples that mean the same, by what a file already has."""

from collections import Counter
from collections.abc import Iterable, Sequence

from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair, pairs_within
from axiomlens.owl.formats.rdf.terms import TYPE, Triple, is_blank, is_unlabelled
from axiomlens.owl.model.iris import OWL, RDF, RDFS

_PROPERTY_TYPES = tuple(f"{OWL}{name}Property" for name in ("Object", "Datatype", "Annotation"))


class RdfIdioms:
    """Adapts the `new` descriptions of a patch to the file `content`, of which `sample` has some triples."""

    def __init__(self, sample: Sequence[Triple], content: bytes, new: Sequence[NodeDescription]) -> None:
        self._types = Counter(
            value for subject, predicate, value in sample if predicate == TYPE and not is_blank(subject)
        )
        nesting = {
            predicate for _, predicate, value in sample if isinstance(value, str) and is_unlabelled(value)
        }
        uses = Counter(value for _, value in pairs_within(new) if isinstance(value, str))
        nested = {
            value
            for d in new
            for p, value in d.pairs
            if isinstance(value, str) and p in nesting and d.subject
        }
        self._inner = {
            subject: pairs
            for subject, pairs in new
            if subject and is_blank(subject) and subject in nested and uses[subject] == 1
            if subject[2:].encode() not in content
            and not any(is_blank(v) for _, v in pairs if isinstance(v, str))
        }

    def applied(self, descriptions: Iterable[NodeDescription]) -> list[NodeDescription]:
        """The descriptions with RDFS's declarations in an RDFS file, and blank nodes nested where it nests."""
        return [
            NodeDescription(subject, [self._pair(pair, subject, pairs) for pair in pairs])
            for subject, pairs in descriptions
            if subject not in self._inner
        ]

    def _pair(self, pair: Pair, subject: str | None, pairs: list[Pair]) -> Pair:
        (predicate, value), types = pair, self._types
        if isinstance(value, str) and value in self._inner:
            return predicate, NodeDescription(None, self._inner[value])
        if predicate != TYPE or not subject or is_blank(subject):
            return pair
        if value == OWL + "Class" and types[RDFS + "Class"] > 2 * types[OWL + "Class"]:
            return TYPE, RDFS + "Class"
        if value in _PROPERTY_TYPES and types[RDF + "Property"] > 2 * sum(
            types[each] for each in _PROPERTY_TYPES
        ):
            # An rdf:Property is read as an annotation property, unless its range tells another kind.
            has_range = any(other == RDFS + "range" for other, _ in pairs)
            if has_range != (value == OWL + "AnnotationProperty"):
                return TYPE, RDF + "Property"
        return pair
