"""The line of a file at which to look for a problem. Readers keep no positions, so the text is searched."""

import re
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.problem import Problem, texts_of

# What opens an entity's description, with its name as the last group.
_OPENING = re.compile(
    r"^(?:id: *(\S+)"  # OBO
    r"|(?:# )?(?:Class|Individual|Datatype|\w+ ?Property): +(\S+)"  # Manchester, and the OWL API's comments
    r"|[ \t]*<[\w:.-]+ [^<>]*?rdf:(?:about|ID)=[\"']([^\"']+)"  # RDF/XML
    r"|[ \t]*Declaration\(\w+\(([^\s)]+)"  # Functional syntax
    r"|[ \t]*<Declaration>\s*<\w+ \w*IRI=\"([^\"]+)"  # OWL/XML
    r"|(<[^\s>]+>|[\w.-]*:\S+)(?=\s))",  # Turtle
    re.M,
)
_UNESCAPED = re.compile(r"[\w .()-]+", re.A)  # What every syntax writes as it is.


class Lines:
    """Where the entities of one file are described."""

    def __init__(self, path: Path) -> None:
        text = path.read_text("utf-8", errors="replace")
        self._text = "" if "\0" in text else text  # A compressed file has no lines to show.
        self._starts: list[int] = []
        self._openings: dict[str, list[re.Match[str]]] = defaultdict(list)
        for found in _OPENING.finditer(self._text):
            self._starts.append(found.start())
            name = _name(found)
            self._openings[re.split("[#/:;]", name)[-1]].append(found)
        self._breaks = [found.start() for found in re.finditer("\n", self._text)]

    def of(self, ontology: Ontology, problem: Problem) -> int | None:
        """The line of the text that the problem cites, or else of its concept's description or first use."""
        opening = self._opening(ontology, problem.concept) if problem.concept else None
        at = opening.start() if opening else self._first_use(ontology, problem.concept)
        if piece := max(_UNESCAPED.findall("".join(texts_of(problem)[:1])), key=len, default=""):
            following = bisect_right(self._starts, at or 0)
            end = self._starts[following] if following < len(self._starts) else len(self._text)
            if opening and (near := self._text.find(piece, opening.end(), end)) >= 0:
                at = near
            elif (first := self._text.find(piece)) >= 0 and self._text.find(piece, first + 1) < 0:
                at = first
        return None if at is None else bisect_right(self._breaks, at - 1) + 1

    def _first_use(self, ontology: Ontology, entity: m.Entity | None) -> int | None:
        if entity is None:
            return None
        names = (local_name(entity.iri), ontology.vocabulary.curie(entity.iri))
        uses = (re.compile(rf"{re.escape(name)}\b(?<!\w{re.escape(name)})") for name in names if name)
        return min((found.start() for each in uses if (found := each.search(self._text))), default=None)

    def _opening(self, ontology: Ontology, entity: m.Entity) -> re.Match[str] | None:
        """Of those with its local name: one with its very name, then no bare declaration, then the least nested."""
        vocabulary, local = ontology.vocabulary, local_name(entity.iri)

        def rank(found: re.Match[str]) -> tuple[bool, bool, int]:
            is_named = entity.iri in (_name(found), vocabulary.expand_curie(_name(found)))
            return not is_named, "Declaration" in found[0], len(found[0]) - len(found[0].lstrip())

        number = local.partition("_")[2]  # OBO writes `GO_1` as `GO:1`.
        by_id = (each for each in self._openings.get(number, ()) if not rank(each)[0])
        return min([*self._openings.get(local, ()), *by_id], key=rank, default=None)


def _name(opening: re.Match[str]) -> str:
    return opening[opening.lastindex or 0].strip("<>")
