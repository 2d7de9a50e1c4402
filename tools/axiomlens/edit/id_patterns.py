"""The patterns that ids follow, and finding the one that a new entity's id should have."""

import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from axiomlens.edit.annotation_properties import VOCABULARIES
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.names import peers
from axiomlens.owl.names.words import is_opaque, namespace_of, plain, split_code, words_of
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.ownership import home_file, own_entities, own_iris

_NAMESPACE = re.compile(r"(.*[/#](?:[A-Za-z]\w*:(?=[^\W\d]))?|.*:)(.*)")
_NUMBER = re.compile(r"(.*?)(\d+)")
_UUID = re.compile(r"(.*?)[0-9a-f]{8}([_-])[0-9a-f]{4}\2[0-9a-f]{4}\2[0-9a-f]{4}\2[0-9a-f]{12}")
_WEB_PROTEGE = re.compile(r"R(?=.*\d|.*[A-Z]{3})[0-9A-Za-z]{19,23}")
_STATED = re.compile(r"([^{}]*)\{([^{}]+)\}")
_MINOR_SHARE = 0.2
_OBO_ONTOLOGY = re.compile(re.escape(OBO) + r"([A-Za-z]\w*)[./-].*")


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]


# Each is named by an example of itself.
STYLES: dict[str, Callable[[Sequence[str]], str]] = {
    "CamelCase": lambda words: "".join(map(_capital, words)),
    "camelCase": lambda words: words[0] + "".join(map(_capital, words[1:])),
    "snake_case": "_".join,
    "kebab-case": "-".join,
    "Title_Case": lambda words: "_".join(map(_capital, words)),
    "Sentence_case": lambda words: _capital("_".join(words)),
}


class Numbered(NamedTuple):
    """As `GO_0005634`, or with a `style` as `E53_Place`. A width of 0 means no leading zeros."""

    prefix: str
    width: int
    style: str = ""

    def iri(self, number: int, label: str) -> str:
        words = f"_{spelt(split_code(label)[1], self.style)}" if self.style else ""
        return f"{self.prefix}{number:0{self.width}}{words}"


class Random(NamedTuple):
    """A UUID with this separator or, with none, WebProtégé's 22 letters and digits."""

    prefix: str
    separator: str

    def iri(self, attempt: int, label: str) -> str:
        """The label decides it, so that the same preview gives the same id."""
        unique = uuid.uuid5(uuid.NAMESPACE_URL, f"{self.prefix}{label} {attempt}")
        return self.prefix + (str(unique).replace("-", self.separator) if self.separator else unique.hex[:22])


class Worded(NamedTuple):
    prefix: str
    style: str = ""

    def iri(self, attempt: int, label: str) -> str:
        return f"{self.prefix}{spelt(label, self.style)}{attempt + 1 if attempt else ''}"


IdPattern = Numbered | Random | Worded


def spelt(label: str, style: str) -> str:
    """
    >>> spelt("Crohn's DNA test", "CamelCase"), spelt("Frying Pan", "snake_case")
    ('CrohnsDNATest', 'frying_pan')
    """
    return quote(STYLES[style](_words(label) or ["term"]))


def _words(label: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", plain(label)))
    return [word.lower() if word[1:].islower() else word for word in words]


def stated_pattern(ontology: Ontology) -> IdPattern | None:
    """The `id_pattern` of the project's settings, such as `EX:{0000000}` or `ex:{CamelCase}`."""
    if not (text := ontology.config.id_pattern.strip()):
        return None
    found = _STATED.fullmatch(text)
    expand = ontology.vocabulary.expand_curie
    if found and (sample := f"{found[1]}0" if "://" in found[1] else expand(f"{found[1]}0")):
        prefix, example = sample[:-1], found[2]
        if example.isdecimal():
            return Numbered(prefix, len(example))
        if example == "uuid":
            return Random(prefix, "-")
        if example in STYLES:
            return Worded(prefix, example)
    raise AxiomlensError(
        f"The id_pattern {text!r} in axiomlens.toml must be the start of a CURIE or IRI, and then one of "
        f"{{0000000}}, {{uuid}}, {', '.join(f'{{{name}}}' for name in STYLES)}."
    )


def usual_pattern(
    ontology: Ontology, kind: type[m.Entity], parent: m.Entity | None, file: Source
) -> IdPattern:
    """That of the parent and its children, where they are the project's own and of this file's namespace."""
    own, document = own_entities(ontology), file.document
    family = (
        [e for e in [parent, *peers.spread(peers.children(ontology, parent))] if e in own] if parent else []
    )
    local, everyone = _sampled_iris(ontology, file.path), _sampled_iris(ontology, None)
    namespaces = Counter(_split(iri)[0] for iris in local.values() for iri in iris)
    near = [each.iri for each in family if each and type(each) is kind]
    if any(_is_catalogue_code(ontology, iri) for iri in near[:3]):
        worded = [iri for iri in local.get(kind, ()) if isinstance(_pattern(iri), Worded)]
        near = worded if len(worded) >= peers.ENOUGH else near
    # A lone term in an odd namespace is likely a slip, so a small family needs the file's support.
    support = 1 if len(near) >= peers.ENOUGH else namespaces.total() * _MINOR_SHARE
    near = [iri for iri in near if namespaces[_split(iri)[0]] >= support] if namespaces else near
    if not namespaces and _has_namespace_per_file(ontology) and document.iri:
        return Worded(_namespace_of_file(file), _style(kind, everyone.get(kind, [])))
    for iris in (near, local.get(kind), everyone.get(kind), *local.values(), *everyone.values()):
        if iris:
            pattern = Counter(map(_pattern, iris)).most_common(1)[0][0]
            if isinstance(pattern, Random) or (isinstance(pattern, Numbered) and not pattern.style):
                return pattern
            return pattern._replace(style=_style(kind, near, local.get(kind, []), everyone.get(kind, [])))
    if obo := _OBO_ONTOLOGY.fullmatch(document.iri or ""):
        return Numbered(f"{OBO}{obo[1].upper()}_", 7)
    return Worded(_namespace_of_file(file), _style(kind))


def _is_catalogue_code(ontology: Ontology, iri: str) -> bool:
    """Whether a term cites its own name as its code in a catalogue, whose next number is not ours to give."""
    name = _split(iri)[1]
    return is_opaque(iri) and name in ontology.vocabulary.identifiers.get(iri, ())


def _pattern(iri: str) -> IdPattern:
    """Where words follow, the style is left for `_style` to settle."""
    namespace, name = _split(iri)
    if found := _UUID.fullmatch(name):
        return Random(namespace + found[1], found[2])
    if _WEB_PROTEGE.fullmatch(name):
        return Random(namespace + "R", "")
    code = split_code(name)[0]
    if (code or is_opaque(iri)) and (found := _NUMBER.fullmatch(code or name)):
        width = len(found[2]) if len(found[2]) > 3 or found[2].startswith("0") else 0
        return Numbered(namespace + found[1], width, "words" if code else "")
    return Worded(namespace)


def _style(kind: type[m.Entity], *samples: Iterable[str]) -> str:
    """The style that spells most IRIs of the first sample. Later ones break ties, and then the kind's usual style."""
    names = [[split_code(_split(iri)[1])[1] for iri in iris] for iris in samples]
    examples = [[(name, words) for name in each if (words := _words(words_of(name)))] for each in names]

    def spelt_so(style: str) -> list[int]:
        return [sum(STYLES[style](words) == name for name, words in each) for each in examples]

    return max(["CamelCase" if kind in (m.Class, m.NamedIndividual) else "camelCase", *STYLES], key=spelt_so)


def _split(iri: str) -> tuple[str, str]:
    found = _NAMESPACE.fullmatch(iri)
    return (found[1], found[2]) if found else ("", iri)


def _namespace_of_file(file: Source) -> str:
    iri = file.document.iri or "urn:ontology"
    return file.document.prefixes.get("") or (iri if iri.endswith(("/", "#")) else f"{iri}#")


@indexed()
def own_namespaces(ontology: Ontology) -> set[str]:
    return set(map(namespace_of, own_iris(ontology)))


@indexed()
def _sampled_iris(ontology: Ontology, file: object) -> dict[type[m.Entity], list[str]]:
    """A sample of each kind, classes first, of the own entities that one file describes, or that any does."""
    found: dict[type[m.Entity], list[str]] = {m.Class: []}
    for entity in own_entities(ontology):
        if namespace_of(entity.iri) in VOCABULARIES:
            continue
        if file is None or home_file(ontology, entity.iri) == file:
            found.setdefault(type(entity), []).append(entity.iri)
    return {kind: peers.spread(iris) for kind, iris in found.items() if iris}


@indexed()
def _has_namespace_per_file(ontology: Ontology) -> bool:
    """Whether each module names its entities after itself, as FIBO's do."""
    pairs = {(home_file(ontology, each.iri), _split(each.iri)[0]) for each in own_entities(ontology)}
    return len({namespace for _, namespace in pairs}) > max(len({file for file, _ in pairs}) / 2, 1)
