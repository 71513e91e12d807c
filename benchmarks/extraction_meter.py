"""Stands between a method and Ollama, so that every method's calls are counted in the same way."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from paramemd.extract.ollama.questions import QUESTIONS

PROBES = {(question.instruction, asked) for question in QUESTIONS for _, asked in question.probes}


@dataclass(frozen=True)
class Call:
    seconds: float
    tokens_in: int
    """The whole prompt, whether or not Ollama had its start cached."""
    tokens_out: int


class Meter(ThreadingHTTPServer):
    """A user calibrates once, but a benchmark opens many workspaces. So a probe seen before is answered from memory."""

    def __init__(self, upstream: str, context_tokens: int) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.ollama = httpx.Client(base_url=upstream.removesuffix("/v1"), timeout=None, trust_env=False)
        self._calls: list[Call] = []
        self._context_tokens = context_tokens
        self._probed: dict[tuple[str, str], httpx.Response] = {}

    def __enter__(self) -> "Meter":
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
        self.ollama.close()

    def reset(self, model: str) -> None:
        """Load the weights and push any prompt out of Ollama's cache, so that every method starts alike."""
        options = {"num_ctx": self._context_tokens, "num_predict": 1}
        request = {"model": model, "prompt": "Hello", "raw": True, "options": options}
        self.ollama.post("/api/generate", json=request)

    def take_calls(self) -> list[Call]:
        calls, self._calls = self._calls, []
        return calls

    def chat(self, request: dict) -> httpx.Response:
        # mem0 has no setting for the context, and Ollama's default would cut most of its prompt.
        request["options"].setdefault("num_ctx", self._context_tokens)
        key = (request["messages"][0]["content"], request["messages"][-1]["content"])
        if key in self._probed:
            return self._probed[key]
        started = time.monotonic()
        response = self.ollama.post("/api/chat", json=request)
        if response.is_success:
            last = json.loads(response.content.splitlines()[-1])
            tokens = last.get("prompt_eval_count", 0), last.get("eval_count", 0)
            self._calls.append(Call(time.monotonic() - started, *tokens))
            if key in PROBES:
                self._probed[key] = response
        return response


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._send(self.server.ollama.get(self.path))

    def do_POST(self) -> None:
        self._send(self.server.chat(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))

    def _send(self, response: httpx.Response) -> None:
        self.send_response(response.status_code)
        self.send_header("Content-Length", str(len(response.content)))
        self.end_headers()
        self.wfile.write(response.content)

    def log_message(self, *_: object) -> None:
        pass
