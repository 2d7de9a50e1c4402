"""Why a concept was picked, in the user's words."""

from axiomlens.ranking.ragged import Ints
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import Kind
from axiomlens.search.concepts.mentions import Fidelity, Mention
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.reading import Reading

_MOST_WORDS = 5


def reason(index: Index, reading: Reading, concept: int) -> str:
    focus = max(
        (foci[concept] for foci in (reading.mentioned, reading.described) if concept in foci),
        key=lambda each: each.chance,
    )
    query = focus.query
    named = (mention for mention in query.mentions if mention.concept == concept)
    if mention := focus.mention or min(named, key=lambda each: each.nested, default=None):
        return _named(index, query, mention)
    return _described(index, query, concept)


def _named(index: Index, query: Query, mention: Mention) -> str:
    label, kind = index.lexicon.labels[mention.concept], index.lexicon.kind[mention.name]
    written = " ".join(query.words.written(mention.start, mention.end).split())
    if kind == Kind.VALUE:
        return f"'{label}' has the value \"{written}\""
    if kind != Kind.LABEL:
        return f"the text names '{label}' by its synonym \"{index.lexicon.texts[mention.name]}\""
    return f"the text names '{label}'" + (f' as "{written}"' if mention.fidelity < Fidelity.INFLECTED else "")


def _described(index: Index, query: Query, concept: int) -> str:
    graph, lexicon = index.graph, index.lexicon

    def quoted(stems: Ints | list[int]) -> str:
        shared = [place for place, term in enumerate(query.terms.tolist()) if term in stems]
        rarest = sorted(sorted(shared, key=lambda place: -query.weights[place])[:_MOST_WORDS])
        return ", ".join(f'"{query.spellings[place]}"' for place in rarest)

    clues = []
    in_names = lexicon.words.take(lexicon.names.row(concept)).values
    if words := quoted(in_names):
        in_label = words == quoted(lexicon.words.row(concept))
        clues.append(f"its {'label has' if in_label else 'names have'} {words}")
    terms = [term for term in query.terms.tolist() if term >= 0 and term not in in_names]
    if words := quoted([term for term in terms if concept in lexicon.defined_with.row(term)]):
        clues.append(f"its definition has {words}")
    mentioned = {mention.concept for mention in query.mentions if not mention.nested}
    for relation, neighbours in (("parent", graph.parents), ("related concept", graph.fillers)):
        if found := [other for other in neighbours.row(concept).tolist() if other in mentioned]:
            clues.append(f"the text names its {relation} '{lexicon.labels[found[0]]}'")
    label = lexicon.labels[concept]
    return f"the text fits '{label}': {'; '.join(clues)}" if clues else f"'{label}' is close in meaning"
