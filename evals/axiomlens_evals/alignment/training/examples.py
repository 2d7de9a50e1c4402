"""Texts with known answers, made from one ontology and from the corpora that are marked with its classes."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.search.concepts.ranker import TextVerdict
from axiomlens.search.text import STOP_WORDS, sentences
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.definitions import prose_properties, rewritten, without_definitions
from axiomlens_evals.alignment.glosses import is_copied
from axiomlens_evals.alignment.training.sources import ENCODER_SOURCES, SOURCES, foreign_texts, split_classes
from axiomlens_evals.alignment.wordings import PAPER, VARIED, worded
from axiomlens_evals.mapping.corpora import CORPORA, marked_texts
from axiomlens_evals.mapping.phrases import foreign_definitions, phrase_set, rewording_synonyms

_HEADED = ("{name}: {text}", "{name} - {text}", "{name} is {lower}", "A {name} is {lower}", "{name}. {text}")
_QUESTIONS = (
    "What is a {}?", "what is {}", "Tell me about {}", "How is {} defined?", "Which axioms mention the {}?",
    "What does the ontology say about {}?", "kinds of {}", "What is the {} related to?", "definition of {}",
    "Where does {} occur?", "What causes {}?", "I am looking for information on {} for my report",
    "show me the superclasses of {}", "What is {} made of?", "Why is {} important?",
)  # fmt: skip
_REMARKS = (
    "photo of a {word} {name}", "{word} {name}", "{word} {name}", "{name} {word}", "samples taken from the {name}",
    "{word} found in a {name}", "new report on {word} {name}", "{name} ({word})", "the {name} of a {word}",
    "unspecified {name}", "{name}, other", "{name} 2",
)  # fmt: skip
_PAIRS = (
    "{} {}", "{} and {}", "{}, {}", "How does {} relate to {}?", "What is the difference between {} and {}?",
    "{} versus {}", "Can a {} also be a {}?", "effect of {} on {}",
)  # fmt: skip
_ASIDES = (
    "{}", "{}", "{}", "Quick question: {}", "{} Please explain.", "{} Which axioms support this?",
    "My textbook says this. {}", "Check the following statement for me: {}",
)  # fmt: skip
_ORDINARY = (
    "adult", "ancient", "child", "common", "control", "distant", "female", "fresh", "group", "healthy", "human",
    "insects", "large", "local", "mild", "normal", "pooled", "possible", "primary", "sample", "severe", "site",
    "specimens", "typical", "whole", "workers", "young",
)  # fmt: skip
_CAPITALS = re.compile(r"\b[A-Z]{2,7}\b")
_MOST = 1500  # Examples of one family from one ontology.
_UNDEFINED = 0.2  # The share of classes that lose their definitions in the altered ontology.


class Example(NamedTuple):
    family: str
    text: str
    answers: Sequence[str] = ()  # The IRIs of which any should come first.
    verdict: TextVerdict = TextVerdict.RIGHT  # What the judge should say if one of them does.
    origin: str = ""  # The other ontology that the text comes from, if any.


class ExampleSet(NamedTuple):
    """Examples, and the version of the ontology that they are searched in."""

    ontology: Ontology
    examples: list[Example]


def example_sets(data: Path, source: str, ontology: Ontology, random: Random) -> Iterator[ExampleSet]:
    classes = split_classes(ontology)[0]
    if source not in ENCODER_SOURCES:
        classes += split_classes(ontology)[1]
    foreign = foreign_texts(data, source)
    general = [*_asked(ontology, random, min(100, len(classes) // 6)), *_unrelated(foreign, random, 400)]
    altered = _altered(ontology, classes, random)
    altered.examples.extend([*general[::2], *_paraphrases(data, source, ontology, random)])
    yield altered
    yield ExampleSet(
        without_definitions(ontology), [*general[1::2], *_defined(ontology, classes[::-1], random)]
    )
    recalled = _recalled(ontology, classes[: _MOST // 10], random)
    yield ExampleSet(ontology, [*recalled, *islice(_vague(ontology, classes), _MOST // 10)])
    usable = set(classes)
    for number, branch in enumerate(_branches(ontology, random, 4)):
        own = [cls for cls in branch.live_classes if cls in usable]
        small = _altered(branch, own[:40], random)
        if number % 2:
            small = ExampleSet(without_definitions(branch), [*_defined(branch, own[:40], random)])
        small.examples.extend([*_asked(branch, random, 6), *_unrelated(foreign, random, 25)])
        yield small
    for corpus in (corpus for corpus, (name, _) in CORPORA.items() if name.startswith(source)):
        yield _marked(data, corpus, random)


def _defined(ontology: Ontology, classes: list[m.Class], random: Random) -> Iterator[Example]:
    """Definitions, to be searched where there are none."""
    vocabulary = ontology.vocabulary
    defined = [cls for cls in classes if vocabulary.definition(cls.iri)][:_MOST]
    for cls in defined:
        text, name = vocabulary.definitions[cls.iri], vocabulary.label(cls.iri)
        if random.random() < 0.08:
            text = random.choice(_HEADED).format(name=name, text=text, lower=text[0].lower() + text[1:])
        yield Example("definition", text, [cls.iri])
    for _ in range(len(defined) // 30):
        several = (
            vocabulary.definitions[cls.iri].rstrip(".")
            for cls in random.sample(defined, random.randint(2, 3))
        )
        yield Example("several", ". ".join(several) + ".", verdict=TextVerdict.SEVERAL)


def _recalled(ontology: Ontology, classes: list[m.Class], random: Random) -> Iterator[Example]:
    """Some of the words of a definition that the ontology has, as a memory would keep them."""
    for cls in classes:
        words, kept = (ontology.vocabulary.definition(cls.iri) or "").split(), random.uniform(0.4, 1.2)
        if text := " ".join(word for word in words[: random.randint(8, 40)] if random.random() < kept):
            yield Example("recalled", text, [cls.iri])


def _altered(ontology: Ontology, classes: list[m.Class], random: Random) -> ExampleSet:
    """A synonym, a leaf's label or a part of a definition is a fair query once the ontology no longer has it."""
    vocabulary, hierarchy, usable = ontology.vocabulary, ontology.hierarchy, {cls.iri for cls in classes}
    leaves = [cls for cls in classes[: min(len(classes) // 6, _MOST // 2)] if not hierarchy.children(cls)]
    gone = {cls for cls in leaves if hierarchy.parents(cls)}
    usable -= {cls.iri for cls in gone}
    hidden = dict([pair for pair in rewording_synonyms(ontology) if pair[0] in usable][:_MOST])
    examples = [Example("synonym", text, [iri]) for iri, text in hidden.items()]
    for iri, text in islice(_acronyms(ontology, sorted(usable - hidden.keys()), random), _MOST // 8):
        hidden[iri] = text
        examples.append(Example("acronym", text, [iri]))
    # The parent is the best answer, but not what the text means.
    for cls in filter(gone.__contains__, leaves):
        parents = [parent.iri for parent in hierarchy.parents(cls)]
        examples.append(Example("missing", vocabulary.label(cls.iri), parents, TextVerdict.OTHER))

    left = {cls.iri: "" for cls in ontology.classes if random.random() < _UNDEFINED}
    long = [iri for iri in sorted(usable) if len((vocabulary.definition(iri) or "").split()) >= 14]
    long.sort(
        key=lambda iri: random.expovariate(1) * len(vocabulary.label(iri).split()) ** 3
    )  # As people ask.
    for iri in long[: min(_MOST // 2, len(long) // 2 + 1)]:
        asked, rest = _divided(vocabulary.definitions[iri], random)
        left.setdefault(iri, rest)
        examples.append(Example("clause", asked, [iri]))
    prose, dropped = prose_properties(ontology), {axiom for cls in gone for axiom in ontology.mentions[cls]}

    def rewrite(axiom: m.Axiom) -> m.Axiom | None:
        if type(axiom) is not m.AnnotationAssertion:
            return (
                None if axiom in dropped or (type(axiom) is m.Declaration and axiom.entity in gone) else axiom
            )
        if axiom.property.iri in prose and (text := left.get(str(axiom.subject))) is not None:
            return m.AnnotationAssertion(axiom.property, axiom.subject, m.Literal(text)) if text else None
        is_hidden = (
            type(axiom.value) is m.Literal and hidden.get(str(axiom.subject)) == axiom.value.lexical.strip()
        )
        return None if is_hidden else axiom

    return ExampleSet(rewritten(ontology, rewrite), examples)


def _acronyms(ontology: Ontology, iris: list[str], random: Random) -> Iterator[tuple[str, str]]:
    """Classes, each with a synonym that has a word in capitals which its label lacks."""
    for iri in random.sample(iris, len(iris)):
        label, *others = (name.text for name in ontology.vocabulary.names(iri))
        if own := [text for text in others if any(word not in label for word in _CAPITALS.findall(text))]:
            yield iri, random.choice(own)


def _vague(ontology: Ontology, classes: list[m.Class]) -> Iterator[Example]:
    """A label without its telling word no longer means its class: "sporadic cancer" is not "sporadic breast cancer"."""
    label = ontology.vocabulary.label
    for cls in classes:
        first, *rest = label(cls.iri).split()
        above = {label(each.iri): each.iri for each in ontology.hierarchy.ancestors(cls)}
        broader = above.get(" ".join(rest[1:]))
        if broader and not ontology.vocabulary.lookup.exact(text := " ".join([first, *rest[1:]])):
            yield Example("vague", text, [broader], TextVerdict.OTHER)


def _divided(definition: str, random: Random) -> tuple[str, str]:
    """A query, and what is left of the definition. People seldom use a definition's own words."""
    first, *others = sentences(definition)
    if len(" ".join(others).split()) >= 8:
        return first, " ".join(others)
    words, start = definition.split()[:60], random.choice((0, 0, 0, 1, 3))
    asked = words[start : start + random.randint(8, 18)]
    lost = {word for word in asked if word not in STOP_WORDS and random.random() < 0.65}
    return " ".join(asked), " ".join(word for word in words if word not in lost)


def _paraphrases(data: Path, source: str, ontology: Ontology, random: Random) -> Iterator[Example]:
    """Other people's definitions: those that the ontology quotes, and those of an earlier release."""
    vocabulary = ontology.vocabulary
    quoting = [iri for iri in vocabulary.by_property if vocabulary.label(iri) == "external_definition"]
    pairs = [
        (each.value.lexical, [str(each.subject)])
        for iri in quoting
        for each in vocabulary.by_property[iri]
        if isinstance(each.value, m.Literal)
        and not is_copied(each.value.lexical, vocabulary.definition(str(each.subject)))
    ]
    if earlier := SOURCES[source].earlier:
        pairs += foreign_definitions(datasets.ontology_named(data, earlier), ontology)
    for text, iris in random.sample(pairs, min(len(pairs), 2 * _MOST)):
        yield Example("paraphrase", sentences(text)[0], iris)


def _marked(data: Path, corpus: str, random: Random) -> ExampleSet:
    """The phrases that people marked in a corpus's training documents, and sentences that hold them."""
    _, ontology, answers, _ = phrase_set(corpus, data, Path(), _MOST, "train")
    examples = [Example("phrase", text, sorted(iris)) for text, iris in answers.items()]
    marked = [
        sentence
        for text, marks in marked_texts(data, corpus, "train", ontology)
        for sentence in sentences(text[:6000])
        if len(sentence.split()) > 12 and any(mark.text in sentence for mark in marks[:40])
    ]
    examples += [
        Example("sentence", text, verdict=TextVerdict.SEVERAL) for text in random.sample(marked, 200)
    ]
    return ExampleSet(ontology, examples)


def _asked(ontology: Ontology, random: Random, count: int) -> Iterator[Example]:
    """Questions, remarks, keywords and claims around the ontology's own names."""
    label = ontology.vocabulary.label
    entities = [e for e in ontology.mentions if ontology.mentions[e] and e.iri in ontology.vocabulary.labels]
    entities = [entity for entity in entities if entity.iri not in ontology.vocabulary.obsolete]
    brevity = [len(label(cls.iri).split()) ** -2.0 for cls in ontology.live_classes]
    for cls in random.choices(ontology.live_classes, brevity, k=count):
        names = [name.text for name in ontology.vocabulary.names(cls.iri)]
        one, other = (entity.iri for entity in random.choices(entities, k=2))
        yield Example("question", random.choice(_QUESTIONS).format(label(one)), [one])
        for name in names[:: len(names) // 2 + 1]:
            yield Example(
                "remark", random.choice(_REMARKS).format(name=name, word=random.choice(_ORDINARY)), [cls.iri]
            )
        yield Example("keywords", _keywords(label(other), random), [other])
        yield from _compounds(ontology, cls, random.choices(ontology.live_classes, k=2))
        yield Example(
            "pair", random.choice(_PAIRS).format(label(one), label(other)), verdict=TextVerdict.SEVERAL
        )
        if above := ontology.hierarchy.ancestors(cls):
            template = random.choice(_ASIDES).format(
                random.choice([*VARIED.kinds, *VARIED.parts, *PAPER.kinds])
            )
            claim = worded(template, label(cls.iri), label(random.choice(above).iri))
            yield Example("claim", claim, verdict=TextVerdict.SEVERAL)


def _compounds(ontology: Ontology, cls: m.Class, others: list[m.Class]) -> Iterator[Example]:
    """A name before the head noun of another kind of thing no longer means its class, as in "hospital floor"."""
    label = ontology.vocabulary.label
    own = {word for each in (cls, *ontology.hierarchy.ancestors(cls)) for word in label(each.iri).split()}
    for head in (label(other.iri).split()[-1] for other in others):
        text = f"{label(cls.iri)} {head}"
        if head.isalpha() and head not in own and not ontology.vocabulary.lookup.exact(text):
            yield Example("compound", text, verdict=TextVerdict.OTHER)


def _unrelated(foreign: Sequence[tuple[str, str]], random: Random, count: int) -> Iterator[Example]:
    for origin, text in random.sample(foreign, count):
        yield Example("foreign", text, verdict=TextVerdict.UNRELATED, origin=origin)


def _keywords(label: str, random: Random) -> str:
    """The label's words as someone might type them: "mouth of a river" or "mouth river" for "river mouth"."""
    words = label.split()
    if len(words) > 1 and STOP_WORDS.isdisjoint(words) and random.random() < 0.3:
        return " ".join([words[-1], random.choice(("of", "of a", "of the")), *words[:-1]])
    if len(words) > 2 and random.random() < 0.6:
        del words[random.randrange(len(words))]
    if random.random() < 0.5:
        random.shuffle(words)
    return " ".join(words)


def _branches(ontology: Ontology, random: Random, count: int) -> Iterator[Ontology]:
    """Small ontologies, each a class with all below it and what their axioms mention."""
    roots = [cls for cls, children in ontology.hierarchy.families.items() if len(children) > 3]
    random.shuffle(roots)
    for root in roots:
        classes = [root, *ontology.hierarchy.descendants(root)]
        if count and 40 <= len(classes) <= 500:
            count -= 1
            classes += ontology.hierarchy.ancestors(root)
            axioms = [
                axiom
                for cls in classes
                for axiom in ontology.mentions[cls]
                if (type(axiom) is m.SubClassOf and axiom.sub == cls)
                or (type(axiom) is m.EquivalentClasses and cls in axiom.operands)
            ]
            iris = sorted({entity.iri for axiom in axioms for entity in signature(axiom)})
            yield Ontology.of(
                [*axioms, *(each for iri in iris for each in ontology.annotations.get(iri, ()))]
            )
