"""How an ontology writes the value of an annotation, and the style of its labels."""

import re
from collections.abc import Callable, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import RDF, XSD
from axiomlens.owl.names.peers import ENOUGH
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.owl.names.words import namespace_of, split_code
from axiomlens.runtime.iterables import commonest, is_majority

_MINOR_WORDS = frozenset("a an and as at by for from in of on or per the to via with".split())
_SHAPES = {
    "anyURI": r"(?:\w+://|urn:)\S+",
    "boolean": "true|false",
    "integer": r"[+-]?\d+",
    "decimal": r"[+-]?\d*\.?\d+",
    "date": r"\d{4}-\d\d-\d\d",
    "dateTime": r"\d{4}-\d\d-\d\dT\S+",
}
_MARKUP = (RDF + "XMLLiteral", RDF + "HTML")  # A text that a user types is never markup.
_RARE = 30  # Even among many translations, a language in use has one text in this many.
_USUAL = 0.8  # The share of labels that must have a style for it to be the rule.


def prose(vocabulary: Vocabulary, text: str, examples: Sequence[m.Literal]) -> m.Literal:
    """A label, definition or comment, tagged as most examples in the user's language are."""
    if (stated := vocabulary.stated.language) is not None:
        return m.literal(text, language=stated)
    own = vocabulary.language.partition("-")[0]
    examples = [each for each in examples if each.datatype not in _MARKUP]
    readable = [each for each in examples if each.language.partition("-")[0] in ("", own)]
    if own != "en" and examples and not readable:
        return m.literal(text, language=vocabulary.language)
    # English is only the default setting, so it gives way to the main language of an ontology that hardly has it.
    is_rare = (
        own == "en" and len(readable) < max(2, len(examples) / _RARE) and 2 * len(readable) < len(examples)
    )
    return literal(text, examples if is_rare else readable)


def literal(text: str, examples: Sequence[m.Literal]) -> m.Literal:
    """The text with the language tag or datatype of most examples, unless it can't be of that datatype."""
    datatype, language = commonest(((each.datatype, each.language) for each in examples), (None, ""))
    shape = _SHAPES.get((datatype or "").removeprefix(XSD))
    return m.literal(text, datatype if not shape or re.fullmatch(shape, text) else None, language)


def link(vocabulary: Vocabulary, text: str, iris: Sequence[str]) -> str | None:
    """The IRI that the text gives, if any. A short name counts if one of the example `iris` ends in it."""
    text = text.strip().removeprefix("<").removesuffix(">")
    if "://" in text and len(text.split()) == 1:
        return text
    if known := next((iri for iri in iris if iri.endswith(("#" + text, "/" + text))), None):
        return known
    if len(found := vocabulary.find(text, strict=True)) == 1:
        return found[0].iri
    expanded = vocabulary.expand_curie(text)
    is_known = text.partition(":")[0] in vocabulary.prefixes or namespace_of(expanded or "") in map(
        namespace_of, iris
    )
    return expanded if is_known else None


def _capitalised(word: str) -> str:
    return word[0].upper() + word[1:] if word.islower() else word


def _title(label: str) -> str:
    words = enumerate(label.split())
    return " ".join(word if at and word in _MINOR_WORDS else _capitalised(word) for at, word in words)


def _sentence(label: str) -> str:
    first, space, rest = label.partition(" ")
    return _capitalised(first) + space + rest


def _camel(label: str) -> str:
    return "".join(map(_capitalised, label.split()))


def _lower_camel(label: str) -> str:
    first, _, rest = label.partition(" ")
    return first + _camel(rest)


# No style takes a capital away: "Parkinson disease" has one in any ontology.
STYLES: dict[str, Callable[[str], str]] = {
    "lower case": str,
    "Sentence case": _sentence,
    "Title Case": _title,
    "CamelCase": _camel,
    "lowerCamelCase": _lower_camel,
    "snake_case": lambda label: "_".join(label.split()),
}


def label_style(labels: Sequence[str]) -> str | None:
    """The key in `STYLES` of the style that nearly all of the labels have, if there is one.

    >>> label_style(["Pot", "Frying Pan", "Lid of a Pot"]), label_style(["Pot", "FryingPan", "PotLid"])
    ('Title Case', 'CamelCase')
    >>> label_style(["pot", "Dutch oven", "frying pan", "lid", "wok", "pan"]), label_style(["Pot", "pan", "lid"])
    ('lower case', None)
    """
    labels = [split_code(label)[1] for label in labels if label[:1].isalpha()]
    spaced = [label for label in labels if " " in label]
    joined = [label for label in labels if " " not in label and re.search(r"[a-z][A-Z_]", label)]
    capitals = sum(label[0].isupper() for label in labels)
    if len(labels) < ENOUGH:
        return None
    if joined and len(joined) >= _USUAL * (len(joined) + len(spaced)) and 5 * len(joined) >= len(labels):
        if is_majority("_" in label for label in joined):
            return "snake_case"
        return "CamelCase" if 2 * capitals > len(labels) else "lowerCamelCase"
    if capitals >= _USUAL * len(labels):
        return "Title Case" if is_majority(_title(each) == each for each in spaced) else "Sentence case"
    return "lower case" if capitals <= (1 - _USUAL) * len(labels) else None
