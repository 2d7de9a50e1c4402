"""One HTML page that compares ontologies. It has no scripts and loads nothing from elsewhere."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from axiomlens.corpus.domain import Domain, Term
from axiomlens.language.encoders import get_encoder
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.coverage import Coverage, coverage
from axiomlens.quality.families import Scores, Survey, extremes, fits, survey
from axiomlens.quality.labels import labelled, live_children
from axiomlens.quality.nearest import nearest_concepts

_MAP_SIZE = 12
_SMALLEST_MAP = 4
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


class Missing(NamedTuple):
    term: Term
    nearest: str
    cosine: float | None


class Section(NamedTuple):
    name: str
    ontology: Ontology
    caveats: Sequence[str]
    survey: Survey
    maps: list[HeatMap]
    coverage: Coverage | None
    missing: list[Missing]


def section(
    name: str, ontology: Ontology, caveats: Sequence[str], domain: Domain | None, families: int, terms: int
) -> Section:
    surveyed, own = survey(ontology), own_classes(ontology)
    # A map of two or three children shows little, and another ontology's family is not this one's fault.
    worst = sorted(surveyed.worst(), key=lambda p: (surveyed.sizes[p] < _SMALLEST_MAP, p not in own))
    maps = [_heat_map(ontology, surveyed, parent) for parent in worst[:families]]
    covered = coverage(ontology, domain) if domain else None
    lacking = covered.missing[:terms] if covered else []
    missing = [
        Missing(term, ontology.vocabulary.label(near[0].iri), near[1]) if near else Missing(term, "", None)
        for term, near in zip(lacking, nearest_concepts(ontology, [t.term for t in lacking]), strict=True)
    ]
    return Section(name, ontology, caveats, surveyed, maps, covered, missing)


def page(sections: Sequence[Section], domain: Domain | None, domain_name: str | None) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["shade"] = _shade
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
    return f"background:#{colour};color:{'#fff' if cosine > 0.62 else '#221a14'}"
