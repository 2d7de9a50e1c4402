"""How well an ontology fits a text, on one scale for ontologies of any size."""

from typing import NamedTuple

from axiomlens.language.encoders import get_encoder
from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.search.axioms import answers
from axiomlens.search.concepts.matching import Matcher
from axiomlens.search.concepts.rewording import Reworded
from axiomlens.search.hits import Hit
from axiomlens.search.text import parts, sentences, words

_HITS = 10
_SENTENCES = 30


class TextFit(NamedTuple):
    score: float
    hits: list[Hit]


def fit(ontology: Ontology, text: str) -> TextFit:
    """The mean of two shares, both taken from the ontology's best axioms for the text: how near in meaning
    each sentence of the text comes to one of them, and how many of the text's words their concepts are named by.

    Only those few axioms are embedded, so comparing many large ontologies builds no vector index.
    """
    vocabulary = ontology.vocabulary
    hits = answers.search(Matcher(ontology), Reworded(text), _HITS).hits
    if not hits:
        return TextFit(0.0, [])
    subjects = list(dict.fromkeys(iri for hit in hits if (iri := home_iri(hit.axiom))))
    said = [parts(verbalizer(ontology).sentence(hit.axiom))[0] for hit in hits]
    said += [vocabulary.label(iri) for iri in subjects]
    said += [parts(definition)[0] for iri in subjects if (definition := vocabulary.definition(iri))]
    asked = sentences(text)
    encode = get_encoder().encode
    meaning = (encode(asked[:: len(asked) // _SENTENCES + 1] or [text]) @ encode(said).T).max(axis=1).mean()

    iris = {entity.iri for hit in hits for entity in signature(hit.axiom)}
    named = {word for iri in iris for name in vocabulary.names(iri) for word in words(name.text)}
    wanted = set(words(text))
    return TextFit((max(0.0, float(meaning)) + len(wanted & named) / max(1, len(wanted))) / 2, hits)
