"""Every operation, in the order in which a model should meet them."""

from axiomlens.operations.changes import apply_change, preview_change, undo_change
from axiomlens.operations.compare import compare_ontologies
from axiomlens.operations.coverage import domain_coverage
from axiomlens.operations.describe import describe_concept
from axiomlens.operations.expand import expand_atomic_neighbours
from axiomlens.operations.explain import explain
from axiomlens.operations.family import score_concept_family
from axiomlens.operations.find import find_ontologies
from axiomlens.operations.mapping import find_concepts
from axiomlens.operations.mentions import annotate_text
from axiomlens.operations.module import extract_module
from axiomlens.operations.operation import Operation, definition_of
from axiomlens.operations.overview import open_ontology
from axiomlens.operations.problems import find_problems
from axiomlens.operations.query import query_ontology
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.operations.search import search_axioms
from axiomlens.operations.verbalize import verbalize

_TOOLS = (
    find_ontologies,
    open_ontology,
    search_axioms,
    expand_atomic_neighbours,
    verbalize,
    describe_concept,
    find_concepts,
    annotate_text,
    explain,
    query_ontology,
    extract_module,
    domain_coverage,
    score_concept_family,
    find_problems,
    suggest_repairs,
    compare_ontologies,
    preview_change,
    apply_change,
    undo_change,
)
OPERATIONS: dict[str, Operation] = {tool.__name__: definition_of(tool) for tool in _TOOLS}
