"""The public Python API. `import axiomlens` gives each of these names, and loads them on first use."""

from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.operations.change_results import (
    CohesionScores,
    DefinitionOffer,
    Previewed,
    RescoredFamily,
    StatementView,
    WrittenChange,
)
from axiomlens.operations.changes import apply_change, preview_change, undo_change
from axiomlens.operations.compare import Compared, compare_ontologies
from axiomlens.operations.coverage import (
    Counts,
    DomainCoverage,
    MissingTerm,
    NearestConcept,
    SynonymMatches,
    domain_coverage,
)
from axiomlens.operations.describe import Description, StatedAxiom, describe_concept
from axiomlens.operations.entity_annotations import AnnotationView, SynonymView
from axiomlens.operations.expand import Expanded, NeighbourView, expand_atomic_neighbours
from axiomlens.operations.explain import Explained, explain
from axiomlens.operations.family import (
    Candidate,
    ChildFit,
    FamilyScores,
    Measures,
    WeakFamily,
    score_concept_family,
)
from axiomlens.operations.find import Ontologies, OntologyFile, find_ontologies
from axiomlens.operations.mapping import MappedPhrases, find_concepts
from axiomlens.operations.mapping_results import DefinedConcept, MappedConcept, PhraseMatch
from axiomlens.operations.mentions import AnnotatedText, ConceptMention, annotate_text
from axiomlens.operations.module import Module, extract_module
from axiomlens.operations.names import Named
from axiomlens.operations.overview import (
    Overview,
    ProjectFile,
    RecentChange,
    TopClass,
    UnreadPart,
    open_ontology,
)
from axiomlens.operations.problems import Problems, ProblemView, find_problems
from axiomlens.operations.query import QueryAnswer, query_ontology
from axiomlens.operations.repairs import Repairs, RepairView, suggest_repairs
from axiomlens.operations.results import AxiomView, Concept, Result
from axiomlens.operations.search import FoundAxiom, Obsolete, Searched, search_axioms
from axiomlens.operations.terms import CorpusTerms, SkippedFile, TermView, corpus_terms
from axiomlens.operations.verbalize import Verbalized, verbalize

__all__ = [  # noqa: RUF022
    # The tools, and `corpus_terms`, which a model reaches through `domain_coverage`.
    "find_ontologies", "open_ontology", "search_axioms", "expand_atomic_neighbours", "verbalize",
    "describe_concept", "find_concepts", "annotate_text", "explain", "query_ontology", "extract_module",
    "domain_coverage", "score_concept_family", "find_problems", "suggest_repairs", "compare_ontologies",
    "preview_change", "apply_change", "undo_change", "corpus_terms",
    # The error that they raise, and the types of their edits and results.
    "AxiomlensError", "AnnotatedText", "AnnotationView", "AxiomView", "Candidate", "ChildFit",
    "CohesionScores", "Compared", "Concept", "ConceptMention", "CorpusTerms", "Counts", "DefinedConcept",
    "DefinitionOffer", "Description", "DomainCoverage", "Edit", "Expanded", "Explained", "FamilyScores",
    "FoundAxiom", "MappedConcept", "MappedPhrases", "Measures", "MissingTerm", "Module", "Named",
    "NearestConcept", "NeighbourView", "Obsolete", "Ontologies", "OntologyFile", "Overview", "PhraseMatch",
    "Previewed", "ProblemView", "Problems", "ProjectFile", "QueryAnswer", "RecentChange", "RepairView",
    "Repairs", "RescoredFamily", "Result", "Searched", "SkippedFile", "StatedAxiom", "StatementView",
    "SynonymMatches", "SynonymView", "TermView", "TopClass", "UnreadPart", "Verbalized", "WeakFamily",
    "WrittenChange",
]  # fmt: skip
