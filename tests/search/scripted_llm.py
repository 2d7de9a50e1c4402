"""An OpenAI-compatible server on loopback that answers from a script."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-scripted-secret"
HANG = object()


def calls(*wanted):
    """A reply that calls tools, each given as (name, arguments)."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in wanted]
    return {
        "content": None,
        "tool_calls": [
            {"id": f"call{n}", "type": "function", "function": f} for n, f in enumerate(functions)
        ],
    }


@contextmanager
def scripted_llm(monkeypatch, *script, models=("scripted",)):
    """Configures the endpoint, and gives the list of the requests that it gets. The last step repeats.

    A step is a reply's text, a message, (status, body), `HANG`, or a function from the request to one of those.
    """
    requests, ended = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, {"object": "list", "data": [{"id": name, "object": "model"} for name in models]})

        def do_POST(self):
            requests.append(request := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            step = script[min(len(requests), len(script)) - 1]
            step = step(request) if callable(step) else step
            if self.headers["Authorization"] != f"Bearer {KEY}":
                self.send(401, {"error": {"message": f"Wrong key: {self.headers['Authorization']}"}})
            elif step is HANG:
                ended.wait()
            elif isinstance(step, tuple):
                self.send(*step)
            else:
                message = {"role": "assistant"} | ({"content": step} if isinstance(step, str) else step)
                choice = {
                    "index": 0,
                    "message": message,
                    "finish_reason": message.pop("finish_reason", "stop"),
                }
                read = message.pop("prompt_tokens", len(json.dumps(request)) // 4)
                usage = {"prompt_tokens": read, "completion_tokens": 1, "total_tokens": read + 1}
                self.send(
                    200,
                    {
                        "id": f"r{len(requests)}",
                        "object": "chat.completion",
                        "choices": [choice],
                        "usage": usage,
                    },
                )

        def send(self, status, body):
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if data is body else "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("AXIOMLENS_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("AXIOMLENS_LLM_KEY", KEY)
        monkeypatch.setenv("AXIOMLENS_LLM_MODEL", "scripted")
        try:
            yield requests
        finally:
            ended.set()
            server.shutdown()
