"""Checking a query's text before it runs: what is refused, and errors that say where."""

import re
from collections.abc import Iterator, Mapping

import pyoxigraph as ox

from axiomlens.errors import AxiomlensError

_ONE_GRAPH = "The ontology and its imports are one graph, and nothing else is read"
_REFUSED = {
    "SERVICE": "A query never reaches the network",
    "FROM": _ONE_GRAPH,
    "GRAPH": _ONE_GRAPH,
}
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH"}

# Good enough for hints and messages. No refusal rests on it.
_TOKEN = re.compile(
    r"""(?sx) \#[^\n]*+ | [?$@]\w*+
    | (?P<long>\"{3}|'{3}) (?:\\.|.)*? (?:(?P=long)|\Z) | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
    | < (?P<iri>[^<>"{}|^`\\\s]*+) >
    | (?P<prefix>[^\W\d_][\w-]*+)? : (?P<local>(?:[\w:%-]|\\.|\.(?=\w))*+)
    | (?P<word>[\w][\w-]*+)"""
)
_DECLARATION = re.compile(r"(?i)\bPREFIX\s*([\w.-]*):\s*<([^<>\s]*)>")
_FAILURE = re.compile(r"(?s)error at (\d+):(\d+): expected (?:one of )?(.*)")
_STATED_CAUSE = re.compile(r"(?:^|, )([A-Z][A-Za-z]* [^,\[\n]+)")


def check_query(sparql: str, prefixes: Mapping[str, str]) -> None:
    """Raise unless the text is a query that has none of the refused keywords.

    pyoxigraph follows SERVICE and has no switch against it, and its parser needs no space around a keyword.
    So that parser decides: the query is tried on an empty store with a letter changed wherever a refused word
    occurs. Inside a name, an IRI, a string or a comment that does no harm. As a keyword, it no longer parses.
    """
    try:
        ox.Store().query(_misspelt(sparql), prefixes={_misspelt(name): iri for name, iri in prefixes.items()})
    except SyntaxError as error:
        raise AxiomlensError(_explained(sparql, prefixes, str(error))) from None
    except RuntimeError:
        pass  # It parsed. The real run reports the failure.


def prefixed_names(sparql: str) -> list[tuple[str, str]]:
    return [(token["prefix"], token["local"]) for token in _TOKEN.finditer(sparql) if token["prefix"]]


def untagged_strings(sparql: str) -> list[str]:
    tokens = (token for token in _TOKEN.finditer(sparql) if not sparql.startswith(("@", "^^"), token.end()))
    return [token[0].strip("\"'") for token in tokens if token[0][0] in "\"'"]


def terms_in(sparql: str, prefixes: Mapping[str, str]) -> dict[str, str]:
    """The IRIs that the query's patterns name, by how it writes them."""
    known = {**prefixes, **dict(_DECLARATION.findall(sparql))}
    terms = {}
    for token in _TOKEN.finditer(_DECLARATION.sub("", sparql)):
        if token["iri"]:
            terms[token[0]] = token["iri"]
        elif token["local"] and (namespace := known.get(token["prefix"] or "")):
            terms[token[0]] = namespace + token["local"].replace("\\", "")
    return terms


def _spellings(word: str) -> str:
    """A pattern for the word with each letter plain or as an escape, which SPARQL allows anywhere."""
    return "".join(rf"({c}|\\u0*(?:{ord(c):x}|{ord(c.lower()):x}))" for c in word)


def _misspelt(text: str) -> str:
    """The text with Q for the third letter of each refused word. No keyword of SPARQL is such a word."""
    for word in _REFUSED:
        text = re.sub(_spellings(word), _with_q, text, flags=re.IGNORECASE)
    return text


def _with_q(found: re.Match[str]) -> str:
    """The word with Q for its third letter. It keeps its length, so the parser's positions hold for the original."""
    first, second, third, *rest = found.groups()
    return "".join([first, second, ("Q" if third.isupper() else "q") * len(third), *rest])


def _explained(sparql: str, prefixes: Mapping[str, str], message: str) -> str:
    start, cause = next(_known_faults(sparql, prefixes), None) or _parser_fault(sparql, message)
    line_start = sparql.rfind("\n", 0, start) + 1
    before, after = sparql[line_start:start][-40:].lstrip(), sparql[start:].partition("\n")[0][:40].rstrip()
    line, column = sparql.count("\n", 0, start) + 1, start - line_start + 1
    return f"The query can't be run, at line {line}, column {column} ({before}▶{after}). {cause}."


def _known_faults(sparql: str, prefixes: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    declared = {*prefixes, *dict(_DECLARATION.findall(sparql)), "_"}
    for token in _TOKEN.finditer(sparql):
        word, prefix = (token["word"] or "").upper(), token["prefix"] or ""
        if word in _REFUSED:
            yield token.start(), f"{_REFUSED[word]}: take out {word}"
        elif word in _UPDATES:
            yield token.start(), "Queries only read. To change the ontology, use preview_change"
        elif token["local"] is not None and prefix not in declared and sparql[token.start() - 1] != "_":
            listed = ", ".join(f"{name}:" for name in sorted(declared - {"_"})[:40])
            yield token.start(), f"The prefix {prefix}: is unknown. Declare it, or use one of {listed}"


def _parser_fault(sparql: str, message: str) -> tuple[int, str]:
    """The place and a plain cause for the parser's message, whose own list of rules means nothing to a user."""
    failure = _FAILURE.match(message)
    if not failure:
        return 0, message[:300]
    lines = sparql.split("\n")[: int(failure[1]) - 1]
    start = min(sum(map(len, lines)) + len(lines) + int(failure[2]) - 1, len(sparql))
    if stated := _STATED_CAUSE.search(failure[3]):
        return start, stated[1]
    bare = _TOKEN.sub("", sparql)
    for opening, closing in "{}", "()", "[]":
        if extra := bare.count(opening) - bare.count(closing):
            return start, f"A {closing if extra > 0 else opening} is missing"
    return start, "That is not SPARQL 1.1: the fault is at the mark or shortly before it"
