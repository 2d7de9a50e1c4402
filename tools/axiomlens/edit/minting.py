"""IRIs for new classes, in the pattern of the ontology's own."""

import os
import re
import unicodedata
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, islice
from urllib.parse import quote

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.names.words import is_opaque, words_of
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.id_ranges import id_range
from axiomlens.owl.project.ownership import own_classes

_NUMBERED = re.compile(r"(.*[/#:][^\W\d]*[_:-]?)(\d+)")
_NAMESPACE = re.compile(r"(.*[/#](?:[A-Za-z]\w*:(?=[^\W\d]))?|.*:)(.*)")
_RANDOM = re.compile(r"[0-9a-f]{8}([_-])[0-9a-f]{4}\1.*|R[0-9A-Za-z]{19,23}")
_SAMPLE = 500


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]


_STYLES: tuple[Callable[[Sequence[str]], str], ...] = (
    lambda words: "".join(map(_capital, words)),
    lambda words: "_".join(words),
    lambda words: "-".join(words),
    lambda words: words[0] + "".join(map(_capital, words[1:])),
    lambda words: "_".join(map(_capital, words)),
    lambda words: _capital("_".join(words)),
)


def mint(ontology: Ontology, label: str, parent: m.Class) -> tuple[m.Class, str]:
    """A class whose IRI nothing has ever had, and a sentence on its id where the user should check it."""
    taken = _taken(ontology)
    if allotted := id_range(ontology):
        owner = f"{allotted.owner} in {allotted.file}"
        for number in _unused(allotted.prefix, taken, allotted.numbers):
            iri = f"{allotted.prefix}{number:0{allotted.digits}}"
            return m.Class(iri), f"Its id is from the range of {owner}; AXIOMLENS_EDITOR names another."
        raise AxiomlensError(f"The ids of {owner} are used up. Allot a new range, or set AXIOMLENS_EDITOR.")
    if numbered := _next_numbered(ontology):
        return m.Class(numbered), ""
    base, folded = _worded(ontology, label, parent), _taken_in_any_case(ontology)
    options = chain([base], (f"{base}{number}" for number in count(2)))
    return m.Class(next(iri for iri in options if iri.casefold() not in folded)), ""


@indexed()
def _next_numbered(ontology: Ontology) -> str | None:
    """None unless most classes have a number for a name."""
    own, taken = own_classes(ontology), _taken(ontology)
    numbered = [found for cls in own if is_opaque(cls.iri) and (found := _NUMBERED.fullmatch(cls.iri))]
    if 2 * len(numbered) <= len(own):
        return None
    prefix = Counter(found[1] for found in numbered).most_common(1)[0][0]
    digits = [found[2] for found in numbered if found[1] == prefix]
    is_padded = any(each.startswith("0") for each in digits)
    width = Counter(map(len, digits)).most_common(1)[0][0] if is_padded else 0
    first = min(int(each) for each in digits if len(each) == width or not width)
    within = _unused(prefix, taken, range(first, 10 ** (width or 30)))
    return f"{prefix}{next(chain(within, _unused(prefix, taken, range(10**30)))):0{width}}"


def _unused(prefix: str, taken: set[str], numbers: range) -> Iterator[int]:
    """Past the highest in use first, since a gap may be an id that was once published."""
    tails = (iri[len(prefix) :] for iri in taken if iri.startswith(prefix))
    used = {number for tail in tails if tail.isdecimal() and (number := int(tail[:40])) in numbers}
    yield from range(max(used, default=max(numbers.start, 1) - 1) + 1, numbers.stop)
    yield from (number for number in numbers if number and number not in used)


def _worded(ontology: Ontology, label: str, parent: m.Class) -> str:
    names_in, document = _names_by_namespace(ontology), ontology.root.document
    fallback = document.prefixes.get("") or f"{(document.iri or 'urn:ontology').rstrip('#/')}#"
    if parent in own_classes(ontology) and (found := _NAMESPACE.fullmatch(parent.iri)):
        namespace = found[1]
    else:
        namespace = max(names_in, key=lambda each: len(names_in[each]), default=fallback)
    names = names_in.get(namespace, [])[:_SAMPLE]
    if 2 * len(random := [name for name in names if _RANDOM.search(name)]) > len(names):
        unique = str(uuid.uuid5(uuid.NAMESPACE_URL, namespace + label))
        start = os.path.commonprefix([_RANDOM.sub("", name) for name in random])  # noqa: RUF071 (not paths)
        return namespace + start + (unique if "-" in random[0] else unique.replace("-", "_"))
    names = names if len(names) > 10 else list(islice(chain.from_iterable(names_in.values()), _SAMPLE))
    spelled = [(name, words) for name in names if (words := _words(words_of(name)))]
    style = max(_STYLES, key=lambda style: sum(style(words) == name for name, words in spelled))
    return namespace + quote(style(_words(label) or ["Class"]))


@indexed()
def _names_by_namespace(ontology: Ontology) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for cls in own_classes(ontology):
        if found := _NAMESPACE.fullmatch(cls.iri):
            names.setdefault(found[1], []).append(found[2])
    return names


def _words(label: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", label) if not "\u0300" <= c <= "\u036f")
    return [
        word.lower() if word[1:].islower() else word
        for word in re.findall(r"[^\W_]+", re.sub("['’]", "", plain))
    ]


@indexed()
def _taken_in_any_case(ontology: Ontology) -> set[str]:
    return set(map(str.casefold, _taken(ontology)))


@indexed()
def _taken(ontology: Ontology) -> set[str]:
    """Every IRI that the closure speaks of, obsolete and alternative ids among them."""
    vocabulary = ontology.vocabulary
    assertions = [each for listed in vocabulary.by_property.values() for each in listed]
    return {
        *(entity.iri for entity in ontology.mentions),
        *(each.subject for each in assertions if type(each.subject) is str),
        *(each.value for each in assertions if type(each.value) is str),
        *chain.from_iterable(vocabulary.alternative_ids.values()),
        *chain.from_iterable(vocabulary.considered.values()),
        *chain.from_iterable(map(vocabulary.replacements, vocabulary.obsolete)),
    }
