"""Texts with known answers, made from an ontology: definitions, paraphrases, names, questions and foreign text."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.vocabulary import COMMENTS
from axiomlens.owl.ontology import Ontology
from axiomlens.search.concepts.network import Aim
from axiomlens.search.text import STOP_WORDS
from axiomlens_evals.alignment.definitions import keeping, rewritten, without_definitions
from axiomlens_evals.alignment.wordings import PAPER, VARIED, worded

_HEADED = ("{name}: {text}", "{name} - {text}", "{name} is {lower}", "A {name} is {lower}", "{name}. {text}")
_QUESTIONS = (
    "What is a {}?", "what is {}", "Tell me about {}", "How is {} defined?", "Which axioms mention the {}?",
    "What does the ontology say about {}?", "kinds of {}", "What is the {} related to?", "definition of {}",
    "Where does {} occur?", "What causes {}?", "I am looking for information on {} for my report",
    "show me the superclasses of {}", "What is {} made of?", "Why is {} important?",
)  # fmt: skip
_PAIRS = (
    "{} {}", "{} and {}", "{}, {}", "How does {} relate to {}?", "What is the difference between {} and {}?",
    "{} versus {}", "Can a {} also be a {}?", "effect of {} on {}",
)  # fmt: skip
_ASIDES = (
    "{}", "{}", "{}", "Quick question: {}", "{} Please explain.", "{} Which axioms support this?",
    "My textbook says this. {}", "Check the following statement for me: {}",
)  # fmt: skip


class Exercise(NamedTuple):
    family: str
    text: str
    aim: Aim
    target: m.Entity | None = None  # The concept described.
    origin: str = ""  # The ontology or corpus that a foreign text comes from.


class Course(NamedTuple):
    """Exercises, and the version of the ontology that they are searched in."""

    ontology: Ontology
    exercises: list[Exercise]


Foreign = Sequence[tuple[str, str]]  # Origin and text.


def courses(
    ontology: Ontology, classes: list[m.Class], foreign: Foreign, random: Random, with_definitions: bool
) -> Iterator[Course]:
    """`classes` are the defined classes that exercises may be made from, in random order."""
    yield _course(ontology, classes[:4500], foreign, random, stripped=True)
    if with_definitions:
        yield _course(ontology, classes[::-1][:400], foreign, random, stripped=False, pool=classes)
        yield _loosely_described(ontology, classes, random)
    usable = set(classes)
    for number, branch in enumerate(_branches(ontology, random, 9)):
        own = [cls for cls in branch.live_classes if cls in usable]
        random.shuffle(own)
        yield _course(
            branch, own[:50], foreign, random, stripped=number % 3 > 0, prefix="small ", is_whole=False
        )


def _course(
    ontology: Ontology,
    classes: list[m.Class],
    foreign: Foreign,
    random: Random,
    stripped: bool,
    pool: Sequence[m.Class] = (),
    prefix: str = "",
    is_whole: bool = True,
) -> Course:
    vocabulary = ontology.vocabulary
    extras = (80 if stripped else 50) if is_whole else 6
    exercises = [
        *_described(ontology, classes if stripped else classes[: len(classes) // 2], random, stripped)
    ]
    exercises += _paraphrased(ontology, pool)

    # A synonym is a fair query only once the ontology no longer has it.
    hidden: dict[str, str] = {}
    for cls in classes[::-1]:
        if len(hidden) < 3 * extras and (
            others := [n.text for n in vocabulary.names(cls.iri) if n.kind == "exact"]
        ):
            hidden[cls.iri] = random.choice(others)
    if stripped and is_whole:
        hidden = {}
    exercises += [Exercise("synonym", text, Aim.DESCRIBES, m.Class(iri)) for iri, text in hidden.items()]

    entities = [e for e in ontology.mentions if ontology.mentions[e] and e.iri in vocabulary.labels]
    entities = [entity for entity in entities if entity.iri not in vocabulary.obsolete]
    for _ in range(extras):
        one, other = random.choices(entities, k=2)
        name = vocabulary.label(one.iri)
        exercises.append(Exercise("question", random.choice(_QUESTIONS).format(name), Aim.DESCRIBES, one))
        exercises.append(
            Exercise("keywords", _keywords(vocabulary.label(other.iri), random), Aim.DESCRIBES, other)
        )
        pair = random.choice(_PAIRS).format(name, vocabulary.label(other.iri))
        exercises.append(Exercise("pair", pair, Aim.DISCUSSES))
    for cls in random.choices(ontology.live_classes, k=2 * extras):
        if above := ontology.hierarchy.ancestors(cls):
            template = random.choice(_ASIDES).format(
                random.choice([*VARIED.kinds, *VARIED.parts, *PAPER.kinds])
            )
            claim = worded(template, vocabulary.label(cls.iri), vocabulary.label(random.choice(above).iri))
            exercises.append(Exercise("claim", claim, Aim.DISCUSSES))
    for _ in range(extras // 2 if len(classes) > 3 else 0):
        several = (
            vocabulary.definitions[cls.iri].rstrip(".")
            for cls in random.sample(classes, random.randint(2, 3))
        )
        exercises.append(Exercise("several", ". ".join(several) + ".", Aim.DISCUSSES))
    for origin, text in random.choices(foreign, k=3 * extras):
        exercises.append(Exercise("foreign", text, Aim.UNRELATED, origin=origin))

    def is_shown(axiom: m.Axiom) -> bool:
        is_text = type(axiom) is m.AnnotationAssertion and type(axiom.value) is m.Literal
        return not (is_text and hidden.get(axiom.subject) == axiom.value.lexical.strip())  # type: ignore

    searched = keeping(ontology, is_shown) if hidden else ontology
    prefix += "" if stripped else "defined "
    exercises = [exercise._replace(family=prefix + exercise.family) for exercise in exercises]
    return Course(without_definitions(searched) if stripped else searched, exercises)


def _described(
    ontology: Ontology, classes: list[m.Class], random: Random, stripped: bool
) -> Iterator[Exercise]:
    """Where the index has the definitions, most queries keep only some of their words, as a memory would."""
    for cls in classes:
        text, family = ontology.vocabulary.definitions[cls.iri], "definition"
        if random.random() < 0.08:
            name, lower = ontology.vocabulary.label(cls.iri), text[0].lower() + text[1:]
            text, family = random.choice(_HEADED).format(name=name, text=text, lower=lower), "headed"
        elif not stripped and random.random() < 0.75:
            words, kept = text.split()[: random.randint(8, 30)], random.uniform(0.35, 0.8)
            text, family = " ".join(word for word in words if random.random() < kept) or text, "recalled"
        yield Exercise(family, text, Aim.DESCRIBES, cls)


def _loosely_described(ontology: Ontology, classes: list[m.Class], random: Random) -> Course:
    """People seldom use a definition's words. So a query is a clause of one, which then loses most of that clause.

    A fifth of the classes lose their definitions whole. Short names are asked about most, as in real use.
    """
    vocabulary, exercises = ontology.vocabulary, []
    left: dict[object, str] = {cls.iri: "" for cls in ontology.classes if random.random() < 0.2}
    long = [cls for cls in classes if len(vocabulary.definitions[cls.iri].split()) >= 14]
    long.sort(key=lambda cls: random.expovariate(1) * len(vocabulary.label(cls.iri).split()) ** 2)
    for cls in long[:1100]:
        words = vocabulary.definitions[cls.iri].split()[:60]
        start = random.choice((0, 0, 1, random.randrange(len(words) // 3)))
        asked = [word for word in words[start : start + random.randint(8, 18)] if random.random() < 0.9]
        lost = {word for word in asked if word not in STOP_WORDS and random.random() < 0.65}
        left.setdefault(cls.iri, " ".join(word for word in words if word not in lost))
        exercises.append(Exercise("loose", " ".join(asked), Aim.DESCRIBES, cls))
    prose = {*vocabulary.definition_properties, *COMMENTS}

    def rewrite(axiom: m.Axiom) -> m.Axiom | None:
        if type(axiom) is not m.AnnotationAssertion or axiom.property.iri not in prose:
            return axiom
        if (text := left.get(axiom.subject)) is None:
            return axiom
        return m.AnnotationAssertion(axiom.property, axiom.subject, m.Literal(text)) if text else None

    return Course(rewritten(ontology, rewrite), exercises)


def _paraphrased(ontology: Ontology, classes: Sequence[m.Class]) -> list[Exercise]:
    """Other people's words for a class: definitions quoted from other sources, and comments."""
    found: dict[str, dict[m.Class, str]] = {"external_definition": {}, "comment": {}}
    for cls in classes:
        definition = ontology.vocabulary.definitions[cls.iri]
        for axiom in map(m.bare, ontology.annotations[cls.iri]):
            if type(axiom) is m.AnnotationAssertion and type(axiom.value) is m.Literal:
                texts, text = (
                    found.get(ontology.vocabulary.label(axiom.property.iri).replace(" ", "_")),
                    axiom.value.lexical,
                )
                if texts is not None and 5 < len(text.split()) < 45 and text[:30] != definition[:30]:
                    texts[cls] = text
    pairs = [*list(found["external_definition"].items())[:700], *list(found["comment"].items())[:40]]
    return [Exercise("paraphrase", text, Aim.DESCRIBES, cls) for cls, text in pairs]


def _keywords(label: str, random: Random) -> str:
    words = label.split()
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
