"""A scratch home with one workspace, driven in this process, through the command line or through a real daemon."""

import contextlib
import datetime
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from paramemd.operations.client import Client
from paramemd.settings import load_settings

COMMAND = (sys.executable, "-m", "paramemd")


def wait_for(condition, seconds=30):
    """The condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def days_ago(days):
    return str(datetime.date.today() - datetime.timedelta(days))


class Home:
    """`env` holds the settings, and can be changed between calls."""

    def __init__(self, **settings):
        # Not pytest's own folder, whose path is too long for a socket.
        self.path = Path(tempfile.mkdtemp(prefix="pm")).resolve()
        self.root = self.path / "workspace"
        (self.root / "memory").mkdir(parents=True)
        self.env = {
            **os.environ,
            "HOME": str(self.path),
            "PARA_WORKSPACE": str(self.root),
            "PARA_CACHE_DIR": str(self.path / "cache"),
            "PARA_SOCKET": str(self.path / "control.sock"),
            "OPENCLAW_STATE_DIR": str(self.path / ".openclaw"),
            "PARA_EXTRACTOR": "builtin",
            "PARA_QMD": "off",
            **settings,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        shutil.rmtree(self.path, ignore_errors=True)

    @property
    def settings(self):
        return load_settings(environ=self.env)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def append(self, path, text):
        with (self.root / path).open("a") as file:
            file.write(text)

    def note(self, day, *bullets):
        return self.write(f"memory/{day}.md", "".join(f"- {bullet}\n" for bullet in bullets))

    def entity(self, path, *facts, **header):
        """A facts.json as the spec has it. A fact is its text, or the keys that differ from a fresh one's."""
        folder, today = path.rpartition("/")[2], days_ago(0)
        fresh = {"category": "context", "status": "active", "created": today, "lastAccessed": today, "accessCount": 1}
        entries = [
            {"id": f"{folder[:3]}-{number:03}", **fresh, "supersededBy": None, "relatedEntities": []}
            | ({"fact": fact} if isinstance(fact, str) else fact)
            for number, fact in enumerate(facts, 1)
        ]
        document = {"entity": folder, "entity_type": path.split("/")[-2], "created": today, "lastUpdated": today}
        return self.write(f"para/{path}/facts.json", json.dumps(document | header | {"facts": entries}, indent=2))

    def call(self, method, **params):
        """Of the daemon if one runs. Otherwise in this process, which is far quicker than `run`."""
        with contextlib.closing(Client(self.settings)) as client:
            return client.call(method, params)

    def found(self, query, **params):
        return [hit["text"] for hit in self.call("search", query=query, **params)["results"]]

    def run(self, *arguments, check=True, **options):
        done = subprocess.run([*COMMAND, *arguments], env=self.env, capture_output=True, text=True, **options)
        assert not (check and done.returncode), done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def send(self, message):
        """The daemon's reply to one raw line."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(self.env["PARA_SOCKET"])
            connection.sendall(message + b"\n")
            return json.loads(connection.makefile("rb").readline())

    @contextlib.contextmanager
    def daemon(self, command=(*COMMAND, "run")):
        output = self.path / "daemon.out"
        with output.open("ab") as stream:
            process = subprocess.Popen(command, env=self.env, stdout=stream, stderr=stream)

        def answers():
            assert process.poll() is None, output.read_text()
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
                return probe.connect(str(self.settings.socket)) is None

        try:
            wait_for(answers)
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            finally:
                process.kill()

    def settle(self):
        """Wait until the daemon has nothing left to do, and return its status."""
        return wait_for(lambda: not any((status := self.call("status"))["backlog"].values()) and status)

    def facts(self):
        """Every entry of every facts.json, with its entity's path."""
        para = self.root / "para"
        return [
            fact | {"entity": file.parent.relative_to(para).as_posix()}
            for file in sorted(para.rglob("facts.json"))
            for fact in json.loads(file.read_bytes())["facts"]
        ]

    def active(self):
        """The text of each active fact and memory."""
        return sorted(record["text"] for record in self.call("list", limit=100_000)["results"])

    def files(self):
        """The content of each file in the workspace, apart from paramemd's bookkeeping and SQLite's."""
        files = (file for file in self.root.rglob("*") if file.is_file() and ".paramemd" not in file.parts)
        return {file: file.read_bytes() for file in files if not file.name.endswith(("-wal", "-shm"))}

    def holding(self, text):
        """Every file in the home that holds this text, apart from the user's notes."""
        files = (file for file in self.path.rglob("*") if file.is_file())
        notes = {file for file in (self.root / "memory").rglob("*.md") if not file.stem.endswith("-timeline")}
        return [file for file in files if file not in notes and text.lower().encode() in file.read_bytes().lower()]
