"""The paper's Disease kind of benchmark: a class's definition should find the axioms that mention the class."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment.cases import Benchmark, Case, shuffled

QUERIES = 500


def definition_benchmark(name: str, ontology: Ontology, count: int = QUERIES, seed: int = 0) -> Benchmark:
    cases = [definition_case(ontology, cls) for cls in defined_classes(ontology, seed)[:count]]
    return Benchmark(f"{name} definitions", "axioms", without_definitions(ontology), cases)


def defined_classes(ontology: Ontology, seed: int = 0) -> list[m.Class]:
    defined = (cls for cls in ontology.live_classes if ontology.vocabulary.definition(cls.iri))
    return shuffled((cls for cls in defined if gold(ontology, cls)), seed)


def definition_case(ontology: Ontology, cls: m.Class) -> Case:
    return Case(ontology.vocabulary.definitions[cls.iri], gold(ontology, cls))


def without_definitions(ontology: Ontology) -> Ontology:
    prose = prose_properties(ontology)
    return keeping(ontology, lambda a: not (type(a) is m.AnnotationAssertion and a.property.iri in prose))


def prose_properties(ontology: Ontology) -> set[str]:
    """Those of definitions, and of comments, which stand in for definitions where there are none."""
    return {*ontology.vocabulary.properties.definitions, *ontology.vocabulary.properties.comments}


def without_texts(ontology: Ontology, hidden: Mapping[str, str]) -> Ontology:
    """Without the annotations of each of these IRIs that have its text."""

    def is_kept(axiom: m.Axiom) -> bool:
        if type(axiom) is m.AnnotationAssertion and type(axiom.value) is m.Literal:
            return hidden.get(str(axiom.subject)) != axiom.value.lexical.strip()
        return True

    return keeping(ontology, is_kept)


def keeping(ontology: Ontology, is_kept: Callable[[m.Axiom], bool]) -> Ontology:
    return rewritten(ontology, lambda axiom: axiom if is_kept(axiom) else None)


def rewritten(ontology: Ontology, rewrite: Callable[[m.Axiom], m.Axiom | None]) -> Ontology:
    """A copy with axioms changed or left out, and none of their annotations: those can repeat a definition."""
    sources = []
    for source in ontology.sources:
        changed = map(rewrite, dict.fromkeys(map(m.bare, source.document.statements)))
        kept = (axiom for axiom in changed if axiom is not None)
        document = replace(source.document, statements=[*kept])
        sources.append(source._replace(digest=f"part of {source.digest}", document=document))
    return Ontology(sources, ontology.missing_imports)


def gold(ontology: Ontology, cls: m.Class) -> frozenset[m.Node]:
    return frozenset(a for a in ontology.mentions[cls] if isinstance(a, m.SubClassOf | m.EquivalentClasses))
