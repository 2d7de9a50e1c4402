"""OBO ids and the IRIs that they stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote_plus, unquote

from axiomlens.owl.iris import OBO, STANDARD_PREFIXES

_ABSOLUTE = re.compile(r"https?:|ftp:|urn:|[A-Za-z][\w+.-]*://|file:/|mailto:")
_SAFE = re.compile(r"[A-Za-z0-9_.*-]*")


def is_iri(text: str) -> bool:
    return bool(_ABSOLUTE.match(text))


@dataclass
class Ids:
    """What a file's header and `[Typedef]` stanzas say about its ids.

    >>> Ids("go").iri("GO:0005634")
    'http://purl.obolibrary.org/obo/GO_0005634'
    >>> Ids("go", shorthands={"part_of": "BFO:0000050"}).id("http://purl.obolibrary.org/obo/BFO_0000050")
    'part_of'
    """

    ontology: str = "TEMP"
    idspaces: dict[str, str] = field(default_factory=dict)
    shorthands: dict[str, str] = field(default_factory=dict)

    def iri(self, name: str) -> str:
        name = self.shorthands.get(name, name)
        prefix, colon, local = name.partition(":")
        if not colon:
            return f"{OBO}{self.ontology}#{_encoded(name)}"
        if _ABSOLUTE.match(name):
            return name
        if base := self.idspaces.get(prefix) or STANDARD_PREFIXES.get(prefix):
            return base + local
        return f"{OBO}{prefix}{'#_' if '_' in local else '_'}{_encoded(local)}"

    def id(self, iri: str) -> str | None:
        """The id to write for `iri`, or None if no id reads back as it."""
        return next((name for name in self.spellings(iri) if name), None)

    def spellings(self, iri: str) -> Iterator[str]:
        """The ids that read as `iri`, the usual one first."""
        guesses = [*self.shorthands]
        guesses += [
            f"{prefix}:{iri.removeprefix(base)}"
            for prefix, base in sorted(
                {**STANDARD_PREFIXES, **self.idspaces}.items(), key=lambda p: -len(p[1])
            )
        ]
        if iri.startswith(OBO):
            rest = iri.removeprefix(OBO)
            guesses.append(unquote(rest.removeprefix(self.ontology + "#")))
            for separator in ("#_", "_"):
                prefix, _, local = rest.rpartition(separator)
                if re.fullmatch(r"[\w.-]+", prefix):
                    guesses.append(f"{prefix}:{unquote(local)}")
        return (name for name in [*guesses, iri] if self.iri(name) == iri)


def _encoded(local: str) -> str:
    return local if _SAFE.fullmatch(local) else quote_plus(local, safe="*")
