"""Typing slips in labels and definitions: a misspelt word, a word written twice, or a wrong article.

No dictionary has a field's own words, so the ontology serves as one. A word is suspect if it is rare there,
is not English, and is one slip away from a word that is common in the ontology or in English.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, pairwise
from string import punctuation
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from axiomlens.corpus.terms.lexicon import lexicon
from axiomlens.corpus.terms.variants import variant_key
from axiomlens.edit.schema import Edit
from axiomlens.language.lemmas import is_word
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, own_entities
from axiomlens.quality.problem import LIKELY_MEANT, Fix, Problem, stating, text_name
from axiomlens.quality.problems.readings import article_for, doubled_for, is_finite_verb
from axiomlens.runtime.lazy import gc_paused

_PUNCTUATION = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))
# A word of running text, with the words on either side. Not part of an id, an address or a hyphenated name.
_IN_PROSE = r"(?:([^\W_]+)\W+)?(?<![\w/:.@'’-])({})(?![\w/@'’-]|[.:]\w)(?=\W+([^\W_]+)|)"
_DOUBLED = re.compile(
    r"(?<![\w'’-])(a|the|of|and|or|to|by|with|from|for|is|are|which|at|on|as|in) +\1(?![\w'’-])"
    r"(?! (?:vi[tv]r?o|situ|silico|utero|planta|least|most|addition|order|behalf|example|be)\b)"
)
# Verbs that end in a preposition, which the same one may follow.
_PHRASAL = ("referred to", "logged in", "built in", "turned on", "on to", "accounted for")
# A start that is spoken as a consonant, which that of "mrna" or "hour" is not.
_ONSET = "(?:[bcdfgjklmnpqrstvwz][aeiouy]|[bcdfgpt][rl]|[cpstw]h|s[cklmnpqtw])"
# An article and the next word. A lone "a" may be a variable or a symbol, except at the start or after these words.
_ARTICLE = re.compile(
    r"(?:^|(?<=[.:] )|(?<= is )|(?<= of )|(?<= in )|(?<= by )|(?<= as )|(?<= with )|(?<= from ))"
    r"([Aa]) (the|an|(?!eu|ewe|onc?e|oui)[aeio][a-z]{3,})(?![\w'’])"
    rf"|((?:^|(?<=[.:] ))An|(?<= )an) (the|{_ONSET}[a-z]{{2,}})(?![\w'’])"
)
# An English word with one of these after it is a coinage, as "replacee" is, or two words run together.
_ENDINGS = ("e", "ee", "a", "is", "in", "of", "to", "or", "as", "by")
_SHORTEST = 5  # Letters. A shorter word is one slip from too many others.
_RAREST = 3  # A word that more entities have is the ontology's own. So many times its uses make a correction.
# Log probabilities in formal English: of an unknown word, and of an everyday one.
_UNSEEN, _COMMON = -19, -12
# The evidence for a correction is counted in points: those of the kind of slip, one if the correction is
# English, and one for each neighbouring word that it has elsewhere, less one if the ontology never
# uses it and two for a name. Changing one letter often gives another
# technical word, as "sulfite" for "sulfate" does, and swapping two or doubling one almost never.
_SLIPS = {"swapped": 2, "doubled": 2, "omitted": 1, "added": 0, "changed": -1}
_ENOUGH = 2
# Just enough points mislead one time in ten for a word shorter than this, which has more neighbours.
_DISTINCTIVE = 8
_LIKELY, _SURE = 0.66, 0.8  # The severity with just enough points, and with more.
_GRAMMAR = {"doubled word": 0.72, "article": 0.6}  # The severity of other slips.
_IN_LABEL = 0.08  # Every user sees a label, so a slip there is so much worse.
_QUOTED = 60  # Characters on each side of the slip.


class _Text(NamedTuple):
    entity: m.Entity
    is_label: bool
    text: str


class _Suspect(NamedTuple):
    """A word as it is written, with its neighbours in lower case."""

    where: _Text
    before: str
    word: str
    after: str


def misspellings(ontology: Ontology) -> Iterator[Problem]:
    with gc_paused():
        speller = _Speller(ontology)
    found: dict[_Text, list[tuple[float, str, str]]] = defaultdict(list)
    for suspect in speller.suspects:
        if correction := speller.correction(suspect):
            found[suspect.where].append((correction[0], suspect.word, correction[1]))
    for where, corrections in found.items():
        firm = [each for each in corrections if each[0] > LIKELY_MEANT] or corrections
        severity = min(firm)[0] + _IN_LABEL * where.is_label
        changes = {wrong: right for _, wrong, right in firm}
        yield _problem(ontology, where, severity, changes)._replace(term=" ".join(changes))


def doubled_words(ontology: Ontology) -> Iterator[Problem]:
    labels, definitions = ontology.vocabulary.labels, ontology.vocabulary.definitions
    iris = {iri for texts in (labels, definitions) for iri, text in texts.items() if _DOUBLED.search(text)}
    # The property "moved to" may well lead "to" a place.
    endings = {tuple(each.split()[-2:]) for each in (*_PHRASAL, *labels.values())} if iris else set()
    for each in _own_texts(ontology, iris):
        doubled = _DOUBLED.finditer(each.text)
        slips = [found for found in doubled if tuple(each.text[: found.end(1)].split()[-2:]) not in endings]
        if changes := {found[0]: found[1] for found in slips}:
            problem = _problem(ontology, each, _GRAMMAR["doubled word"], changes)
            doubts = (
                f'One "{found[1]}" may stand for {other}.'
                for found in slips
                if (other := doubled_for(ontology, _word_before(found), found[1], _word_after(found)))
            )
            yield _doubted(problem, doubts)


def wrong_articles(ontology: Ontology) -> Iterator[Problem]:
    """Slips such as "an mass", in the definitions of classes. Those of properties are full of variables."""
    vocabulary = ontology.vocabulary
    for cls in own_classes(ontology):
        text, changes, doubts = vocabulary.definitions.get(cls.iri, ""), {}, []
        for found in _ARTICLE.finditer(text):
            article, word = filter(None, found.groups())
            if word in ("the", "an"):
                changes[found[0]] = word if article.islower() else word.title()
            elif is_word(word) and (article[1:] or not is_finite_verb(word)):
                changes[found[0]] = f"{article[0] if article[1:] else article + 'n'} {word}"
            if found[0] in changes and (other := article_for(ontology, _word_before(found), article, word)):
                doubts.append(f'"{found[0]}" may instead stand for {other}.')
        if changes and "a" not in vocabulary.label(cls.iri).lower().split():  # As in "A antigen".
            yield _doubted(_problem(ontology, _Text(cls, False, text), _GRAMMAR["article"], changes), doubts)


def _word_before(found: re.Match[str]) -> str:
    return "".join(found.string[: found.start()].lower().split()[-1:])


def _word_after(found: re.Match[str]) -> str:
    return "".join(found.string[found.end() :].lower().split()[:1]).rstrip(punctuation)


def _doubted(problem: Problem, doubts: Iterable[str]) -> Problem:
    """A slip that can be read in two ways is left for the editor to correct."""
    remarks = " ".join(doubts)
    return problem._replace(evidence=f"{problem.evidence} {remarks}", fix=None) if remarks else problem


def _own_texts(ontology: Ontology, iris: Container[str]) -> Iterator[_Text]:
    vocabulary = ontology.vocabulary
    for entity in {each.iri: each for each in own_entities(ontology) if each.iri in iris}.values():
        for is_label, texts in ((True, vocabulary.labels), (False, vocabulary.definitions)):
            if text := texts.get(entity.iri):
                yield _Text(entity, is_label, text)


def _problem(ontology: Ontology, where: _Text, severity: float, changes: Mapping[str, str]) -> Problem:
    entity, is_label, old = where
    stated = stating(ontology, entity, old)  # None does, if the text is joined from several.
    part = "label" if is_label else text_name(ontology, stated[0].property.iri) if stated else "description"
    wrong = re.compile(rf"(?<![\w'’-])(?:{'|'.join(changes)})(?![\w'’])")
    slips = (
        f'"{right}" twice' if each.split() == [right] * 2 else f'"{each}" for "{right}"'
        for each, right in changes.items()
    )
    listed = " and ".join(slips)
    evidence = f'Its {part} seems to have {listed}: "{_around(old, wrong)}"'
    new = wrong.sub(lambda each: changes[each[0]], old)
    edit = Edit(action="rename" if is_label else "define", concept=entity.iri, text=new, old=old)
    # The two may need merging.
    is_taken = is_label and ontology.vocabulary.find(new, type(entity), strict=True)
    fix = Fix(f"Correct the {part}", [edit]) if stated and not is_taken else None
    return Problem("spelling", severity, entity, evidence, stated[:1], fix=fix)


def _around(text: str, slip: re.Pattern[str]) -> str:
    """The whole words near the first slip."""
    found = slip.search(text)
    assert found
    start = text.rfind(" ", 0, max(found.start() - _QUOTED, 0)) + 1
    end = f"{text} ".find(" ", min(found.end() + _QUOTED, len(text)))
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


class _Speller:
    def __init__(self, ontology: Ontology) -> None:
        vocabulary = ontology.vocabulary
        texts = {
            iri: " ".join([each.text for each in names]) for iri, names in vocabulary.stated_names.items()
        }
        texts |= {iri: f"{texts.get(iri, '')} {text}" for iri, text in vocabulary.definitions.items()}
        records = dict(zip(texts, map(_plain, texts.values()), strict=True))
        self._records = records
        self._uses = Counter(chain.from_iterable(map(set, map(str.split, records.values()))))
        self._options = self._near_words()
        labels = vocabulary.labels.values()
        self._capitalises = 2 * sum(label[:1].isupper() for label in labels) > len(labels)
        wrong = set(self._options)
        iris = {iri for iri, record in records.items() if not wrong.isdisjoint(record.split())}
        self.suspects = [
            suspect
            for each in _own_texts(ontology, iris)
            for suspect in self._in(each, records[each.entity.iri])
        ]
        wanted = {
            pair
            for each in self.suspects
            for right in self._options[each.word.lower()]
            for pair in _pairs(each, right)
        }
        self._known_pairs = wanted.intersection(
            chain.from_iterable(map(pairwise, map(str.split, records.values())))
        )

    def correction(self, suspect: _Suspect) -> tuple[float, str] | None:
        """The likeliest correction, after its severity. Where two are as likely, there is none."""
        word, (entity, is_label, text) = suspect.word.lower(), suspect.where
        # A capital marks a name, or the start of a sentence, unless it is the style of a label of several words.
        is_name = suspect.word != word and not (is_label and self._capitalises and " " in text)
        options = []
        for right in self._options[word]:
            points = (
                _SLIPS[_slip(word, right)]
                + (right in _english())
                + len(_pairs(suspect, right) & self._known_pairs)
            )
            points -= 2 * is_name + (not self._uses[right])
            options.append((points, right if suspect.word == word else right.title()))
        (points, right), *others = sorted(options, reverse=True)
        lead = points - others[0][0] if others else points
        if points < _ENOUGH or not lead:
            return None
        # A label of one short word may be a product's name, unless the entity's own texts spell it right.
        if is_label and " " not in text and len(word) < _DISTINCTIVE:
            return _LIKELY if right.lower() in self._records[entity.iri].split() else LIKELY_MEANT, right
        if points > _ENOUGH and lead > 1:
            return _SURE, right
        return _LIKELY if len(word) >= _DISTINCTIVE and lead > 1 else LIKELY_MEANT, right

    def _in(self, where: _Text, record: str) -> Iterator[_Suspect]:
        """The suspects of an English text. What an entity's `record` spells the same way twice is meant so."""
        words, own = _plain(where.text).split(), Counter(record.split())
        if 2 * sum(word in _english() or not word.isalpha() for word in words) >= len(words) - 1:
            for word in sorted(self._options.keys() & words):
                if own[word] == 1 and (
                    found := re.search(_IN_PROSE.format(f"{word}|{word.title()}"), where.text)
                ):
                    yield _Suspect(where, (found[1] or "").lower(), found[2], (found[3] or "").lower())

    def _near_words(self) -> dict[str, list[str]]:
        """For each suspect word, the words that it may stand for. A slip seldom falls on the first letter."""
        english = _english()
        usual = defaultdict(list)
        common = (word for word, frequency in english.items() if frequency > _COMMON)
        for word in {*common, *(word for word, uses in self._uses.items() if uses >= _RAREST)}:
            for length in range(len(word) - 1, len(word) + 2):
                usual[word[0], length].append(word)
        options = {}
        for word, uses in self._uses.items():
            is_plain = len(word) >= _SHORTEST and word.isascii() and word.isalpha()
            if is_plain and uses <= _RAREST and word not in english and not is_word(word):
                near = process.extract(
                    word, usual[word[0], len(word)], scorer=OSA.distance, score_cutoff=1, limit=None
                )
                if any(word.endswith(end) and word.removesuffix(end) in english for end in _ENDINGS):
                    continue
                options[word] = [
                    right
                    for right, *_ in near
                    if self._uses[right] >= _RAREST * uses or english.get(right, _UNSEEN) > _COMMON
                    if not _are_both_right(word, right)
                    and (self._uses[right] > _RAREST or is_word(right) or right in english)
                ]
        return {word: rights for word, rights in options.items() if rights}


def _plain(text: str) -> str:
    """The text in lower case, with spaces for punctuation. Bytes translate ten times faster than strings."""
    return text.lower().encode(errors="replace").translate(_PUNCTUATION).decode()


def _pairs(suspect: _Suspect, right: str) -> set[tuple[str, str]]:
    return {(suspect.before, right), (right, suspect.after)}


def _are_both_right(one: str, two: str) -> bool:
    """Whether two words differ as inflections do, or as British and American spellings."""
    if variant_key(one) == variant_key(two) or (one[-1] != two[-1] and one[-2:] != two[:-3:-1]):
        return True
    return (
        len({re.sub(r"[ao](?=e)|(?<=o)u(?=r)|(?<=[iy])[sz](?=[aei])", "", each) for each in (one, two)}) == 1
    )


def _slip(wrong: str, right: str) -> str:
    """The kind of slip that makes one word of the other.

    >>> [_slip(wrong, "tissue") for wrong in ("tisue", "tissuee", "tisseu", "tssue", "tissaue")]
    ['doubled', 'doubled', 'swapped', 'omitted', 'added']
    """
    if len(wrong) == len(right):
        return "swapped" if sorted(wrong) == sorted(right) else "changed"
    if re.sub(r"(.)\1+", r"\1", wrong) == re.sub(r"(.)\1+", r"\1", right):
        return "doubled"
    return "omitted" if len(wrong) < len(right) else "added"


@cache
def _english() -> dict[str, float]:
    """The words of formal English, each with its log probability."""
    known = lexicon()
    pairs = zip(known.words, known.formal_frequencies.tolist(), strict=True)
    return {word: frequency for word, frequency in pairs if frequency > _UNSEEN and word}
