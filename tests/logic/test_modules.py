import networkx as nx
import pytest

from axiomlens.logic.decomposition import Decomposition, syntax_graph
from axiomlens.logic.graph import neighbours
from axiomlens.logic.modules import affected_by, exported_module, module
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.conformance import modules as oracle
from axiomlens_evals.safety.drawn import EX, Drawn
from tests.logic.support import axiom, axioms, chain, cls, ontology
from tests.oracle import owl_api

GEOFAULT = "geofault/GeoFaultOntology.owl"
MANY = "ABCDEFGHIJKL"


@pytest.mark.parametrize(("kind", "file"), [("bottom", "bot"), ("top", "top"), ("star", "star")])
def test_modules_equal_robots(data, kind, file):
    folder = data / "conformance/robot/extract"
    found = module(
        load(folder / "filtered.owl"), [m.Class("http://purl.obolibrary.org/obo/UBERON_0001235")], kind
    )
    assert set(found) == set(load(folder / f"{file}.owl").logical_axioms)


@pytest.mark.parametrize("file", ["small/pizza/pizza.owl", GEOFAULT])
def test_modules_and_atoms_equal_the_owl_apis(data, file):
    owl_api()
    outcomes = list(oracle.outcomes(file, load(data / file), 10, atoms=file == GEOFAULT))
    assert len(outcomes) >= 30
    assert [outcome.name for outcome in outcomes if outcome.is_wrong] == []


def test_geofault_has_230_bottom_atoms(data):
    assert len(Decomposition(load(data / GEOFAULT)).atoms) == 230


def test_a_rule_is_exported_with_any_module_but_reasoned_with_only_if_it_can_fire():
    rule, above = axioms("""
        DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head(ClassAtom(:B Variable(:x))))
        SubClassOf(:B :C)
    """)
    premises = Ontology.of([rule, above])
    assert set(exported_module(premises, [cls("D")], "bottom")) == {rule, above}
    assert (module(premises, [cls("D")]), module(premises, [cls("A")])) == ([], [rule, above])


def test_a_module_keeps_what_the_owl_api_wrongly_holds_to_be_local():
    needed = axioms("""
        SubClassOf(:A DataSomeValuesFrom(:d :Small))
        DatatypeDefinition(:Small DataOneOf("a"))
        HasKey(:A () (:d))
        SameIndividual(:a :b)
        DifferentIndividuals(:b :c)
    """)
    unrelated = axioms("HasKey(:B () (:d))\nDatatypeDefinition(:Large xsd:string)")
    assert module(Ontology.of(needed + unrelated), [cls("A")]) == needed


@pytest.mark.parametrize("kind", ["bottom", "star", "top"])
@pytest.mark.parametrize("seed", range(10))
def test_the_decomposition_agrees_with_each_axioms_own_module(kind, seed):
    drawn = Drawn(seed, "dl", MANY).ontology(15)
    modules = {each: frozenset(module(drawn, signature(each), kind)) for each in drawn.logical_axioms}
    decomposition = Decomposition(drawn, kind)
    proper = [each for each in modules if each in modules[each]]
    assert set(decomposition.atoms) == {
        frozenset(b for b in proper if modules[b] == modules[a]) for a in proper
    }
    order = nx.DiGraph(
        {
            a: [b for b in decomposition.atoms if b != a and b <= modules[min(a, key=hash)]]
            for a in decomposition.atoms
        }
    )
    assert set(decomposition.dependencies.edges) == set(nx.transitive_reduction(order).edges)


@pytest.mark.parametrize("kind", ["bottom", "star"])
def test_on_demand_edges_equal_those_of_the_full_decomposition(data, kind):
    geofault = load(data / GEOFAULT)
    decomposition = Decomposition(geofault, kind)
    graph = decomposition.atomic_graph()
    atom_of = {each: atom for atom in decomposition.atoms for each in atom}
    assert graph.number_of_edges() > 100
    for start in geofault.logical_axioms[:: 3 if kind == "bottom" else 40]:
        found = neighbours(geofault, start, kind, limit=None)
        assert {each.axiom for each in found if each.direction == "out"} == set(graph.successors(start))
        assert {each.axiom for each in found if each.direction == "in"} == set(graph.predecessors(start))
        assert all((each.edge == "same_atom") == (each.axiom in atom_of[start]) for each in found)


def test_the_syntax_graph_leads_from_right_sides_to_left_sides():
    first, second, definition, unrelated = axioms("""
        SubClassOf(:A ObjectSomeValuesFrom(:r :B))
        SubClassOf(:B :C)
        EquivalentClasses(:D ObjectIntersectionOf(:C :E))
        SubClassOf(:F :B)
    """)
    edges = syntax_graph(Ontology.of([first, second, definition, unrelated])).edges
    assert set(edges) == {(first, second), (unrelated, second), (second, definition)}


def test_a_hub_neither_floods_nor_outranks_a_rare_name():
    uses = [f"SubClassOf(:P{n} ObjectSomeValuesFrom(:partOf :W{n}))" for n in range(500)]
    hub = ontology("\n".join([*uses, "SubClassOf(:W0 :Organ)", "TransitiveObjectProperty(:partOf)"]))
    found = neighbours(hub, axiom(uses[0]))
    assert [each.via for each in found] == [cls("W0"), m.ObjectProperty(EX + "partOf")]
    assert found[0].weight > 4 * found[1].weight
    assert len(neighbours(hub, axiom("TransitiveObjectProperty(:partOf)"), limit=20)) == 20


@pytest.mark.parametrize("seed", range(100))
def test_affected_entities_include_each_whose_module_holds_the_axiom(seed):
    drawn = Drawn(seed, "dl", MANY)
    before, new = drawn.ontology(12), drawn.axiom()
    after, affected = before.changed([new]), affected_by(before, [new])
    holders = {each for each in drawn.classes if new in module(after, [each])}
    assert affected is None or holders <= affected


def test_depth_and_loops_are_no_obstacle():
    looped = Ontology.of([*chain(5000), m.SubClassOf(cls("C5000"), cls("C0"))])
    assert len(module(looped, [cls("C7")], "star")) == 5001
    assert len(affected_by(looped, chain(1))) == 5001
    assert {each.edge for each in neighbours(looped, chain(1)[0])} == {"same_atom"}
