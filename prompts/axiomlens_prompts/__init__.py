"""What axiomlens says to language models: server instructions, MCP prompts and the reranking prompt.

Each text is a file beside this one, in which `$name` stands for an argument.
"""

import json
from collections.abc import Mapping
from importlib.resources import files
from string import Template
from typing import NamedTuple


class Argument(NamedTuple):
    name: str
    description: str
    required: bool = True


class Prompt(NamedTuple):
    name: str
    title: str
    description: str
    arguments: tuple[Argument, ...]

    def render(self, given: Mapping[str, str]) -> str:
        """Arguments go in as JSON strings, so that a pasted text can't pass for the prompt's own words."""
        values = {each.name: (given.get(each.name) or "").strip() or None for each in self.arguments}
        if missing := [each.name for each in self.arguments if each.required and not values[each.name]]:
            raise ValueError(f"The prompt {self.name} needs: {', '.join(missing)}.")
        return fill(
            self.name, **{name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}
        )


def fill(template: str, /, **values: str) -> str:
    text = (files(__name__) / f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values).strip()


INSTRUCTIONS = fill("instructions")

_ONTOLOGY = Argument("ontology", "Path of the ontology file")
_CORPUS = Argument("corpus", "A file or folder of documents from the domain", required=False)

PROMPTS = {
    prompt.name: prompt
    for prompt in (
        Prompt(
            "find_axioms",
            "Find the axioms that a text is about",
            "Search, expand along logical dependencies, then rank the results.",
            (_ONTOLOGY, Argument("text", "A question, definition or passage")),
        ),
        Prompt(
            "choose_ontology",
            "Choose an ontology",
            "Compare the ontologies at hand for a topic or a corpus, and recommend one.",
            (Argument("text", "What the ontology is needed for, or a sample text", required=False), _CORPUS),
        ),
        Prompt(
            "model_from_text",
            "Model a text in an ontology",
            "Turn a text into axioms that reuse what the ontology has, and preview them.",
            (_ONTOLOGY, Argument("text", "The knowledge to add")),
        ),
        Prompt(
            "review_ontology",
            "Review an ontology",
            "Report on an ontology's logic, structure, naming and coverage. Changes nothing.",
            (_ONTOLOGY, _CORPUS),
        ),
        Prompt(
            "repair_ontology",
            "Repair an ontology",
            "Find what is wrong, propose repairs with their evidence, and apply those that you approve.",
            (
                _ONTOLOGY,
                Argument("concept", "The concept to repair; else the worst problems", False),
                _CORPUS,
            ),
        ),
    )
}
