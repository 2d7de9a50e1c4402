"""A LangChain agent on the operations, with the user's own LLM."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.search.llm import Endpoint
from axiomlens_prompts import INSTRUCTIONS, fill
from axiomlens_server.langchain_tools import Confirm, tools

with needs_extra("llm", "axiomlens chat"):
    from langchain.agents import create_agent
    from langchain.agents.middleware import wrap_model_call
    from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
    from langchain_openai import ChatOpenAI
    from langgraph.errors import GraphRecursionError
    from langsmith import tracing_context
    from pydantic import SecretStr

MOST_ROUNDS = 25  # Of tool calls, for one question.
_MOST_CHARACTERS_A_TOKEN = 7  # Real tokenizers give 3 to 5, so a count below this share means a cut prompt.


class Conversation:
    def __init__(self, endpoint: Endpoint, folders: Sequence[Path], confirm: Confirm | None) -> None:
        with endpoint.explained():
            model = ChatOpenAI(
                model=endpoint.model,
                base_url=endpoint.url,
                api_key=SecretStr(endpoint.key),
                timeout=endpoint.seconds,
                max_retries=2,
            )
        prompt = fill("chat", folders=", ".join(map(str, folders)), instructions=INSTRUCTIONS)
        allowed = tools(*folders, confirm=confirm)
        fixed = len(prompt) + sum(len(tool.description) + len(json.dumps(tool.args)) for tool in allowed)

        @wrap_model_call
        def explained(request: Any, call_model: Callable[[Any], Any]) -> Any:
            with endpoint.explained():
                response = call_model(request)
            _refuse_if_cut(response.result[-1], fixed + sum(len(each.text) for each in request.messages))
            return response

        self._agent = create_agent(model, allowed, system_prompt=prompt, middleware=[explained])
        self.messages: list[AnyMessage] = []

    def ask(self, question: str) -> Iterator[AnyMessage]:
        """Each message as it comes. If the turn fails, its finished steps, such as an edit, are remembered."""
        messages = [*self.messages, HumanMessage(question)]
        states = self._agent.stream(
            {"messages": [*messages]}, {"recursion_limit": 2 * MOST_ROUNDS + 1}, stream_mode="values"
        )
        try:
            with tracing_context(enabled=False):  # Even if LangSmith is switched on for other programs.
                for state in states:
                    new, messages = state["messages"][len(messages) :], state["messages"]
                    if new and not (isinstance(new[-1], AIMessage) and new[-1].tool_calls):
                        self.messages = messages  # An endpoint refuses a call that lacks its result.
                    yield from new
        except GraphRecursionError:
            raise AxiomlensError(
                f"Stopped after {MOST_ROUNDS} rounds of tool calls. Ask it to go on."
            ) from None


def _refuse_if_cut(reply: AIMessage, prompt_characters: int) -> None:
    """Half a reply may hold half a tool call, and a model that saw half the prompt may have lost the question."""
    read = reply.usage_metadata["input_tokens"] if reply.usage_metadata else 0
    if 0 < read * _MOST_CHARACTERS_A_TOKEN < prompt_characters:
        raise AxiomlensError(
            f"The endpoint read only {read:,} tokens of a prompt of {prompt_characters:,} characters, so it has cut "
            "the rest. Give the model a larger context (OLLAMA_CONTEXT_LENGTH in Ollama), or type /new."
        )
    match reply.response_metadata.get("finish_reason"):
        case "length":
            raise AxiomlensError(
                "The reply was cut off at the model's length limit, and was not used. Raise that limit or the "
                "context at the endpoint, or type /new."
            )
        case "content_filter":
            raise AxiomlensError("The endpoint's content filter stopped the reply.")
