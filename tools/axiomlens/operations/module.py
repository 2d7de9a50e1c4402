"""The `extract_module` operation."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import (
    AxiomSyntax,
    Offset,
    OntologyPath,
    OutputPath,
    Overwrite,
    Text,
    Texts,
)
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.files import read_bytes
from axiomlens.owl.loading import read_document
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.saving import excerpt, output_for
from axiomlens.runtime.messages import clipped
from axiomlens.runtime.progress import report

_MOST_TEXT_SEEDS = 50
_LEAST_SHARE = 0.15  # A concept found in a text is a seed if it has this share of the best one's score.
_MOST_SEEDS_SHOWN = 50
_MOST_EXAMPLES = 3


class Module(Result):
    paged = ("axioms",)

    seeds: list[Concept] = []
    axioms: Sequence[AxiomView] = []
    output: Sometimes[str] = None


@operation("module", read_only=False, destructive=True)
def extract_module(
    ontology: OntologyPath,
    concepts: Annotated[
        Texts | None, Field(description="Classes, properties or individuals to start from")
    ] = None,
    text: Annotated[Text | None, Field(description="Or a text, whose concepts are then found")] = None,
    kind: Annotated[
        Literal["bottom", "star", "top"],
        Field(
            description="bottom: with all above the seeds. top: with all below. star: only what links them"
        ),
    ] = "bottom",
    output: OutputPath = None,
    overwrite: Overwrite = False,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
    individuals: Annotated[
        Literal["all", "needed"], Field(description="needed: only the facts that the seeds lead to")
    ] = "all",
) -> Module:
    """Cut out the part of an ontology that keeps everything it entails about some concepts (a locality
    module), to reuse or to read. `total` counts its logical axioms. With `output` it is written as an ontology
    of its own, with labels and definitions; without, nothing is written.

    After a `text`, check `seeds`, and call again with `concepts` to correct them.
    """
    from axiomlens.logic.modules import exported_module, with_needed_facts

    if not concepts and not (text and text.strip()):
        raise AxiomlensError("Give `concepts` to start from, or a `text` to find them in.")
    loaded = workspace.get(ontology)
    loaded.refuse_thesaurus("extract_module")
    destination = None if output is None or offset else output_for(loaded, output, overwrite)
    seeds = [entity for name in concepts or () for entity in _entities(loaded, name)]
    seeds = list(dict.fromkeys(seeds + (_found_in(loaded, text) if text and text.strip() else [])))
    report("extracting the module")
    needed = with_needed_facts(loaded, seeds, kind) if individuals == "needed" else None
    axioms, views = exported_module(loaded, seeds, kind) if needed is None else needed, Views(loaded, syntax)
    result = Module(total=len(axioms), seeds=[views.concept(seed) for seed in seeds[:_MOST_SEEDS_SHOWN]])
    result.notes = _remarks(loaded, seeds, kind, len(axioms))
    result.notes += [*_on_individuals(loaded, seeds, axioms, individuals == "needed"), *caveats(loaded)]
    if destination:
        report(f"writing {destination.path.name}")
        omitted = destination.save(excerpt(loaded, axioms, seeds))
        result.output = str(destination.path)
        if omitted:
            result.notes.append(f"That syntax has no form for {_listed(omitted, views)}. They are left out.")
        if destination.syntax is Syntax.OBO and (untagged := _without_tag(destination.path, axioms)):
            result.notes.append(
                f"OBO tags can't express {_listed(untagged, views)}. They are kept in the header's owl-axioms "
                "line, which OWL tools read and plain OBO tools ignore."
            )
    result.axioms = Deferred(_nearest_first(loaded, seeds, axioms), views.axiom)
    return result


def _entities(ontology: Ontology, name: str) -> list[m.Entity]:
    """What the name stands for: more than one entity where its IRI is punned."""
    found = ontology.vocabulary.find(name)
    return found if len({entity.iri for entity in found}) == 1 else [ontology.vocabulary.resolve(name)]


def _found_in(ontology: Ontology, text: str) -> list[m.Entity]:
    from axiomlens.search import engine

    answer = engine.search(ontology, text).answer
    scores = dict(list(answer.concepts.items())[:_MOST_TEXT_SEEDS])
    if not scores or answer.is_weak:
        nearest = ", ".join(repr(ontology.vocabulary.label(entity.iri)) for entity in list(scores)[:3])
        raise AxiomlensError(
            f"Nothing in {ontology.path.name} matches the text well. Name the `concepts` to start from"
            + (f"; the nearest are {nearest}." if nearest else ".")
        )
    return [entity for entity, score in scores.items() if score >= max(scores.values()) * _LEAST_SHARE]


def _remarks(ontology: Ontology, seeds: list[m.Entity], kind: str, size: int) -> list[str]:
    vocabulary, notes = ontology.vocabulary, []
    if len(seeds) > _MOST_SEEDS_SHOWN:
        notes.append(f"`seeds` shows the first {_MOST_SEEDS_SHOWN} of {len(seeds)}.")
    if obsolete := [repr(vocabulary.label(seed.iri)) for seed in seeds if seed.iri in vocabulary.obsolete]:
        notes.append(f"Obsolete seeds: {', '.join(obsolete[:5])}. describe_concept gives their replacements.")
    if not size and kind == "star" and not all(isinstance(seed, m.NamedIndividual) for seed in seeds):
        notes.append(
            'A star module holds only what links its seeds. For what is above them, use kind="bottom".'
        )
    return notes


def _on_individuals(
    ontology: Ontology, seeds: list[m.Entity], axioms: list[m.LogicalAxiom], is_trimmed: bool
) -> list[str]:
    """A locality module has the facts about every individual or about none, which is seldom what was meant."""
    from axiomlens.logic.modules import with_needed_facts

    if is_trimmed:
        return ["Facts about other individuals are left out, so what follows only from those is lost."]
    held, needed = (
        {axiom for axiom in each if isinstance(axiom, m.Assertion)}
        for each in (axioms, with_needed_facts(ontology, seeds, "bottom"))
    )
    if others := len(held - needed):
        return [
            f'{others} of the axioms are facts that the seeds do not lead to. individuals="needed" leaves them out.'
        ]
    if needed - held and any(isinstance(seed, m.NamedIndividual) for seed in seeds):
        return [
            'For the facts about the seeds and what those need, use individuals="needed" with kind="bottom".'
        ]
    return []


def _without_tag(path: Path, axioms: list[m.LogicalAxiom]) -> list[m.LogicalAxiom]:
    tags = re.sub(rb"(?m)^owl-axioms:.*", b"", read_bytes(path))
    tagged = set(map(m.bare, read_document(tags, syntax=Syntax.OBO).statements))
    return [axiom for axiom in axioms if axiom not in tagged]


def _listed(statements: Sequence[m.Statement], views: Views) -> str:
    examples = [clipped(views.owl(m.bare(each)), 200) for each in statements[:_MOST_EXAMPLES]]
    return f"{len(statements)} axiom(s): {'; '.join(examples)}{'; …' * (len(statements) > len(examples))}"


def _nearest_first(
    ontology: Ontology, seeds: list[m.Entity], axioms: list[m.LogicalAxiom]
) -> list[m.LogicalAxiom]:
    inside = set(axioms)
    classes = [seed for seed in seeds if isinstance(seed, m.Class)]
    entities = [*seeds, *ontology.hierarchy.ancestors(*classes)]
    near = (axiom for entity in entities for axiom in ontology.mentions.get(entity, ()) if axiom in inside)
    return list(dict.fromkeys([*near, *axioms]))
