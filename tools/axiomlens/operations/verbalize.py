"""The `verbalize` operation."""

from axiomlens.operations import workspace
from axiomlens.operations.arguments import Axioms, AxiomSyntax, Offset, OntologyPath
from axiomlens.operations.inputs import parse_axiom
from axiomlens.operations.operation import operation
from axiomlens.operations.results import AxiomView, Result
from axiomlens.operations.views import Views, caveats


class Verbalized(Result):
    paged = ("axioms",)

    axioms: list[AxiomView] = []


@operation("verbalize")
def verbalize(
    ontology: OntologyPath, axioms: Axioms, syntax: AxiomSyntax = "manchester", offset: Offset = 0
) -> Verbalized:
    """Say axioms in plain English. They need not be in the ontology, so use it to check one that you wrote."""
    loaded = workspace.get(ontology)
    views = Views(loaded, syntax)
    return Verbalized(
        axioms=[views.axiom(parse_axiom(loaded, text)) for text in axioms], notes=caveats(loaded)
    )
