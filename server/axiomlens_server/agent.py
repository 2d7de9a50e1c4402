"""A LangChain agent on the operations, with the user's own LLM."""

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

        @wrap_model_call
        def explained(request: Any, call_model: Callable[[Any], Any]) -> Any:
            with endpoint.explained():
                return call_model(request)

        allowed = tools(*folders, confirm=confirm)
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
