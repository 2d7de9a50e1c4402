import csv
import random
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.errors import AxiomlensError
from axiomlens.logic.sparql import engine
from axiomlens.logic.sparql.syntax import check_query
from axiomlens.operations.query import query_ontology
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import read_document
from axiomlens_evals.client import ToolFailed
from tests.served import served

OBO = "http://purl.obolibrary.org/obo/"
POTS = """format-version: 1.2
ontology: pot

[Term]
id: POT:1
name: vessel
def: "A container." [PMID:1]

[Term]
id: POT:2
name: =jug
is_a: POT:1
relationship: has_part POT:4

[Term]
id: POT:3
name: "milk" jug \\\\ crème
def: "A jug for milk." []
is_a: POT:2

[Term]
id: POT:4
name: handle

[Term]
id: POT:5
name: handled vessel
intersection_of: POT:1
intersection_of: has_part POT:4

[Typedef]
id: has_part
"""
UNDEFINED = (
    "SELECT ?c ?l { ?c rdfs:subClassOf+ POT:1; rdfs:label ?l FILTER NOT EXISTS { ?c IAO:0000115 [] } }"
)
HEAD = """@prefix : <http://x.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


@pytest.fixture(scope="module")
def pots(tmp_path_factory):
    path = tmp_path_factory.mktemp("pots") / "pot.obo"
    path.write_text(POTS, encoding="utf-8")
    return path


def turtle(folder, text, name="o.ttl"):
    (folder / name).write_text(HEAD + text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("name", ["p.owl", "p.ttl", "p.owx", "p.ofn", "p.omn", "p.obo"])
def test_every_syntax_gives_the_same_rows(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(syntaxes.write(read_document(POTS.encode()), syntaxes.syntax_for(path)).text.encode())
    found = query_ontology(path, UNDEFINED)
    assert (found.columns, found.rows) == (["c", "l"], [[OBO + "POT_2", "=jug"]])
    assert query_ontology(path, "SELECT ?l { POT:3 rdfs:label ?l }").rows == [['"milk" jug \\ crème']]
    sourced = "SELECT ?x { [] owl:annotatedSource POT:1; oboInOwl:hasDbXref ?x }"
    assert query_ontology(path, sourced).rows == [["PMID:1"]]
    genus = "ASK { POT:5 owl:equivalentClass/owl:intersectionOf/rdf:rest*/rdf:first POT:1 }"
    assert query_ontology(path, genus).answer is True


def test_cells_are_typed_and_unbound_ones_null(pots):
    columns = "(COUNT(*) AS ?n) (1 / 4 AS ?part) (true AS ?yes) (1 / 0 AS ?gap)"
    assert query_ontology(pots, f"SELECT {columns} {{ ?c a owl:Class; rdfs:label [] }}").rows == [
        [5, 0.25, True, None]
    ]
    assert query_ontology(pots, "ASK { POT:1 rdfs:subClassOf POT:2 }").to_json() == {
        "status": "done",
        "answer": False,
    }


def test_imports_count_once_and_an_edit_is_seen(tmp_path):
    turtle(tmp_path, ":lib a owl:Ontology . :B a owl:Class . :A a owl:Class .", "lib.ttl")
    root = turtle(tmp_path, ":o a owl:Ontology; owl:imports :lib . :A a owl:Class .")
    classes = "SELECT ?c { ?c a owl:Class }"
    assert query_ontology(root, classes).rows == [["http://x.org/A"], ["http://x.org/B"]]
    turtle(tmp_path, ":lib a owl:Ontology . :Changed a owl:Class .", "lib.ttl")
    assert query_ontology(root, classes).rows == [["http://x.org/A"], ["http://x.org/Changed"]]


def test_an_rdf_file_is_queried_as_written(tmp_path):
    path = turtle(tmp_path, ":a a skos:Concept; skos:broader :b . :b a skos:Concept .")
    assert query_ontology(path, "SELECT ?b { :a skos:broader ?b }").rows == [["http://x.org/b"]]


def test_named_graphs_are_merged(tmp_path):
    path = turtle(tmp_path, ":g { :A a owl:Class } :h { :A a owl:Class . :B a owl:Class }", "o.trig")
    assert query_ontology(path, "SELECT ?c { ?c a owl:Class }").rows == [
        ["http://x.org/A"],
        ["http://x.org/B"],
    ]


def test_rdfxml_in_another_encoding(tmp_path):
    text = syntaxes.write(read_document(POTS.encode()), Syntax.RDFXML).text.replace("UTF-8", "ISO-8859-1")
    (tmp_path / "p.owl").write_bytes(text.encode("latin-1"))
    assert (
        query_ontology(tmp_path / "p.owl", "SELECT ?l { POT:3 rdfs:label ?l }").rows[0][0].endswith("crème")
    )


@pytest.mark.parametrize("syntax", [Syntax.RDFXML, Syntax.TURTLE])
def test_a_file_that_is_cut_off_gives_no_rows(tmp_path, syntax):
    text = syntaxes.write(read_document(POTS.encode()), syntax).text
    (tmp_path / "p.owl").write_text(text[: text.index("handled vessel") + 3], encoding="utf-8")
    with pytest.raises(AxiomlensError, match=r"p\.owl, line \d+"):
        query_ontology(tmp_path / "p.owl", "SELECT * { ?s ?p ?o }")


def test_a_missing_import_is_noted_until_it_is_there(tmp_path):
    root = turtle(tmp_path, ":o a owl:Ontology; owl:imports :lib .")
    assert "Imports not found" in query_ontology(root, "ASK { ?c a owl:Class }").notes[0]
    turtle(tmp_path, ":lib a owl:Ontology . :B a owl:Class .", "lib.ttl")
    assert query_ontology(root, "ASK { ?c a owl:Class }").to_json() == {"status": "done", "answer": True}


def test_inferred_parents_come_only_on_request(pots):
    parents = "SELECT ?p { POT:2 rdfs:subClassOf ?p FILTER isIRI(?p) }"
    assert query_ontology(pots, parents, inferred=True).rows == [[OBO + "POT_1"], [OBO + "POT_5"]]
    assert query_ontology(pots, parents).rows == [[OBO + "POT_1"]]
    below = "SELECT ?c { ?c rdfs:subClassOf+ POT:5 }"
    assert query_ontology(pots, below, inferred=True).rows == [[OBO + "POT_2"], [OBO + "POT_3"]]


def test_inferred_types_beyond_el(tmp_path):
    path = turtle(
        tmp_path,
        """:holds a owl:ObjectProperty . :Drink rdfs:subClassOf :Liquid . :jug a :Jug; :holds :milk .
        :Jug rdfs:subClassOf [ a owl:Restriction; owl:onProperty :holds; owl:allValuesFrom :Drink ] .""",
    )
    found = query_ontology(path, "SELECT ?type { :milk a ?type }", inferred=True)
    assert found.rows == [["http://x.org/Drink"], ["http://x.org/Liquid"]]


def test_nothing_is_inferred_from_a_contradiction(tmp_path):
    path = turtle(tmp_path, ":A owl:disjointWith :B . :x a :A, :B .")
    with pytest.raises(AxiomlensError, match="inconsistent"):
        query_ontology(path, "ASK {}", inferred=True)


@pytest.fixture
def endpoint():
    """A server of this test's own, with the requests that it has had."""
    requests = []

    class Counting(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.path)
            self.send_error(500)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Counting) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


def test_no_spelling_of_service_or_from_reaches_the_network(pots, endpoint):
    url, requests = endpoint
    for sparql in (
        "SELECT * { SERVICE <U> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <U> {} }",
        "ASK{SERVICESILENT<U>{}}",
        "SELECT * { ?s ?p ?o.SERVICE<U>{} }",
        "SELECT * { OPTIONAL { ?s ?p 1SERVICE<U>{} } }",
        "SELECT * { OPTIONAL { ?s ?p trueSERVICE<U>{} } }",
        "PREFIX : <U> SELECT * { SERVICE:x {} }",
        "PREFIX : <U> PREFIX SERVICE: <U> SELECT * { SERVICE:x {} }",
        "PREFIX : <U> SELECT * { FILTER(1<2)SERVICE:x#>\n{} }",
        "SELECT * { \\u0053ERVICE <U> {} }",
        "SELECT * { SE\\U00000052VICE <U> {} }",
        "SELECT * { BIND(<U> AS ?u) FILTER EXISTS { SERVICE ?u {} } }",
        "SELECT * FROM <U> { ?s ?p ?o }",
        "SELECT*FROMNAMED<U>{}",
        "LOAD <U>",
    ):
        with pytest.raises(AxiomlensError, match="can't be run"):
            query_ontology(pots, sparql.replace("<U>", f"<{url}>"))
    assert requests == []


def test_the_refused_words_are_fine_as_text(pots):
    sparql = """PREFIX service: <http://x.org/service#>  # SERVICE
    SELECT ?service ?from { BIND(service:Graph AS ?service) BIND("SERVICE from" AS ?from) }"""
    assert query_ontology(pots, sparql).rows == [["http://x.org/service#Graph", "SERVICE from"]]


@pytest.mark.parametrize(
    ("sparql", "said"),
    [
        ("SELECT * {\n  ?s pots:x ?o }", r"line 2, column 6 \(\?s ▶pots:x.*prefix pots: is unknown"),
        ("SELECT * {\n?s ?p ?o", "line 2, column 9.*A } is missing"),
        ("SELECT * { ?s ?p }", "line 1, column 1[89]"),
        ("SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o }", "variable that is unbound"),
        ("DELETE WHERE { ?s ?p ?o }", "only read"),
        ("SELECT * { SERVICE <urn:x> {} }", "never reaches the network"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "<urn:f> is not supported"),
        ("ASK" + "{" * 40_000 + "}" * 40_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_say_where_and_why(pots, sparql, said):
    with pytest.raises(AxiomlensError, match=said):
        query_ontology(pots, sparql)


@given(
    st.lists(st.sampled_from([*"{}()<>\"'#\n?:.\\é_ ", "SELECT ", "ASK", "?x ", "a ", '"""']), max_size=12)
)
def test_any_text_is_a_query_or_a_plain_error(parts):
    try:
        check_query("".join(parts), {})
    except AxiomlensError as error:
        assert ", at line " in str(error)


def test_a_misspelt_term_is_pointed_out(pots):
    found = query_ontology(pots, "SELECT * { ?c rdfs:subclassOf POT:1 }")
    assert (found.rows, found.notes) == ([], ["In no triple of the ontology: rdfs:subclassOf."])


def test_a_forgotten_language_tag_is_pointed_out(tmp_path):
    path = turtle(tmp_path, ':Pot rdfs:label "pot"@en .')
    assert '"pot"@en' in query_ontology(path, 'SELECT ?c { ?c rdfs:label "pot" }').notes[0]
    assert query_ontology(path, 'ASK { ?c rdfs:label "pot"@en, "pan" }').notes == []


ENDLESS = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o . ?p ?q ?r . ?s ?t ?u . ?v ?w ?x"


def test_a_query_is_stopped_at_its_limits_and_the_next_one_runs(pots, monkeypatch):
    with pytest.raises(AxiomlensError, match=r"time limit of 0\.2 s"):
        query_ontology(pots, f"SELECT (COUNT(*) AS ?all) {{ {ENDLESS} }}", seconds=0.2)
    monkeypatch.setattr(engine, "MAX_MEMORY", 20 << 20)
    with pytest.raises(AxiomlensError, match="memory limit"):
        query_ontology(pots, f"SELECT * {{ {ENDLESS} }} ORDER BY ?a", seconds=300)
    assert query_ontology(pots, "ASK { POT:2 rdfs:subClassOf POT:1 }").answer is True


def test_a_result_with_too_many_cells_or_a_query_that_is_too_long_is_refused(pots):
    columns = " ".join(f"?unbound{number}" for number in range(1000))
    with pytest.raises(AxiomlensError, match="more than 5,000 rows"):
        query_ontology(pots, f"SELECT {columns} {{ {ENDLESS} }}")
    assert query_ontology(pots, "ASK {}".ljust(100_000)).answer is True
    with pytest.raises(AxiomlensError, match="at most 100000 characters"):
        query_ontology(pots, "ASK {}".ljust(100_001))


def test_a_huge_cell_is_cut_except_in_the_output(pots, tmp_path):
    text = "pot" * 10_000
    found = query_ontology(pots, f'SELECT ("{text}" AS ?text) (1 AS ?one) {{}}', output=tmp_path / "rows.csv")
    assert found.rows == [[text[:20_000], 1]]
    assert "cut at 20,000" in found.notes[0]
    assert text in (tmp_path / "rows.csv").read_text()


def test_mutated_queries_give_a_result_or_an_error_that_says_where(pots):
    tokens, ran = re.findall(r"\s+|[\w?:]+|.", UNDEFINED), 0
    for seed in range(200):
        draw, mutated = random.Random(seed), list(tokens)
        at = draw.randrange(len(tokens))
        mutated[at : at + draw.randrange(2)] = draw.choices([*tokens, *"\0\\\"'<é"], k=draw.randrange(3))
        try:
            query_ontology(pots, "".join(mutated))
            ran += 1
        except AxiomlensError as error:
            assert ", at line " in str(error)
    assert 20 < ran < 180


def test_pages_add_up_to_the_whole(pots):
    arguments = {"ontology": pots, "sparql": "SELECT * { ?a a owl:Class; ?b ?c . ?d rdfs:label ?e }"}
    rows, offset, pages = [], 0, 0
    while offset is not None:
        page = query_ontology.operation.run({**arguments, "offset": offset}, for_model=True)
        rows, offset, pages = rows + page.rows, page.next_offset, pages + 1
    assert pages > 1
    assert rows == query_ontology(**arguments).rows


def test_through_mcp_output_stays_in_the_served_folders(pots, tmp_path):
    with served(pots.parent) as client:
        assert client.call("query_ontology", ontology="pot.obo", sparql=UNDEFINED)["rows"] == [
            [OBO + "POT_2", "=jug"]
        ]
        with pytest.raises(ToolFailed, match="outside the served folders"):
            client.call("query_ontology", ontology="pot.obo", sparql=UNDEFINED, output=tmp_path / "x.csv")


def test_output_holds_no_formula_and_replaces_nothing(pots, tmp_path):
    sparql, output = (
        "SELECT ?l (-1 AS ?n) { VALUES ?c { POT:2 POT:3 } ?c rdfs:label ?l }",
        tmp_path / "out.csv",
    )
    query_ontology(pots, sparql, output=output)
    with output.open(encoding="utf-8-sig", newline="") as stream:
        assert list(csv.reader(stream)) == [["l", "n"], ['"milk" jug \\ crème', "-1"], ["'=jug", "-1"]]
    with pytest.raises(AxiomlensError, match="exists"):
        query_ontology(pots, sparql, output=output)
