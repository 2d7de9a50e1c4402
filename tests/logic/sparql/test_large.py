import tempfile

import axiomlens
from axiomlens.logic.sparql import closure, engine, triples

RESTRICTIONS = "SELECT ?class ?filler { ?class rdfs:subClassOf [ owl:someValuesFrom ?filler ] }"


def test_a_large_file_goes_to_disk_in_batches_and_gives_the_same_rows(coast, tmp_path_factory, monkeypatch):
    in_memory = axiomlens.query_ontology(coast, RESTRICTIONS, inferred=True).rows
    monkeypatch.setattr(engine, "_idle", {})
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path_factory.mktemp("scratch")))
    monkeypatch.setattr(closure, "_MOST_IN_MEMORY", 10)
    monkeypatch.setattr(triples, "_BATCH_TRIPLES", 50)
    assert axiomlens.query_ontology(coast, RESTRICTIONS, inferred=True).rows == in_memory != []
    assert any(scratch.glob("*/*.sst"))
    engine._idle.clear()
    assert not any(scratch.iterdir())
