"""BM25 over each axiom's sentence and the synonyms and definitions of the entities in it.

An axiom's words are those of its entities, so the index is by entity and no sentence has to be written out.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.ranking.top import largest
from axiomlens.search.chunks import RankedRows, chunks_of, diversified
from axiomlens.search.concepts.graph import AxiomRole
from axiomlens.search.concepts.index import index_of
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.tokens import STOP, TOKEN, stems
from axiomlens.search.hits import Hit, quoted
from axiomlens.search.text import words

WEAK = 0.25

_K1, _B = 1.2, 0.75
# How much one occurrence of a word counts, by where it is.
_IN_NAME = {NameKind.LABEL: 1.0, NameKind.EXACT: 0.8, NameKind.LOOSE: 0.5, NameKind.VALUE: 0.5}
_IN_DEFINITION = 0.25
_IN_WORDING = 0.8
_BY_ROLE = {
    AxiomRole.DEFINES: 1.0, AxiomRole.PLACES: 1.0, AxiomRole.DESCRIBES: 0.95, AxiomRole.CONSTRAINS: 0.8,
    AxiomRole.CHILD: 0.55, AxiomRole.USES: 0.55, AxiomRole.OF_PUN: 0.3,
}  # fmt: skip
_TELLING_WORDS = 6  # A score of 1 would match this many of the text's rarest words perfectly.
_PLAIN = (
    m.Entity | m.SubClassOf | m.EquivalentClasses | m.ObjectSomeValuesFrom | m.ObjectIntersectionOf
    | m.ClassAssertion | m.ObjectPropertyAssertion
)  # fmt: skip


def search(ontology: Ontology, text: str, k: int) -> list[Hit]:
    keywords, chunks = _keywords(ontology), chunks_of(text)
    axioms = keywords.graph.axioms
    rankings = [keywords.rank(chunk, k) for chunk in chunks]
    return [
        Hit(axioms[row], score, keywords.why(chunks[chunk], row))
        for chunk, row, score in diversified(rankings, axioms, k)
    ]


class _Keywords:
    def __init__(self, ontology: Ontology) -> None:
        index = index_of(ontology)
        self.graph, self.lexicon = graph, lexicon = index.graph, index.lexicon
        lengths = lexicon.words.sizes
        relative = lengths / max(1.0, lengths.sum() / max(1, len(lengths)))
        self._name_counts = np.array([_IN_NAME[kind] for kind in NameKind])[lexicon.kind] / (
            1 - _B + _B * relative
        )
        self._role_counts = np.array([_BY_ROLE[role] for role in AxiomRole])

        # Words such as "disjoint" or "at most 3" are in no name.
        self._worded: dict[str, list[int]] = defaultdict(list)
        for row, axiom in enumerate(graph.axioms):
            if not _is_plain(axiom) and len(members := graph.members.row(row)):
                named = {stem for member in members for stem in _terms(lexicon.texts[member])}
                for stem in _terms(verbalizer(ontology).sentence(axiom)).keys() - named:
                    self._worded[stem].append(row)

    def rank(self, text: str, n: int) -> RankedRows:
        total = len(self.graph.axioms)
        scores, counts = np.zeros(total), np.zeros(total)
        rarities = []
        for stem in _terms(text):
            rows, each = self._postings(stem)
            np.maximum.at(counts, rows, each)
            holders = np.flatnonzero(counts > 0) if len(rows) > 1000 else np.unique(rows)
            rarities.append(np.log(1 + (total - len(holders) + 0.5) / (len(holders) + 0.5)))
            scores[holders] += rarities[-1] * counts[holders] / (counts[holders] + _K1)
            counts[holders] = 0
        matched = np.flatnonzero(scores > 0)
        best = matched[largest(scores[matched], n)]
        ideal = sum(sorted(rarities)[-_TELLING_WORDS:]) / (1 + _K1)
        return RankedRows(best, np.tanh(scores[best] / ideal))

    def why(self, text: str, row: int) -> str:
        left, reasons = _terms(text), []
        worded = {stem for stem in left if row in self._worded.get(stem, ())}
        sources = list(self._sources(row, worded))
        place, held = sources[0]
        for _ in sources:
            if found := [left.pop(stem) for stem in list(left) if stem in held]:
                reasons.append(f"{', '.join(found)} in {place}")
            place, held = max(sources, key=lambda source: len(source[1] & left.keys()))
            if held.isdisjoint(left):
                break
        return "has " + "; ".join(reasons)

    def _postings(self, stem: str) -> tuple[Ints, Floats]:
        """The axioms that have a word, some more than once, and how much it counts there."""
        graph, lexicon = self.graph, self.lexicon
        rows = [np.array(self._worded.get(stem, ()), np.intp)]
        counts: list[Floats] = [np.full(len(rows[0]), _IN_WORDING)]
        if (number := lexicon.stems.get(stem)) is not None:
            names = lexicon.names_with.row(number)
            if stem.startswith(STOP):
                names = lexicon.wording.owners[lexicon.wording.values == number]
            found = graph.occurrences.take(lexicon.concept[names])
            rows.append(graph.occurs_in[found.values])
            counts.append(
                self._name_counts[names][found.owners] * self._role_counts[graph.role[found.values]]
            )

            defined = graph.occurrences.take(lexicon.defined_with.row(number)).values
            own = defined[graph.role[defined] < AxiomRole.CHILD]
            rows.append(graph.occurs_in[own])
            counts.append(_IN_DEFINITION * self._role_counts[graph.role[own]])
        return np.concatenate(rows), np.concatenate(counts)

    def _sources(self, row: int, worded: set[str]) -> Iterator[tuple[str, set[str]]]:
        """Where an axiom's words come from, the plainest first."""
        lexicon, members = self.lexicon, self.graph.members.row(row).tolist()
        yield "its sentence", worded.union(*(_terms(lexicon.texts[member]) for member in members))
        for member in members:
            for name in lexicon.names.row(member)[1:].tolist():
                yield f"the name {quoted(lexicon.texts[name])}", set(_terms(lexicon.texts[name]))
        for member in members:
            stems_of_text = set(_terms(lexicon.definitions[member]))
            yield f"the definition of {quoted(lexicon.texts[member])}", stems_of_text


@indexed()
def _keywords(ontology: Ontology) -> _Keywords:
    return _Keywords(ontology)


def _terms(text: str) -> dict[str, str]:
    """Each stem with a word that has it. A stop word counts only where it is a letter, as in "hepatitis A"."""
    letters = {STOP + word for word in words(text) if len(word) == 1}
    found = ((stem, token) for token in TOKEN.findall(text) for stem in stems(token))
    return {stem: token for stem, token in found if not stem.startswith(STOP) or stem in letters}


def _is_plain(axiom: m.LogicalAxiom) -> bool:
    """Whether the axiom's sentence holds only names and stop words."""
    if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:
        sup = axiom.sup
        if type(sup.filler if type(sup) is m.ObjectSomeValuesFrom else sup) is m.Class:
            return True
    return all(isinstance(part, _PLAIN) for part in walk(axiom))
