from tests.owl.formats.text.samples import EX, edit, statements

PROTEGE = f"""Prefix(:=<{EX}>)
Ontology(<urn:o>

Declaration(Class(:Atoll))
Declaration(Class(:Reef))
Declaration(ObjectProperty(:in))

# Class: :Atoll (atoll)

AnnotationAssertion(rdfs:label :Atoll "atoll")
SubClassOf(:Atoll :Reef) # Checked in May

# Class: :Reef (reef)

AnnotationAssertion(rdfs:label :Reef "reef")

SubClassOf(ObjectSomeValuesFrom(:in :Atoll) :Reef)
)
"""


def edited(text, add=(), remove=()):
    return edit(text.encode(), statements(*add), statements(*remove)).decode()


def test_a_new_class_gets_its_own_section():
    add = ["SubClassOf(:Cay :Reef)", 'AnnotationAssertion(rdfs:label :Cay "cay")', "Declaration(Class(:Cay))"]
    section = '# Class: :Cay (cay)\n\nAnnotationAssertion(rdfs:label :Cay "cay")\nSubClassOf(:Cay :Reef)\n\n'
    expected = PROTEGE.replace("# Class: :Reef", section + "# Class: :Reef")
    assert edited(PROTEGE, add) == expected.replace(
        "Declaration(Class(:Reef", f"{add[2]}\nDeclaration(Class(:Reef"
    )


def test_an_axiom_joins_its_class_and_a_comment_keeps_its_line():
    add = ["DisjointClasses(:Atoll owl:Nothing)", "EquivalentClasses(:Atoll ObjectComplementOf(:Reef))"]
    expected = PROTEGE.replace('"atoll")\n', f'"atoll")\n{add[1]}\n').replace("May\n", f"May\n{add[0]}\n")
    assert edited(PROTEGE, add) == expected.replace("owl:Nothing", "<http://www.w3.org/2002/07/owl#Nothing>")


def test_an_emptied_section_is_filled_again_under_its_heading():
    label = 'AnnotationAssertion(rdfs:label :Reef "reef")'
    assert edited(edited(PROTEGE, remove=[label]), [label]).count("# Class: :Reef") == 1


def test_an_axiom_that_is_written_twice_goes_everywhere():
    text = f"Prefix(:=<{EX}>)\nOntology(\n  DisjointClasses(:A :B)\n  # Again\n  DisjointClasses(\n :B :A) )"
    assert edited(text, remove=["DisjointClasses(:A :B)"]) == f"Prefix(:=<{EX}>)\nOntology(\n  # Again\n   )"


def test_full_iris_indents_and_typed_strings_are_followed():
    line = f'\tAnnotationAssertion(rdfs:label <{EX}A> "a"^^xsd:string)\n'
    text = f"Prefix(:=<{EX}>)\nOntology(\n{line})"
    new = edited(text, ['AnnotationAssertion(rdfs:label :A "b")'])
    assert new == text.replace(line, line + line.replace('"a"', '"b"'))
