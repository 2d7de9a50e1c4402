"""Reordering candidates with an LLM, by a zero-shot prompt after that of Chen et al. (ECAI 2024), section 4.4."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.search.hits import quoted
from axiomlens.search.llm import Endpoint
from axiomlens_prompts import fill

CANDIDATES = 20

_LONGEST_TEXT, _LONGEST_SENTENCE = 8000, 1000
_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_LEAD_IN = re.compile(r"ranking[^:\n]{0,30}:", re.I)
_NUMBERING = re.compile(r"^\W*\d+[.)]\s+(?=\W*(?:ID|\d))", re.MULTILINE | re.IGNORECASE)
_ID = r"(?:\bID\W{0,3})?\d{1,6}\b"
_LIST = re.compile(rf"{_ID}(?:[\s\"'*]*(?:,(?:\s*and)?|and|[;>\n])[\s\"'*-]*{_ID})+", re.IGNORECASE)
_NAMED = re.compile(r"\bID\W{0,3}(\d{1,6})\b", re.IGNORECASE)
_ALONE = re.compile(r"\W*(\d{1,6})\s*(?:\]|\W*$)")


class Reranking(NamedTuple):
    order: list[int]  # Every place in the candidates, once.
    ranked: int  # How many of them the LLM placed. The others follow as they were.
    note: str  # What happened.


def rerank(text: str, sentences: Sequence[str], ask: Callable[[str], str] | None = None) -> Reranking:
    """`ask` gives the reply to a prompt, by default from the configured endpoint. No failure loses a candidate."""
    shown = sentences[:CANDIDATES]
    try:
        reply = (ask or Endpoint.configured().ask)(prompt_for(text, shown))
    except AxiomlensError as error:
        return Reranking(list(range(len(sentences))), 0, f"Not reranked. {error}")
    named = ids_in(reply) or _quoted_in(reply, shown)
    placed = [number - 1 for number in dict.fromkeys(named) if 1 <= number <= len(shown)]
    order = list(dict.fromkeys([*placed, *range(len(sentences))]))
    if not placed:
        return Reranking(order, 0, f"Not reranked. The LLM's reply named no candidate: {quoted(reply, 120)}")
    invented = sum(not 1 <= number <= len(shown) for number in named)
    slips = {
        "it invented {} id(s), which were ignored": invented,
        "it repeated {} id(s)": len(named) - invented - len(placed),
        "it left out {}, which follow in the search's order": len(shown) - len(placed),
    }
    said = "".join(f"; {slip.format(count)}" for slip, count in slips.items() if count)
    return Reranking(order, len(placed), f"The LLM reranked the top {len(shown)}{said}.")


def prompt_for(text: str, sentences: Sequence[str]) -> str:
    """The prompt. Each of the user's texts is on one line, where it can't pass for a candidate or an order."""
    candidates = (
        f"ID {number}: - {_one_line(sentence, _LONGEST_SENTENCE)}"
        for number, sentence in enumerate(sentences, 1)
    )
    return fill("rerank", text=_one_line(text, _LONGEST_TEXT), candidates="\n".join(candidates))


def ids_in(reply: str) -> list[int]:
    """The ids that a reply lists. A number in running prose, such as a refusal, is no id.

    >>> ids_in("The ranking of candidates is: [3, 1, 2]."), ids_in("1. ID 7: type 2 diabetes\\n2. ID 4: ...")
    ([3, 1, 2], [7, 4])
    """
    answer = _NUMBERING.sub("", _LEAD_IN.split(_THINKING.sub("", reply[-20_000:]))[-1])
    listed = max((re.findall(r"\d+", run) for run in _LIST.findall(answer)), key=len, default=[])
    alone = _ALONE.match(answer)
    return [
        int(number) for number in max(listed, _NAMED.findall(answer), [alone[1]] if alone else [], key=len)
    ]


def _quoted_in(reply: str, sentences: Sequence[str]) -> list[int]:
    """The candidates whose sentences a reply quotes, as small models do in place of giving ids."""
    answer = _THINKING.sub("", reply)
    places = {number: answer.find(sentence) for number, sentence in enumerate(sentences, 1)}
    return sorted((number for number, place in places.items() if place >= 0), key=places.__getitem__)


def _one_line(text: str, longest: int) -> str:
    return " ".join(text.split())[:longest]
