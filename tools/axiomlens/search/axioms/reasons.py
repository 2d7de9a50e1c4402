"""Why a concept was picked, in the user's words."""

from axiomlens.owl.names.words import fold
from axiomlens.ranking.ragged import Ints
from axiomlens.search.axioms.topics import Topics
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.query import Query

_MOST_WORDS = 5


def reason(index: Index, topics: Topics, concept: int) -> str:
    span, described = topics.mentioned.get(concept), topics.described.get(concept)
    label = index.lexicon.labels[concept]
    if index.graph.entities[concept] in topics.text.identified:
        return f"{topics.text.id} identifies '{label}'"
    if span and (not described or span.chance >= described.chance):
        return _named(index, span.name, topics.text.text[span.start : span.end])
    query = topics.described[concept].query
    named = (mention for mention in query.mentions if mention.concept == concept)
    if mention := min(named, key=lambda each: each.nested, default=None):
        return _named(index, mention.name, query.words.written(mention.start, mention.end))
    return _described(index, query, concept)


def _named(index: Index, name: int, written: str) -> str:
    lexicon, written = index.lexicon, " ".join(written.split())
    label, kind = lexicon.labels[lexicon.concept[name]], lexicon.kind[name]
    if kind == NameKind.VALUE:
        return f"'{label}' has the value \"{written}\""
    if kind != NameKind.LABEL and not label.startswith(f"{lexicon.texts[name]} "):
        return f"the text names '{label}' by its synonym \"{lexicon.texts[name]}\""
    return f"the text names '{label}'" + ("" if fold(written).startswith(fold(label)) else f' as "{written}"')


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
