"""Small ontologies in Turtle, written the ways that published ones are."""

from axiomlens.owl.loading import load

K = "http://example.org/k#"
HEADER = f"""@prefix : <{K}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix other: <http://elsewhere.org/o#> .
<http://example.org/k> a owl:Ontology .
"""
BOATS = {"B1": "boat", "B2": "sailing boat", "B3": "rowing boat", "B4": "motor boat"}


def turtle(folder, body):
    (folder / "k.ttl").write_text(HEADER + body, encoding="utf-8")
    return load(folder / "k.ttl")


def boats(each, label='rdfs:label "{name}"'):
    """A boat and three kinds of it. `each` is more Turtle about every one, and may use its `id` and `name`."""
    lines = (
        f":{key} a owl:Class ; {'rdfs:subClassOf :B1 ;' * (key != 'B1')} {label} ; {each} .\n".format(
            id=key, name=name
        )
        for key, name in BOATS.items()
    )
    return "".join(lines)
