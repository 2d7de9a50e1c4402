"""OBO ids and the IRIs that they stand for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote_plus, unquote

from axiomlens.owl.model.iris import OBO, STANDARD_PREFIXES, Prefixes

_ABSOLUTE = re.compile(r"https?:|ftp:|urn:|[A-Za-z][\w+.-]*://|file:/|mailto:")
_SAFE = re.compile(r"[A-Za-z0-9_.*-]*")


def is_iri(text: str) -> bool:
    return bool(_ABSOLUTE.match(text))


@dataclass
class OboIds:
    """What a file's header and `[Typedef]` stanzas say about its ids.

    >>> OboIds("go").iri("GO:0005634")
    'http://purl.obolibrary.org/obo/GO_0005634'
    >>> OboIds("go", shorthands={"part_of": "BFO:0000050"}).id("http://purl.obolibrary.org/obo/BFO_0000050")
    'part_of'
    """

    ontology: str = "TEMP"
    idspaces: dict[str, str] = field(default_factory=dict)
    shorthands: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, iri: str | None, idspaces: Mapping[str, str]) -> "OboIds":
        """The ids of the ontology that has this IRI."""
        named = re.fullmatch(re.escape(OBO) + r"([\w/.-]+)\.owl", iri or "")
        return cls(named[1] if named else iri or cls.ontology, dict(idspaces))

    def iri(self, name: str) -> str:
        name = self.shorthands.get(name, name)
        if name.startswith(("http://", "https://")):
            return name
        prefix, colon, local = name.partition(":")
        if not colon:
            return f"{OBO}{self.ontology}#{_encoded(name)}"
        if _ABSOLUTE.match(name):
            return name
        if base := self.idspaces.get(prefix) or STANDARD_PREFIXES.get(prefix):
            return base + local
        return f"{OBO}{prefix}{'#_' if '_' in local else '_'}{_encoded(local)}"

    def id(self, iri: str) -> str:
        """The id to write for `iri`: the IRI itself if it has no shorter one."""
        guesses = [":".join(split) for split in self._prefixes.splits(iri)]
        if iri.startswith(OBO):
            rest = iri.removeprefix(OBO)
            guesses.append(unquote(rest.removeprefix(self.ontology + "#")))
            for separator in ("#_", "_"):
                prefix, _, local = rest.rpartition(separator)
                if re.fullmatch(r"[\w.-]+", prefix) and not (prefix.islower() and local[:1].isalpha()):
                    guesses.append(f"{prefix}:{unquote(local)}")
        return self._shorthand_of.get(iri) or next((name for name in guesses if self.iri(name) == iri), iri)

    @cached_property
    def _prefixes(self) -> Prefixes:
        return Prefixes(self.idspaces)

    @cached_property
    def _shorthand_of(self) -> dict[str, str]:
        return {self.iri(name): name for name in self.shorthands}


def _encoded(local: str) -> str:
    return local if _SAFE.fullmatch(local) else quote_plus(local, safe="*")
