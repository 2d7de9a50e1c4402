"""What the lines above the first stanza say: the ontology's name, imports, annotations and extra axioms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote, urljoin

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import Unreadable, namespace
from axiomlens.owl.formats.functional.reader import FunctionalReader
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.ids import OboIds, is_iri
from axiomlens.owl.formats.obo.mapping import LineMapping
from axiomlens.owl.formats.obo.syntax import Clause
from axiomlens.owl.model.iris import OBO


def ids_of(clauses: Iterable[Clause]) -> OboIds:
    ids = OboIds()
    for clause in clauses:
        if clause.tag == "ontology" and clause.text:
            ids.ontology = namespace(clause.text)
        elif clause.tag == "idspace" and len(clause.words) == 2:
            ids.idspaces[clause.words[0]] = namespace(clause.words[1])
    return ids


@dataclass
class OboHeader:
    """Collects what the header's clauses say, as `read` is given each."""

    mapping: LineMapping
    base: str
    iri: str | None = None
    version_iri: str | None = None
    imports: list[str] = field(default_factory=list)
    annotations: set[m.Annotation] = field(default_factory=set)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # Of `owl-axioms`: a text and a reason.

    def read(self, clause: Clause) -> list[m.Statement]:
        """Take note of a clause, and return the statements that it makes."""
        name, value = self.mapping.ids.ontology, clause.text or ""
        match clause.tag:
            case "ontology":
                self.iri = name if ":" in name else f"{OBO}{name}.owl"
            case "data-version":
                self.version_iri = value if is_iri(value) else f"{OBO}{name}/{value}/{name}.owl"
            case "import":
                self.imports.append(self._import_iri(value))
            case "idspace":
                if len(clause.words) != 2:
                    raise Unreadable("`idspace` needs a prefix and an IRI")
            case "subsetdef" | "synonymtypedef":
                return self._defined_name(clause)
            case "owl-axioms":
                return self._owl_axioms(value)
            case _:
                if clause.tag == "remark":
                    clause = Clause("comment", [], value, None, clause.qualifiers)
                self.annotations.add(m.Annotation(*self.mapping.annotation(clause)))
        return []

    def _import_iri(self, value: str) -> str:
        """The IRI of an import that is given as an IRI, a relative path, or an ontology id such as `go`."""
        if not value:
            raise Unreadable("`import` needs an IRI or a file name")
        if ":" in value:
            return value
        return urljoin(self.base, quote(value, safe="/%")) if "." in value else f"{OBO}{value}.owl"

    def _defined_name(self, clause: Clause) -> list[m.Statement]:
        mapping = self.mapping
        name, *scopes = clause.words
        if scopes and (clause.tag == "subsetdef" or not set(scopes) <= set(tags.SCOPES)):
            raise Unreadable(f"`{clause.tag}` needs a name and a quoted description")
        prop = mapping.annotation_property(name)
        parent = m.SubAnnotationPropertyOf(prop, mapping.tag_property(clause.tag))
        statements = [m.annotated(parent, mapping.annotations(clause))]
        if clause.text is not None:
            describing = mapping.tag_property(tags.DESCRIBED_BY[clause.tag])
            statements.append(m.AnnotationAssertion(describing, prop.iri, m.Literal(clause.text)))
        return statements + [
            m.AnnotationAssertion(mapping.tag_property("scope"), prop.iri, mapping.tag_property(scope).iri)
            for scope in scopes
        ]

    def _owl_axioms(self, text: str) -> list[m.Statement]:
        try:
            reader = FunctionalReader(text)
            statements = [statement for statement, _ in reader.statements()]
        except ParseError as error:
            raise Unreadable(f"its functional syntax is broken: {error.cause}") from None
        self.annotations.update(reader.header.annotations)
        self.imports += reader.header.imports
        self.skipped += [(unread.text, unread.reason) for unread in reader.parser.unread]
        return statements
