import pytest

from axiomlens.errors import AxiomlensError
from tests.owl.formats.text.samples import EX, edit, statements


def declaration(name):
    return f'\t<Declaration>\n\t\t<Class IRI="#{name}"/>\n\t</Declaration>\n'


def parent(sub, sup):
    return f'\t<SubClassOf>\n\t\t<Class IRI="#{sub}"/>\n\t\t<Class IRI="#{sup}"/>\n\t</SubClassOf>\n'


def ontology(*parts, prolog=""):
    root = f'<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="{EX[:-1]}">\n'
    return f'{prolog}{root}\t<Prefix name="" IRI="{EX}"/>\n{"".join(parts)}</Ontology>\n<!-- The end -->\n'


def test_a_file_sorted_by_type_stays_so():
    before = ontology(*map(declaration, "ACD"), parent("A", "D"), "\t<!-- C -->\n", parent("C", "D"))
    after = ontology(*map(declaration, "ABCD"), parent("A", "B"), "\t<!-- C -->\n", parent("C", "D"))
    change = statements("Declaration(Class(:B))", "SubClassOf(:A :B)"), statements("SubClassOf(:A :D)")
    assert edit(before.encode(), *change).decode() == after
    assert edit(after.encode(), statements("SubClassOf(:B :D)")).decode() == after.replace(
        "\t<!-- C", parent("B", "D") + "\t<!-- C"
    )


def test_prefixed_tags_one_line_axioms_and_abbreviations_are_followed():
    line = '  <o:SubClassOf><o:Class abbreviatedIRI="x:A"/><o:Class abbreviatedIRI="x:B"/></o:SubClassOf>\n'
    text = f'<o:Ontology xmlns:o="http://www.w3.org/2002/07/owl#"><o:Prefix name="x" IRI="{EX}"/>\n{line}</o:Ontology>'
    expected = text.replace(line, line + line.replace("x:B", "x:C"))
    assert edit(text.encode(), statements("SubClassOf(:A :C)")).decode() == expected


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_the_encoding_stays(encoding):
    prolog = f'<?xml version="1.0" encoding="{encoding}"?>\n'
    before = ontology(declaration("Café"), prolog=prolog).encode(encoding)
    after = ontology(declaration("Café"), declaration("海"), prolog=prolog).encode(
        encoding, "xmlcharrefreplace"
    )
    assert edit(before, statements("Declaration(Class(:海))")) == after


def test_axioms_inside_an_entity_are_not_edited():
    prolog = "<!DOCTYPE Ontology [<!ENTITY a '" + declaration("A") + "'>]>"
    with pytest.raises(AxiomlensError, match="come from XML entities"):
        edit(ontology("&a;", prolog=prolog).encode(), remove=statements("Declaration(Class(:A))"))
