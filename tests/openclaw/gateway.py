"""The real OpenClaw in a scratch home, with a scripted model. Neither leaves loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import click

from tests.support.home import wait_for


class Loopback(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Model(Loopback):
    """It says "Noted.", after making the tool call in `next_call` if there is one. `requests` has all it was sent."""

    def __init__(self):
        super().__init__(_Completions)
        self.requests = []
        self.next_call = None

    def turn(self, prompt, *arguments, call=None):
        """The last request of the turn that `prompt(*arguments)` sets off."""
        self.requests, self.next_call = [], call
        prompt(*arguments)
        return next(request for request in reversed(self.requests) if request.get("tools"))

    def answer(self, request):
        self.requests.append(request)
        if not (self.next_call and request.get("tools")):
            return {"role": "assistant", "content": "Noted."}, "stop"
        (name, arguments), self.next_call = self.next_call, None
        if name not in (tool["function"]["name"] for tool in request["tools"]):
            name, arguments = "tool_call", {"id": name, "args": arguments}
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": f"call_{len(self.requests)}", "type": "function", "function": function}
        return {"role": "assistant", "tool_calls": [call]}, "tool_calls"


class _Completions(BaseHTTPRequestHandler):
    def do_POST(self):
        delta, reason = self.server.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for choice in ({"delta": delta, "finish_reason": None}, {"delta": {}, "finish_reason": reason}):
            self.wfile.write(f"data: {json.dumps({'choices': [{'index': 0, **choice}]})}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


class OpenClaw:
    def __init__(self, home, model):
        self.home = home
        (home.path / "tmp").mkdir(exist_ok=True)
        home.env |= {"OPENCLAW_NO_AUTO_UPDATE": "1", "OPENCLAW_DISABLE_BONJOUR": "1", "TMPDIR": str(home.path / "tmp")}
        self.file = home.settings.openclaw_state_dir / "openclaw.json"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        provider = {
            "baseUrl": f"{model.url}/v1",
            "apiKey": "x",
            "api": "openai-completions",
            "models": [{"id": "m", "name": "m", "contextWindow": 128000, "maxTokens": 4096}],
        }
        self.config = {
            "update": {"checkOnStart": False},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "memory": {"search": {"provider": "none"}},
            "cron": {"enabled": False},
            "plugins": {"allow": ["memory-core"]},
            "logging": {"file": str(home.path / "openclaw.log")},
            "gateway": {"mode": "local", "bind": "loopback", "port": port, "auth": {"mode": "token", "token": "test"}},
            "agents": {"defaults": {"model": {"primary": "mock/m"}, "workspace": home.env["PARA_WORKSPACE"]}},
            "models": {"catalogRefresh": {"enabled": False}, "providers": {"mock": provider}},
        }

    def write_config(self):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(f"// The owner's own comment.\n{json.dumps(self.config, indent=2)}\n")

    def run(self, *arguments):
        done = subprocess.run(["openclaw", *arguments], env=self.home.env, capture_output=True, text=True, timeout=180)
        assert not done.returncode, done.stdout + done.stderr
        return done.stdout

    def say(self, session_key, message):
        assert "Noted." in self.run("agent", "--agent", "main", "--session-key", session_key, "--message", message)

    @contextlib.contextmanager
    def gateway(self):
        output = self.home.path / "gateway.out"
        with output.open("wb") as stream:
            command = ["openclaw", "gateway", "run"]
            process = subprocess.Popen(command, env=self.home.env, stdout=stream, stderr=stream, process_group=0)

        def ready():
            assert process.poll() is None, output.read_text()
            return "[gateway] ready" in click.unstyle(output.read_text())

        try:
            wait_for(ready, 120)
            yield
        finally:
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(15)
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
