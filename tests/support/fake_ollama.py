"""A stand-in for Ollama: a real HTTP server on loopback whose faults and answers a test chooses.

    with FakeOllama(keeps=lambda asked: "lives in" in asked) as ollama:
        run(env=ollama.environ)
        ollama.fault = "garbage"
        ollama.stop()  # connections are refused until ollama.start()

It passes every probe unless it is given a `seed`, and then it answers everything at random.
"""

import json
import math
import random
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from paramemd.extract.ollama.questions import KEEP, QUESTIONS, SUBJECT

BY_INSTRUCTION = {question.instruction: question for question in QUESTIONS}
PROBES = {(question, asked): answer for question in QUESTIONS for answer, asked in question.probes}
FAULTS = ("missing", "slow", "garbage", "nonsense", "cut", "unfinished", "error", "crash")


@dataclass
class FakeOllama:
    """Every field can be changed while it runs. An oracle is given the text of the question: a line and its heading."""

    keeps: Callable[[str], bool | None] = lambda asked: None
    """None is no opinion, which leaves the built-in's verdict as it is."""
    subject: Callable[[str], str] = lambda asked: "other"
    replaces: Callable[[str], bool] = lambda asked: False
    rewrite: Callable[[str], str] = lambda asked: asked.rpartition("Line: ")[2]
    seed: int | None = None
    fault: str | None = None
    """One of FAULTS."""
    fails_on: str | None = None
    """A question that holds this text always fails."""
    delay: float = 0.0
    model: str = "fake:1b"
    digest: str = "f00d"
    remote_host: str = ""
    logprobs: bool = True
    port: int = 0
    requests: list[tuple[str, dict]] = field(default_factory=list)
    """The path and body of everything that it was sent."""
    running: int = 0
    most_at_once: int = 0

    def __enter__(self):
        self._lock = threading.Lock()
        self._server = None
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._stopping = threading.Event()
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.fake = self
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        if self._server:
            self._stopping.set()
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    @property
    def environ(self):
        return {"PARA_OLLAMA_URL": self.url, "PARA_MODEL": self.model}

    @property
    def chats(self):
        """The body of each model call, probes included."""
        return [body for path, body in self.requests if path == "/api/chat"]

    @property
    def asked(self):
        """The text of each question that was not a probe."""
        return [asked for question, asked in map(_question, self.chats) if (question, asked) not in PROBES]

    def chunks(self, body):
        question, asked = _question(body)
        if self.fault == "nonsense":
            text, chances = "Sure", {"Sure": 0.9, "Well": 0.1}
        elif question.labels:
            chances = self._leaning(question, asked)
            text = max(chances, key=chances.get)
        else:
            text = self._wording(question, asked)
        first = {"message": {"role": "assistant", "content": text}, "done": False}
        if body.get("logprobs") and self.logprobs:
            top = [{"token": token, "logprob": math.log(chance)} for token, chance in chances.items()]
            first["logprobs"] = [{"token": text, "logprob": math.log(chances[text]), "top_logprobs": top}]
        words_in = sum(len(message["content"].split()) for message in body["messages"])
        words_out = len(text.split())
        reason = "length" if words_out >= body["options"]["num_predict"] else "stop"
        return [first, {"done": True, "done_reason": reason, "prompt_eval_count": words_in, "eval_count": words_out}]

    def _leaning(self, question, asked):
        if self.seed is not None:
            dice = random.Random(f"{self.seed} {asked}")
            weights = {label: math.exp(dice.gauss(0, 3)) for label in question.labels}
        elif question is KEEP:
            probed = PROBES.get((question, asked))
            keep = probed in KEEP.lasting if probed else self.keeps(asked)
            weights = {"rule": 500 if keep else 1, "work": 1 if keep or keep is None else 500}
        else:
            answer = PROBES.get((question, asked)) or self._label(question, asked)
            weights = {label: 500 if label == answer else 1 for label in question.labels}
        return {label: weight / sum(weights.values()) for label, weight in weights.items()}

    def _label(self, question, asked):
        return self.subject(asked) if question is SUBJECT else "Yes" if self.replaces(asked) else "No"

    def _wording(self, question, asked):
        if self.seed is None:
            return PROBES.get((question, asked)) or self.rewrite(asked)
        words = [*asked.split(), "Zorblat", "not", "1987"]
        return " ".join(random.Random(f"{self.seed} {asked}").sample(words, 6))


def _question(body):
    return BY_INSTRUCTION[body["messages"][0]["content"]], body["messages"][-1]["content"]


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fake = self.server.fake
        fake.requests.append((self.path, {}))
        if self.path != "/api/tags":
            return self._send(404, {"error": "not found"})
        model = {"name": fake.model, "digest": fake.digest, "remote_host": fake.remote_host}
        return self._send(200, {"models": [] if fake.fault == "missing" else [model]})

    def do_POST(self):
        fake = self.server.fake
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with fake._lock:
            fake.requests.append((self.path, body))
            fake.running += 1
            fake.most_at_once = max(fake.most_at_once, fake.running)
        stopped = fake._stopping.wait(600 if fake.fault == "slow" else fake.delay)
        with fake._lock:
            fake.running -= 1
        if not stopped:
            self._chat(fake, body)

    def _chat(self, fake, body):
        if self.path != "/api/chat" or fake.fault == "missing":
            self._send(404, {"error": f"model '{body['model']}' not found"})
            return
        asked = body["messages"][-1]["content"]
        if fake.fault == "crash" or (fake.fails_on and fake.fails_on in asked):
            self._send(500, {"error": f"the runner stopped on {asked!r}"})
        elif fake.fault == "garbage":
            self._send(200, b"<html>\xff\x00 {not json")
        elif fake.fault == "error":
            self._send(200, fake.chunks(body)[0], {"error": f"the runner stopped on {asked!r}"})
        elif fake.fault in ("cut", "unfinished"):
            self._send(200, fake.chunks(body)[0], withheld=100 * (fake.fault == "cut"))
        else:
            self._send(200, *fake.chunks(body))

    def _send(self, status, *lines, withheld=0):
        data = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
        # A client that gave up has closed its end.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(data) + withheld))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass
