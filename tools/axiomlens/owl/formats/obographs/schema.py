"""The fields of OBO Graphs JSON that state something. Any other is passed over."""

from __future__ import annotations

from msgspec import Struct


class _WithMeta(Struct, rename="camel", kw_only=True, omit_defaults=True):
    meta: GraphMeta | None = None


class PropertyValue(_WithMeta):
    """A definition, a synonym, a cross-reference, or the value of any other property."""

    val: str | bool | float = ""
    pred: str = ""
    lbl: str | None = None
    xrefs: list[str] = []
    synonym_type: str | None = None


class GraphMeta(Struct, rename="camel"):
    definition: PropertyValue | None = None
    comments: list[str] = []
    subsets: list[str] = []
    synonyms: list[PropertyValue] = []
    xrefs: list[PropertyValue] = []
    basic_property_values: list[PropertyValue] = []
    version: str | None = None
    deprecated: bool = False


class GraphNode(_WithMeta):
    id: str
    lbl: str | None = None
    type: str | None = None
    property_type: str | None = None


class GraphEdge(_WithMeta):
    sub: str
    pred: str
    obj: str


class EquivalentNodes(_WithMeta):
    node_ids: list[str] = []


class RestrictionRecord(_WithMeta):
    property_id: str | None = None
    filler_id: str | None = None


class LogicalDefinition(_WithMeta):
    defined_class_id: str
    genus_ids: list[str] = []
    # Exporters write null for a part that the format can't say.
    restrictions: list[RestrictionRecord | None] = []


class DomainAndRange(_WithMeta):
    predicate_id: str
    domain_class_ids: list[str] = []
    range_class_ids: list[str] = []
    all_values_from_edges: list[GraphEdge] = []


class RelationChain(_WithMeta):
    predicate_id: str
    chain_predicate_ids: list[str] = []


class OboGraph(_WithMeta):
    id: str | None = None
    nodes: list[GraphNode] = []
    edges: list[GraphEdge] = []
    equivalent_nodes_sets: list[EquivalentNodes] = []
    logical_definition_axioms: list[LogicalDefinition] = []
    domain_range_axioms: list[DomainAndRange] = []
    property_chain_axioms: list[RelationChain] = []


class GraphDocument(Struct):
    graphs: list[OboGraph]
