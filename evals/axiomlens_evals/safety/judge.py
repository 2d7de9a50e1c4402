"""HermiT and the OWL API's profile checker as oracles, in one Java process that stays up."""

import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens_evals.owlapi import java

SECONDS = 5  # For one ontology.


class Judgement(NamedTuple):
    consistent: bool
    unsatisfiable: frozenset[m.Class]


class Judge:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def reason(self, axioms: Iterable[m.LogicalAxiom]) -> Judgement | None:
        """None if HermiT rejects the axioms or runs out of time."""
        verdict, *iris = self._ask("reason", declared(axioms))
        return (
            None if verdict == "error" else Judgement(verdict == "consistent", frozenset(map(m.Class, iris)))
        )

    def violations(self, statements: Iterable[m.Statement]) -> set[str] | None:
        """The names of the OWL API's classes for the ways in which the statements leave OWL 2 DL."""
        verdict, *kinds = self._ask("profile", statements)
        return None if verdict == "error" else set(kinds)

    def _ask(self, task: str, statements: Iterable[m.Statement]) -> list[str]:
        assert self._process.stdin and self._process.stdout
        document = " ".join(map(functional, statements)).replace("\n", " ").replace("\r", " ")
        print(task, f"Ontology(<http://example.org/case> {document})", file=self._process.stdin, flush=True)
        answer: str = self._process.stdout.readline()
        if not answer:
            raise java.OwlApiError("The Java process has ended.")
        return answer.split()


def declared(axioms: Iterable[m.Axiom]) -> list[m.Axiom]:
    """The axioms, after a declaration of each entity that they use."""
    axioms = list(axioms)
    entities = {entity for axiom in axioms for entity in signature(axiom) if not is_builtin(entity.iri)}
    return [*map(m.Declaration, sorted(entities, key=repr)), *axioms]


@contextmanager
def running_judge(seconds: float = SECONDS) -> Iterator[Judge]:
    command = java.command(Path(__file__).with_name("Judge.java"), str(int(seconds * 1000)), quick=True)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield Judge(process)
        finally:
            process.kill()
