"""Keeping account of the triples that no statement took."""

from contextlib import suppress

from axiomlens.owl.document import Unread
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.rdf.axioms import PARTS
from axiomlens.owl.formats.rdf.expressions import ExpressionReader
from axiomlens.owl.formats.rdf.terms import FIRST, Term, Triple, is_blank, show
from axiomlens.owl.model.iris import OWL, SHACL

_MOST_SHOWN = 8


class UnreadTriples:
    """Collects each unread part with its triples."""

    def __init__(self, read: ExpressionReader) -> None:
        self.unread: dict[Unread, list[Triple]] = {}
        self._read = read
        self._graph = read.graph
        self.covered: set[Term] = set()  # Blank nodes inside what has been reported.

    def report(self, triples: list[Triple], reason: str, matters: bool = True) -> None:
        """List some triples about one subject as an unread part."""
        subject = triples[0][0]
        said = " ; ".join(f"{show(p)} {self._outline(value)}" for _, p, value in triples[:_MOST_SHOWN])
        is_part = len(triples) == 1 and len(self._graph.about.get(subject, ())) > 1
        text = f"{self._outline(subject) if is_part else show(subject)} {said}"
        self.unread.setdefault(Unread(text, reason, matters=matters), []).extend(triples)
        self._cover([subject, *(value for _, _, value in triples)])

    def _cover(self, pending: list[Term]) -> None:
        for node in pending:
            if isinstance(node, str) and is_blank(node) and node not in self.covered:
                self.covered.add(node)
                pending += (value for _, _, value in self._graph.about.get(node, ()))

    def report_repeated_members(self) -> None:
        """List each disjointness that repeats a member. Some tools drop the repeat, and others take it for empty."""
        for name in ("members", "distinctMembers", "disjointUnionOf"):
            for triple in self._graph.using.get(OWL + name, ()):
                members: list[Term] = []
                with suppress(Unreadable):  # Reported with its axiom.
                    members = list(self._graph.cells(triple[2]).values())
                if 1 < len(set(members)) < len(members):
                    self.report([triple], "it repeats a member, which tools read in different ways")

    def report_unused_parts(self) -> None:
        """List the expressions and RDF lists that no axiom holds."""
        graph, read = self._graph, self._read
        parts = {node: None for part in sorted(PARTS) for node, _, _ in graph.using.get(part, ())}
        if not (unused := {node: None for node in parts if node not in read.used}):
            return
        uses = [t for triples in graph.using.values() for t in triples if t[2] in unused and is_blank(t[2])]
        self._report_shapes([triple for triple in uses if triple[1].startswith(SHACL)])
        for triple in uses:
            if triple[1] not in PARTS and triple[2] not in self.covered:
                self.report(
                    [triple], f"OWL has no place for a list or expression as a value of {show(triple[1])}"
                )
        inner = {value for _, _, value in uses}
        for node in sorted(unused, key=inner.__contains__):
            if node in self.covered or node in read.used:
                continue
            triples = [triple for triple in graph.about[node] if triple[1] in PARTS]
            if is_blank(node) and node not in inner and graph.values(node, FIRST):
                # rdflib leaves these behind.
                self.report(triples, "it is a list that nothing uses", matters=False)
                continue
            try:  # A whole expression that nothing uses says nothing, so nothing is lost.
                if not is_blank(node):
                    raise Unreadable("it is an incomplete expression, or a list that no axiom uses")
                (read.data_range if read.kinds.is_data_range(node) else read.class_expression)(node)
            except Unreadable as error:
                self.report(triples, str(error))

    def _report_shapes(self, triples: list[Triple]) -> None:
        """List SHACL's lists as one part, since a file may have hundreds and none is an axiom."""
        if triples:
            names = ", ".join(sorted({f"sh:{prop.removeprefix(SHACL)}" for _, prop, _ in triples}))
            reason = "they are SHACL constraints, which have no meaning in OWL"
            self.unread[Unread(f"The lists under {names}", reason, matters=False)] = triples
            self._cover([value for _, _, value in triples])

    def _outline(self, term: Term) -> str:
        inner = self._graph.about.get(term, []) if isinstance(term, str) and is_blank(term) else []
        parts = " ; ".join(f"{show(predicate)} {show(value)}" for _, predicate, value in inner[:_MOST_SHOWN])
        return f"[ {parts} ]" if parts else show(term)
