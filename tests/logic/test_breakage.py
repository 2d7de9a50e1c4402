from itertools import permutations

import pytest

from axiomlens.logic.breakage import breakage, cures
from axiomlens.logic.change import LogicalChange
from axiomlens.logic.checkable import checkable
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.differences import differences
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency, consistency_after, explain
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.safety.drawn import Drawn
from tests.logic.support import ENDLESS, axiom, axioms, chain, cls, names, ontology


def subsumptions(premises, classes):
    pairs = (m.SubClassOf(*pair) for pair in permutations([*classes, m.NOTHING], 2))
    return {pair for pair in pairs if pair.sub != m.NOTHING and explain(premises, pair, 0).entailed}


@pytest.mark.parametrize("level", ["el", "dl", "rules"])
def test_what_is_reported_is_the_difference_of_all_that_explain_proves(level):
    compared = 0
    for seed in range(40):
        drawn = Drawn(seed, level)
        before = drawn.ontology(8).changed(map(m.Declaration, drawn.classes))
        add, remove = [drawn.axiom(), drawn.axiom()], drawn.random.sample(before.logical_axioms, 1)
        after, change = before.changed(add, remove), LogicalChange.of(before, add, remove)
        assert consistency_after(change) == consistency(after)
        broken = breakage(change, Deadline(60))
        if not consistency(before) or not consistency(after):
            assert broken.unsatisfiable == [m.THING] * consistency(before)
            continue
        found = differences(change, Deadline(60))
        old, new = subsumptions(before, drawn.classes), subsumptions(after, drawn.classes)
        was_empty, is_empty = ({pair.sub for pair in pairs if pair.sup == m.NOTHING} for pairs in (old, new))
        assert set(broken.unsatisfiable) == is_empty - was_empty
        assert set(found.newly_satisfiable) == was_empty - is_empty
        assert set(found.gained) == {pair for pair in new - old if pair.sub not in was_empty | is_empty}
        assert set(found.lost) == {pair for pair in old - new if pair.sub not in was_empty | is_empty}
        compared += bool(found.gained or found.lost)
    assert compared >= 5


def test_a_move_can_break_a_class_far_below_it_through_a_universal_restriction():
    diet = axioms("""
        SubClassOf(:C0 ObjectSomeValuesFrom(:eats :Meat))
        SubClassOf(:Herbivore ObjectAllValuesFrom(:eats :Plant))
        DisjointClasses(:Meat :Plant)
    """)
    premises, move = Ontology.of(chain(50) + diet), [axiom("SubClassOf(:C50 :Herbivore)")]
    assert breakage(LogicalChange.of(premises, move, []), Deadline(60)).unsatisfiable == [cls("C0")]
    assert breaks(premises, move, [])
    assert not breaks(premises, [axiom("SubClassOf(:C50 :Plant)")], [])
    assert cures(premises.changed(move), [], diet[:1], cls("C0"))
    assert not cures(premises.changed(move), [], [axiom("SubClassOf(:Other :Thing)")], cls("C0"))


def test_a_fact_can_break_a_class_that_names_the_individual():
    premises = ontology("""
        SubClassOf(:Local ObjectSomeValuesFrom(:in :Region))
        SubClassOf(:Region ObjectIntersectionOf(ObjectHasValue(:of :peru) ObjectAllValuesFrom(:of :Kingdom)))
        DisjointClasses(:Kingdom :Republic)
        ClassAssertion(:Country :peru)
    """)
    change = LogicalChange.of(premises, [axiom("ClassAssertion(:Republic :peru)")], [])
    assert sorted(names(breakage(change, Deadline(60)).unsatisfiable)) == ["Local", "Region"]


@pytest.mark.parametrize(
    ("added", "undecided"),
    [
        ("SubClassOf(:Number :Abstract)", ["First"]),
        ("SubClassOf(:New :First)", []),
        ("SubClassOf(:First :Number)", []),
        ("EquivalentClasses(:New ObjectSomeValuesFrom(:next :Number))", []),
        ("SubClassOf(:New :First)\nSubClassOf(:New :Other)", ["New"]),
    ],
)
def test_an_undecided_class_counts_only_if_the_change_says_something_new_of_it(added, undecided, monkeypatch):
    monkeypatch.setattr("axiomlens.logic.dl.countermodels._TRIES", [(3, 100)])
    change = LogicalChange.of(ontology(ENDLESS + "SubClassOf(:Other :Abstract)"), axioms(added), [])
    found = breakage(change, Deadline(60))
    assert (found.unsatisfiable, names(found.undecided)) == ([], undecided)


def breaks(before, add, remove):
    found = breakage(LogicalChange.of(before, add, remove), Deadline(60))
    return bool(found.unsatisfiable or found.undecided)


def test_hermit_settles_what_the_check_leaves_open(hermit, monkeypatch):
    monkeypatch.setattr("axiomlens.logic.dl.countermodels._TRIES", [(3, 100)])
    assert not breaks(ontology(ENDLESS), [axiom("SubClassOf(:Number :Abstract)")], [])


@pytest.mark.parametrize(
    "odd",
    [
        'DataPropertyAssertion(:born :kim "last May"^^xsd:dateTime)',
        'DataPropertyRange(:born xsd:dateTime)\nDataPropertyAssertion(:born :kim "1990-05-01"^^xsd:date)',
        "DatatypeDefinition(xsd:string :Text)",
        'DataPropertyAssertion(:age :kim "3"^^xsd:integer)\nDLSafeRule(Body(DataPropertyAtom(:age Variable(:x) '
        "Variable(:n)) BuiltInAtom(<http://www.w3.org/2003/11/swrlb#add> Variable(:m) Variable(:n) Variable(:n))) "
        "Head(DataPropertyAtom(:twice Variable(:x) Variable(:m))))",
    ],
)
def test_data_without_a_meaning_elsewhere_does_not_stop_the_check(odd):
    premises = ontology(f"""
        {odd}
        ClassAssertion(:Potter :kim)
        SubClassOf(:Potter :Person)
        DisjointClasses(:Person :Kiln)
    """)
    found = breakage(LogicalChange.of(premises, [axiom("SubClassOf(:Potter :Artisan)")], []), Deadline(60))
    assert (found.unsatisfiable, found.undecided, checkable(premises).left_out) == ([], [], 1)
    assert breaks(premises, [axiom("SubClassOf(:Potter :Kiln)")], [])


def test_a_change_at_the_top_of_a_chain_touches_each_class_a_few_times(monkeypatch):
    touched, steps = [], Saturation.steps

    def counted(*arguments):
        for step in steps(*arguments):
            touched.extend(step.touched)
            yield step

    monkeypatch.setattr(Saturation, "steps", counted)
    top = m.SubClassOf(cls("C3000"), cls("Top"))
    found = differences(LogicalChange.of(Ontology.of(chain(3000)), [top], []), Deadline(60))
    assert (found.gained_total, found.gained[0]) == (3001, top)
    assert len(touched) < 4 * 3000
