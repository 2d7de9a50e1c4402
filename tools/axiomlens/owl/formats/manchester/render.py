"""One axiom or expression on one line, as Protégé shows it. `typed_text` reads it back."""

import re
from collections.abc import Callable

from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester.clauses import ManchesterRenderer
from axiomlens.owl.formats.manchester.keywords import bare_literal
from axiomlens.owl.formats.manchester.segmentation import keyword_for, single_quoted
from axiomlens.owl.model.canonical import quoted_on_one_line
from axiomlens.owl.model.iris import STANDARD_PREFIXES, curie, is_builtin

_PLAIN = re.compile(r"\w[\w-]*")


def render(node: m.Node, name: Callable[[m.Entity], str]) -> str:
    """A node on one line. `name` gives each entity's token, and gets an annotation's bare IRI as a plain `Entity`.

    >>> render(m.SubClassOf(m.Class("coral reef"), m.Class("reef")), lambda entity: quote_name(entity.iri))
    "'coral reef' SubClassOf reef"
    """

    def token(entity: m.Entity) -> str:
        is_standard = isinstance(entity, m.Datatype) and is_builtin(entity.iri)
        return (is_standard and curie(entity.iri, STANDARD_PREFIXES)) or name(entity)

    renderer = ManchesterRenderer(token, quoted_on_one_line)
    if isinstance(node, m.Annotated):
        return renderer.annotations(node.annotations) + _axiom(renderer, node.axiom)
    return _axiom(renderer, node) if isinstance(node, m.Axiom) else renderer.text(node)


def quote_name(label: str) -> str:
    r"""A label as one token.

    >>> print(*map(quote_name, ["ocean", "coral reef", "value", "Crohn's"]))
    ocean 'coral reef' 'value' 'Crohn\'s'
    """
    is_plain = _PLAIN.fullmatch(label) and not keyword_for(label) and not bare_literal(label)
    return label if is_plain else single_quoted(label)


def _axiom(renderer: ManchesterRenderer, axiom: m.Axiom) -> str:
    _, subject, keyword, text = renderer.clause(axiom)
    if subject is None:
        return f"{keyword} {text}"
    about = renderer.text(subject)
    match keyword:
        case "Characteristics:":
            return f"{text}: {about}"
        case "SubPropertyChain:":
            return f"{text} SubPropertyOf {about}"
        case "Types:":
            return f"{about} Type {text}"
        case "Facts:" if text.startswith("not "):
            return f"not ({about} {text[4:]})"
        case "Facts:" | "Annotations:":
            return f"{about} {text}"
    return f"{about} {keyword[:-1]} {text}"
