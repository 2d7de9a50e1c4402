"""One HTML page that compares ontologies. It has no scripts and loads nothing from elsewhere."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from axiomlens.corpus.domain import Domain, Term
from axiomlens.language.encoders import get_encoder
from axiomlens.language.verbalizer import verbalizer
from axiomlens.logic.classification import classify
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.coverage import Coverage, coverage
from axiomlens.quality.families import Scores, Survey, extremes, fits, survey
from axiomlens.quality.gaps import gaps
from axiomlens.quality.labels import labelled, live_children
from axiomlens.quality.nearest import Nearest, is_close, nearest_concepts
from axiomlens.quality.problem import LOGICAL, Problem
from axiomlens.quality.problems import CERTAIN, detect
from axiomlens.quality.problems.ranking import worthwhile

_MAP_SIZE, _SMALLEST_MAP = 12, 4  # Children.
_WHITE_TEXT = 0.62  # The cosine from which a cell is dark.
# From no likeness to the same name. Lightness falls throughout, so the scale reads without colour too.
_RAMP = ((255, 250, 235), (253, 212, 140), (244, 128, 70), (190, 40, 45), (100, 5, 35))


class HeatMap(NamedTuple):
    parent: str
    iri: str
    children: int
    scores: Scores
    percentiles: Scores
    labels: list[str]
    to_parent: list[float]
    cosines: list[list[float]]


class MissingRow(NamedTuple):
    term: Term
    nearest: Nearest | None  # Only if it is close.


class ReportSection(NamedTuple):
    name: str
    ontology: Ontology
    caveats: Sequence[str]
    survey: Survey
    maps: list[HeatMap]
    coverage: Coverage | None
    missing: list[MissingRow]
    faults: list[Problem]  # The logical ones.
    problems: list[Problem]  # The others that are worth an editor's time.
    is_complete: bool  # Whether the reasoner has ruled out any further logical fault.


def section(
    name: str, ontology: Ontology, caveats: Sequence[str], domain: Domain | None, families: int, terms: int
) -> ReportSection:
    surveyed, own = survey(ontology), own_classes(ontology)
    # A map of two or three children shows little, and another ontology's family is not this one's fault.
    worst = sorted(surveyed.worst(), key=lambda p: (surveyed.sizes[p] < _SMALLEST_MAP, p not in own))
    maps = [_heat_map(ontology, surveyed, parent) for parent in worst[:families]]
    covered = coverage(ontology, domain) if domain else None
    lacking = gaps(ontology, domain, covered.missing).missing[:terms] if domain and covered else []
    missing = [
        MissingRow(term, near if near and is_close(ontology, term.term, near) else None)
        for term, near in zip(lacking, nearest_concepts(ontology, [t.term for t in lacking]), strict=True)
    ]
    kinds = {*CERTAIN, "spelling", "duplicate"} - (
        {"inconsistent", "unsatisfiable"} if ontology.is_thesaurus else set()
    )
    found, _ = worthwhile(ontology, detect(ontology, kinds))
    faults = [each for each in found if each.kind in LOGICAL]
    is_complete = ontology.is_thesaurus or (classify(ontology).complete and not ontology.missing_imports)
    return ReportSection(
        name, ontology, caveats, surveyed, maps, covered, missing, faults, found[len(faults) :], is_complete
    )


def page(sections: Sequence[ReportSection], domain: Domain | None, domain_name: str | None) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["shade"] = _shade
    environment.globals["sentence"] = lambda ontology, axiom: verbalizer(ontology).sentence(axiom)
    template = environment.from_string((files(__package__) / "report.html").read_text(encoding="utf-8"))
    return template.render(
        sections=sections, domain=domain, domain_name=domain_name, encoder=get_encoder().name
    )


def _heat_map(ontology: Ontology, surveyed: Survey, parent: m.Class) -> HeatMap:
    named, label = labelled(ontology), ontology.vocabulary.label
    children, above = live_children(ontology, parent), named.vectors[named.rows[parent]]
    vectors = named.vectors[[named.rows[child] for child in children]]
    shown = extremes(fits(above, vectors), _MAP_SIZE)
    scores = surveyed.families[parent]
    return HeatMap(
        label(parent.iri),
        parent.iri,
        len(children),
        scores,
        surveyed.percentiles(scores),
        [label(children[at].iri) for at in shown],
        (vectors[shown] @ above).tolist(),
        (vectors[shown] @ vectors[shown].T).tolist(),
    )


def _shade(cosine: float) -> str:
    """The style of a cell."""
    position = min(max(cosine, 0), 0.9999) * (len(_RAMP) - 1)
    step, share = int(position), position % 1
    colour = "".join(
        f"{round(a + (b - a) * share):02x}" for a, b in zip(*_RAMP[step : step + 2], strict=True)
    )
    return f"background:#{colour};color:{'#fff' if cosine > _WHITE_TEXT else '#221a14'}"
