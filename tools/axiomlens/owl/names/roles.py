"""The jobs that an annotation property can have, and the words that people name each job with."""

import re
from enum import StrEnum
from typing import Literal, NamedTuple

from axiomlens.owl.model.iris import OBO
from axiomlens.owl.names.words import plain, words_of

Scope = Literal["exact", "narrow", "broad", "related"]
NameKind = Literal["label", Scope]


class Name(NamedTuple):
    text: str
    kind: NameKind


class Role(StrEnum):
    LABEL = "label"
    NAME = "name"  # A label where an entity has no other, and otherwise an exact synonym.
    EXACT = "exact"
    NARROW = "narrow"
    BROAD = "broad"
    RELATED = "related"
    DEFINITION = "definition"
    DESCRIPTION = "description"  # A definition where the ontology has few others.
    COMMENT = "comment"  # The same, if comments are what most entities have.
    NOTE = "note"  # Examples, editors' remarks and formulas. Never a definition.
    IDENTIFIER = "identifier"
    ALTERNATIVE_ID = "alternative id"
    XREF = "xref"
    SOURCE = "source"
    SUBSET = "subset"
    DEPRECATED = "deprecated"
    STATUS = "status"
    REPLACEMENT = "replacement"
    CONSIDER = "consider"
    REASON = "reason"  # Why a term was retired.
    CREATOR = "creator"
    DATE = "date"
    HOME = "home"  # The namespace, scheme or ontology that a term belongs to.
    DOMAIN = "domain"
    RANGE = "range"


# Many files use OBO's numbered properties without saying what they are called.
OBO_LABELS = {
    OBO + local: name
    for local, name in {
        "IAO_0000111": "editor preferred term", "IAO_0000112": "example of usage",
        "IAO_0000114": "has curation status", "IAO_0000115": "definition", "IAO_0000116": "editor note",
        "IAO_0000117": "term editor", "IAO_0000118": "alternative label", "IAO_0000119": "definition source",
        "IAO_0000231": "has obsolescence reason", "IAO_0000232": "curator note",
        "IAO_0000233": "term tracker item", "IAO_0000600": "elucidation", "IAO_0100001": "term replaced by",
    }.items()
}  # fmt: skip

# The first pattern that matches a whole name decides. English puts the head of a phrase last, so most
# patterns fix the end: a "definition source" is a source, and a "source definition" a definition.
_PATTERNS = {
    Role.NOTE: r".*\b(examples?|logic(al)?|formal|fol|axioms?|formula|latex|todo|etymology|usage|tracker|"
    r"(editor|editorial|curator|change|history|design|implementation) (notes?|comments?)|synonym type)\b.*",
    Role.ALTERNATIVE_ID: r"(alt|alternat(e|ive)|secondary|former|old|legacy) (ids?|identifier|accession)",
    Role.REPLACEMENT: r"(.* )?((replaced|super[sc]eded|succeeded) by|replacement|use instead|merged into)",
    Role.CONSIDER: r"consider",
    Role.REASON: r"(obsolescence|obsoletion|deprecation) (reason|note|message)",
    Role.DEPRECATED: r"deprecated|obsolete|retired|inactive",
    Role.STATUS: r"(.* )?(status|maturity( level)?)",
    Role.DATE: r"(.* )?(date|created( on| in| at)?|modified|issued|updated)( .*ed)?",
    Role.CREATOR: r"(.* )?(creator|created by|contributor|author|editor|curator)",
    Role.HOME: r"(obo )?namespace|defined (by|in)|in scheme|part of|curated in( ontology)?",
    Role.SUBSET: r"(.* )?(subset|slim)",
    Role.DOMAIN: r"domain includes",
    Role.RANGE: r"range includes",
    Role.NARROW: r"narrow(er)? (synonym|label)",
    Role.BROAD: r"broad(er)? (synonym|label)",
    Role.RELATED: r"(related|close|near) (synonym|label)|hidden label|misspelling",
    Role.EXACT: r"(.* )?(synonyms?|syn|abbreviation|abbrev|acronym|symbol|alias|also known as|aka)"
    r"|(.* )?(alt|alternat(e|ive)|other|short|common|full|long|former|display) ?(label|name|term|title)",
    Role.LABEL: r"label|(.* )?pref(erred)? ?(label|name|term)",
    Role.NAME: r"((english|term|class|concept|scientific|legal) )?(name|title)|.* label",
    Role.DEFINITION: r"(.* )?(definition|def|defn|elucidation|conceptuali[sz]ation|gloss)( text| [a-z]{2})?"
    r"|definicion|definicao|definizione|definitie",
    Role.DESCRIPTION: r"(.* )?(description|documentation|explanation|meaning|summary)( [a-z]{2})?"
    r"|beschreibung|descripcion",
    Role.COMMENT: r"(.* )?(comments?|notes?|remarks?)",
    Role.XREF: r"(.* )?(xrefs?|dbxref|cross reference|(exact|close) match|same as)",
    Role.SOURCE: r"(.* )?(source|citation|references?|(derived|adapted|excerpted) from|provenance)",
    Role.IDENTIFIER: r"(.* )?(ids?|identifier|code|notation|accession|cui|number|prefix iri)",
}
_BY_NAME = re.compile("|".join(f"(?P<{role.name}>{pattern})" for role, pattern in _PATTERNS.items()))


def role_named(name: str) -> Role | None:
    """The role that a property's label or local name says it has.

    >>> [str(role_named(name)) for name in ("ALT_DEFINITION", "definitionSource", "has_narrow_synonym", "mass")]
    ['definition', 'source', 'narrow', 'None']
    """
    words = re.findall(r"[a-z0-9]+", words_of(plain(name)).lower())
    found = _BY_NAME.fullmatch(" ".join(words[1:] if words[:1] in (["has"], ["is"]) else words))
    return Role[found.lastgroup] if found and found.lastgroup else None
