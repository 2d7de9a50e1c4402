"""Reading RDF/XML again from chunks must give what a fresh reading gives, since the read-back rests on it."""

import random

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes

HEAD = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY k "http://example.org/k#">]>
<rdf:RDF xml:base="http://example.org/k" xmlns:k="&k;" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
<owl:ObjectProperty rdf:about="&k;holds"/>
"""
CLASS = """<owl:Class rdf:about="#C{0}">
<rdfs:label>pöt {0}</rdfs:label>
<rdfs:seeAlso rdf:parseType="Resource"><rdfs:label>note {0}</rdfs:label></rdfs:seeAlso>
<rdfs:subClassOf><owl:Restriction>
<owl:onProperty rdf:resource="&k;holds"/><owl:someValuesFrom rdf:resource="#C{1}"/>
</owl:Restriction></rdfs:subClassOf>
</owl:Class>
"""
FILE = HEAD + "".join(CLASS.format(n, n + 1) for n in range(30)) + "</rdf:RDF>\n"
# Each pair goes around a stretch of the file.
AROUND = [
    ("", ""),
    ("<!--", "-->"),
    ("<?chunk?>", "<?chunk?>"),
    ('<rdf:Description><k:parts rdf:parseType="Collection">', "</k:parts></rdf:Description>"),
    ('<rdf:Description rdf:about="#D"><rdfs:comment><![CDATA[', "]]></rdfs:comment></rdf:Description>"),
    ('<owl:Class rdf:about="#N" xmlns:new="http://example.org/new#"/>', CLASS.format(99, 1)),
    ("stray text", ""),
]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr("axiomlens.owl.formats.rdf.xml_chunks.SIZE", 600)


def read(text, *earlier, again):
    return syntaxes.read(text.encode(), "file:///k.owl", Syntax.RDFXML, earlier, again).finish(frozenset())


def outcome(text, *earlier, again):
    try:
        return vars(read(text, *earlier, again=again)) | {"chunks": []}
    except ParseError as error:
        return str(error)


def changed(text, rng):
    places = [at for at in range(len(text)) if text.startswith("<owl:Class ", at)]
    start, end = sorted(rng.sample(places, 2))
    before, after = rng.choice(AROUND)
    middle = rng.choice(
        [text[start:end], text[start:end], text[start:end] * 2, text[start:end].replace("pöt", "pan")]
    )
    head = text[:start] if rng.random() < 0.8 else text[:start].replace('org/k"', 'org/other"')
    return head + before + middle + after + text[end:]


def test_unchanged_elements_are_not_parsed_again():
    earlier = read(FILE, again=True).chunks
    later = read(FILE.replace("pöt 15<", "pan<"), *earlier, again=True).chunks
    reused = [each for each in later if any(each.content is old.content for old in earlier)]
    assert len(reused) == len(earlier) - 1 > 10


@pytest.mark.parametrize("seed", range(40))
def test_each_version_reads_as_it_would_afresh(seed):
    rng, text, chunks = random.Random(seed), FILE, read(FILE, again=True).chunks
    for _ in range(3):
        new = changed(text, rng)
        expected = outcome(new, again=False)
        assert outcome(new, *chunks, again=True) == expected
        if not isinstance(expected, str):
            text, chunks = new, read(new, *chunks, again=True).chunks
