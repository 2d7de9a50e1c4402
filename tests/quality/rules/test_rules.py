import csv
from collections import Counter

import pytest

import axiomlens
from axiomlens.owl.loading import load
from axiomlens.quality.rules import RULES, findings
from axiomlens.quality.rules.policy import configured

OBO = "http://purl.obolibrary.org/obo/"
PREFIXES = f"""@prefix : <{OBO}POT_> . @prefix obo: <{OBO}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix o: <http://www.geneontology.org/formats/oboInOwl#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix k: <http://kitchen.org/k#> .
"""
HEADER = """<http://purl.obolibrary.org/obo/pot.owl> a owl:Ontology; dct:title "Pots"; dct:description "Pots.";
  dct:license <http://example.org/free>; obo:IAO_0000700 :1 .
"""
CLEAN = """:1 a owl:Class; rdfs:label "vessel"; obo:IAO_0000115 "A container." .
:2 a owl:Class; rdfs:label "jug"; obo:IAO_0000115 "A vessel with a lip."; rdfs:subClassOf :1 .
:3 a owl:Class; rdfs:label "pan"; obo:IAO_0000115 "A flat vessel."; rdfs:subClassOf :1 .
:7 a owl:ObjectProperty; rdfs:label "holds"; obo:IAO_0000115 "Has inside." .
:8 a owl:ObjectProperty; rdfs:label "obsolete has"; owl:deprecated true; obo:IAO_0100001 :7 .
:9 a owl:Class; rdfs:label "obsolete ewer"; owl:deprecated true; obo:IAO_0100001 :2 .
"""
NEW = ':4 a owl:Class; rdfs:subClassOf :1; obo:IAO_0000115 "A deep vessel."'
POT = ':4 a owl:Class; rdfs:subClassOf :1; rdfs:label "pot"'
OLD = ':4 a owl:Class; rdfs:label "obsolete pot"; owl:deprecated'
SOME = "[ a owl:Restriction; owl:onProperty :7; owl:someValuesFrom :1 ]"


def test_the_levels_are_those_of_robots_profile():
    """From `report_profile.txt` at ontodev/robot@e104b7b. `unusable_replacement` is not ROBOT's."""
    levels = {name: rule.level for name, rule in RULES.items() if rule.kind != "profile"}
    assert Counter(levels.values()) == {"error": 17, "warning": 13 + 1, "info": 2}
    assert levels["illegal_use_of_built_in_vocabulary"] == levels["misused_replaced_by"] == "error"
    assert levels["multiple_equivalent_class_definitions"] == "error"
    assert levels["multiple_equivalent_classes"] == levels["invalid_entity_uri"] == "warning"


def on_synonym(annotation):
    return f""":2 o:hasExactSynonym "pitcher" . [] a owl:Axiom; owl:annotatedSource :2;
    owl:annotatedProperty o:hasExactSynonym; owl:annotatedTarget "pitcher"; {annotation}"""


def both(genus):
    return f"[ a owl:Class; owl:intersectionOf ( {genus} {SOME} ) ]"


# Each breaks one rule in the clean ontology: what is added, the concepts blamed, and whether there is a repair.
BREACHES = {
    "missing_label": (NEW, "4", False),
    "multiple_labels": (':2 rdfs:label "pitcher"@en, "Krug"@de', "2", False),
    "duplicate_label": (f'{NEW}; rdfs:label "jug"', "24", False),
    "label_whitespace": (f'{NEW}; rdfs:label "pot "', "4", True),
    "label_formatting": (f'{NEW}; rdfs:label "stock\\tpot"', "4", True),
    "missing_obsolete_label": (':4 a owl:Class; rdfs:label "pot"; owl:deprecated true', "4", True),
    "misused_obsolete_label": (f'{NEW}; rdfs:label "obsolete pot"', "4", False),
    "missing_definition": (':4 a owl:Class; rdfs:subClassOf :1; rdfs:label "pot"', "4", False),
    "multiple_definitions": (':2 obo:IAO_0000115 "A pitcher."', "2", False),
    "duplicate_definition": (f'{POT}; obo:IAO_0000115 "A flat vessel."', "34", False),
    "lowercase_definition": (f'{POT}; obo:IAO_0000115 "a deep one."', "4", True),
    "duplicate_exact_synonym": (':2 o:hasExactSynonym "crock" . :3 o:hasExactSynonym "crock"', "23", False),
    "duplicate_label_synonym": (':2 o:hasExactSynonym "jug"', "2", True),
    "duplicate_scoped_synonym": (':2 o:hasExactSynonym "crock"; o:hasBroadSynonym "crock"', "22", False),
    "deprecated_class_reference": (":3 rdfs:subClassOf :9", "3", True),
    "deprecated_property_reference": (f":2 rdfs:subClassOf {SOME.replace(':7', ':8')}", "2", True),
    "deprecated_boolean_datatype": (f'{OLD} "true"', "4", True),
    "misused_replaced_by": (":3 obo:IAO_0100001 :2", "3", False),
    "unusable_replacement": (f"{OLD} true; obo:IAO_0100001 :9", "4", True),
    "annotation_whitespace": (':2 rdfs:comment " Pours well."', "2", True),
    "invalid_xref": (on_synonym('o:hasDbXref "PMID: 12"'), "2", True),
    "missing_subset_declaration": (":2 o:inSubset <http://purl.obolibrary.org/obo/pot#slim5>", "5", True),
    "missing_synonymtype_declaration": (on_synonym(f"o:hasSynonymType <{OBO}pot#US5>"), "5", True),
    "missing_superclass": (':4 a owl:Class; rdfs:label "lid"; obo:IAO_0000115 "A cover."', "4", False),
    "equivalent_pair": (":2 owl:equivalentClass :3", "2", False),
    "equivalent_class_axiom_no_genus": (f":2 owl:equivalentClass {SOME}", "2", False),
    "multiple_equivalent_classes": (f":2 owl:equivalentClass {both(':1')}, [ owl:complementOf :3 ]", "2", False),
    "multiple_equivalent_class_definitions": (f":2 owl:equivalentClass {both(':1')}, {both(':3')}", "2", False),
    "illegal_use_of_built_in_vocabulary": ('rdf:type rdfs:label "is a"', "e", True),
    "undeclared_entity": (':4 rdfs:subClassOf :1; rdfs:label "pot"; obo:IAO_0000115 "A deep one."', "4", True),
    "non_simple_property": (":7 a owl:TransitiveProperty, owl:FunctionalProperty", "7", False),
    "invalid_entity_uri": ("<https://purl.obolibrary.org/obo/POT_4> a owl:Class", "4", False),
}  # fmt: skip


def written(folder, text, name="pot.ttl"):
    (folder / name).write_text(PREFIXES + text, encoding="utf-8")
    return folder / name


def rules_broken(path):
    return Counter(each.rule for each in findings(load(path)))


def test_a_clean_ontology_has_no_findings_and_one_without_a_header_has_three(tmp_path):
    assert findings(load(written(tmp_path, HEADER + CLEAN))) == []
    header = {f"missing_ontology_{name}" for name in ("title", "description", "license")}
    assert rules_broken(written(tmp_path, CLEAN)).keys() == {*header, "missing_superclass"}
    assert RULES.keys() >= header | BREACHES.keys()


@pytest.mark.parametrize("rule", BREACHES)
def test_each_rule_finds_its_breach_and_its_repair_removes_it(tmp_path, rule):
    added, blamed, is_repaired = BREACHES[rule]
    path = written(tmp_path, f"{HEADER}{CLEAN}{added} .\n")
    found = findings(load(path))
    assert {each.rule for each in found} - {"multiple_equivalent_classes"} <= {rule}
    own = [each for each in found if each.rule == rule]
    assert "".join(sorted(each.concept.iri[-1] for each in own)) == blamed
    assert bool(own[0].fix) is is_repaired
    if is_repaired:
        preview = axiomlens.preview_change(path, edits=own[0].fix.edits)
        assert not preview.refused_because
        axiomlens.apply_change(path, preview.change_id)
        assert findings(load(path)) == []


KITCHEN = (
    "".join(
        f'k:{name} a owl:Class; skos:prefLabel "{name}"@en; skos:definition "thing of kind {name} here"@en; '
        "rdfs:subClassOf k:Vessel ."
        for name in ("Pot", "Pan", "Jug", "Cup", "Wok", "Urn")
    )
    + 'k:Vessel a owl:Class; skos:prefLabel "Vessel"@en; skos:definition "container for food"@en .'
)


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ('k:Pot skos:prefLabel "Topf"@de; skos:altLabel "crock"@en . k:Urn skos:altLabel "crock"@en', {}),
        ("k:Pot owl:equivalentClass <http://xmlns.com/foaf/0.1/Person>", {}),
        ("k:Old a owl:Class; owl:deprecated true; rdfs:subClassOf k:Pot; owl:disjointWith k:Pan", {}),
        ('k:Pot skos:prefLabel "Crock"@en', {"multiple_labels": 1}),
        ("k:Mug a owl:Class; rdfs:subClassOf k:Cup", {"missing_label": 1, "missing_definition": 1}),
        (
            "k:Old a owl:Class; owl:deprecated true . k:Pot rdfs:subClassOf k:Old",
            {"deprecated_class_reference": 1},
        ),
    ],
)
def test_outside_obo_the_ontology_s_own_conventions_hold(tmp_path, added, expected):
    assert rules_broken(written(tmp_path, f"{KITCHEN}{added} .")) == expected


def test_a_root_covers_its_modules_and_not_its_copies(tmp_path):
    (tmp_path / "imports").mkdir()
    written(tmp_path, f'<{OBO}pot/deep.owl> a owl:Ontology . {NEW}; rdfs:label "pot " .', "deep.ttl")
    foreign = 'obo:CL_1 a owl:Class; rdfs:label "cell "; rdfs:subClassOf :9 .'
    written(tmp_path, f"<{OBO}pot/imports/cl_import.owl> a owl:Ontology . {foreign}", "imports/cl_import.ttl")
    imports = f"<{OBO}pot.owl> owl:imports <{OBO}pot/deep.owl>, <{OBO}pot/imports/cl_import.owl> ."
    root = load(written(tmp_path, HEADER + imports + CLEAN))
    assert [(each.rule, each.concept.iri) for each in findings(root)] == [("label_whitespace", OBO + "POT_4")]
    assert "missing_ontology_title" not in rules_broken(tmp_path / "deep.ttl")


def test_the_project_sets_levels_and_accepts_problems(tmp_path):
    (tmp_path / "axiomlens.toml").write_text(
        """[checks]
        equivalent_pair = "error"
        multiple_labels = "off"
        [[accepted]]
        rule = "duplicate_label"
        concept = "k:Mug"
        """
    )
    added = 'k:Pot owl:equivalentClass k:Pan; skos:prefLabel "Zz"@en . '
    added += 'k:Mug a owl:Class; rdfs:subClassOf k:Cup; skos:prefLabel "Cup"@en .'
    ontology = load(written(tmp_path, KITCHEN + added))
    assert "duplicate_label" in {each.rule for each in findings(ontology)}
    levels = {each.rule: each.level for each in configured(ontology, findings(ontology))}
    assert levels == {"equivalent_pair": "error", "missing_definition": "warning"}


def test_the_findings_are_those_of_robot_report(data):
    with (data / "conformance/robot/report/report.tsv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    theirs = Counter((row["Level"].lower()[:4], row["Rule Name"], row["Subject"]) for row in rows)
    ontology = load(data / "conformance/robot/extract/uberon_fragment.owl")

    def ours(**options):
        return Counter(
            (
                each.level[:4],
                each.rule,
                ontology.vocabulary.curie(each.concept.iri) if each.concept else OBO + "uberon.owl",
            )
            for each in findings(ontology, **options)
        )

    assert theirs.total() == 108
    assert ours(all_entities=True) == theirs
    # By default the relations that it has copied from other ontologies are left out.
    assert ours() == {
        key: count for key, count in theirs.items() if not key[2].startswith(("BFO:", "BSPO:", "RO:"))
    }
