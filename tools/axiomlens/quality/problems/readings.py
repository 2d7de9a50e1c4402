"""Other readings of a slip of grammar. Where there is one, the plain correction may change what a text says."""

import re
from string import ascii_lowercase

from axiomlens.language.english import PREPOSITIONS, base_form, is_only_verb
from axiomlens.language.lemmas import lemma
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary

# The words that a doubled one is easily typed for, or that its twin may have pushed out.
_MISTYPED = {
    "a": ("as", "at"), "the": ("then", "that", "to"), "of": ("off", "or", "on", "one"), "and": ("an", "a"),
    "or": ("of", "on", "for"), "to": ("two", "the"), "is": ("it", "in", "a", "an"), "in": ("is", "it", "an"),
    "on": ("one", "of", "or", "an"), "for": ("or", "four"), "from": ("form",), "at": ("a", "an"),
    "are": ("area",),
}  # fmt: skip
# Verbs that "off of" follows.
_TAKE_OFF = frozenset("bounce branch break bud cleave come cut fall pinch reflect scatter split take".split())
_LINKING = PREPOSITIONS | set(
    "also and are be been but either had has have if is not only or that was when where whereby which".split()
)
_PLURAL = re.compile(r"\w+[^aisu]s")


def doubled_for(ontology: Ontology, before: str, word: str, after: str) -> str | None:
    """What one of two equal words may stand for, going by the words beside them. Either of those may be empty."""
    if not after:
        return "another word"
    if word == "as":  # Mostly "as a" with a stray letter, unless the first closes a set phrase.
        return None if before in ("such", "well") else '"a" or "an"'
    if word == "of" and lemma(before) in _TAKE_OFF:
        return '"off"'
    prose = _prose(ontology)
    if f" {before} {word} {after} " in prose:
        return None
    for other in _MISTYPED.get(word, ()):
        if any(f" {before} {pair} {after} " in prose for pair in (f"{word} {other}", f"{other} {word}")):
            return f'"{other}"'
    return None


def article_for(ontology: Ontology, before: str, article: str, word: str) -> str | None:
    """What an article and a word that do not go together may stand for, other than the right article and that word."""
    if article == "an" and before and not _leads_to_noun(before):
        return f'"and {word}"'
    if word in ("the", "an"):
        return None
    if word in _LINKING:
        return f'"{word}" alone'
    prose = _prose(ontology)
    if article.lower() == "a" and prose.count(f" {word} ") == 1:
        whole = (f"a {letter}{word}" for letter in ascii_lowercase)  # As "a aired" is for "a paired".
        return next((f'"{each}"' for each in whole if f" {each} " in prose), None)
    return None


def is_finite_verb(word: str) -> bool:
    """Whether a letter before this word is its subject, as in "A inhibits B", and no article."""
    return bool(_PLURAL.fullmatch(word)) and is_only_verb(base_form(word))


def _leads_to_noun(word: str) -> bool:
    """Whether an article is far likelier than "and" after this word. OBO writes relations as "part_of"."""
    word = word.rpartition("_")[2]
    return word in _LINKING or word.endswith(("ing", "ed", ".", ":")) or is_only_verb(lemma(word))


@indexed(reads_vocabulary)
def _prose(ontology: Ontology) -> str:
    """All labels and definitions in lower case, with a space on both sides of each word."""
    vocabulary = ontology.vocabulary
    text = " | ".join([*vocabulary.labels.values(), *vocabulary.definitions.values()]).lower()
    return f" {text} ".replace(". ", " . ").replace(", ", " , ")
