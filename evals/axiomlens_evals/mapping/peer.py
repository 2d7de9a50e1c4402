"""Runs text2term or gilda on supplied terms, under a Python that has them. It reads and prints JSON."""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module

Terms = dict[str, list[str]]  # Each class's label, then its synonyms.
Mapper = Callable[[Terms, list[str], int], list[list[str]]]


def text2term() -> Mapper:
    """Its default mapper, TF-IDF over character trigrams, with no lowest score."""
    package, tfidf = import_module("text2term"), import_module("text2term.tfidf_mapper")

    def mapped(terms: Terms, texts: list[str], depth: int) -> list[list[str]]:
        given = {
            iri: package.OntologyTerm(iri, {names[0]}, synonyms=names[1:]) for iri, names in terms.items()
        }
        table = tfidf.TFIDFMapper(given).map(texts, list(range(len(texts))), depth, min_score=0)
        rankings: list[list[str]] = [[] for _ in texts]
        for place, iri in zip(table["Source Term ID"], table["Mapped Term IRI"], strict=True):
            rankings[place].append(iri)
        return rankings

    return mapped


def gilda() -> Mapper:
    package, normalize = import_module("gilda"), import_module("gilda.process").normalize

    def mapped(terms: Terms, texts: list[str], depth: int) -> list[list[str]]:
        grounder = package.Grounder(
            [
                package.Term(
                    normalize(name), name, "given", iri, names[0], "synonym" if place else "name", "given"
                )
                for iri, names in terms.items()
                for place, name in enumerate(names)
                if normalize(name).strip()
            ]
        )
        return [[match.term.id for match in grounder.ground(text)[:depth]] for text in texts]

    return mapped


if __name__ == "__main__":
    mapper, request = {"text2term": text2term, "gilda": gilda}[sys.argv[1]](), json.load(sys.stdin)
    start = time.perf_counter()
    print(
        json.dumps(
            [mapper(request["terms"], request["texts"], request["depth"]), time.perf_counter() - start]
        )
    )
