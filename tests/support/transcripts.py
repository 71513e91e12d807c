"""OpenClaw state folders to read from: the invented samples, and transcripts written message by message."""

import datetime
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "conversations/samples"
SAMPLE_WORKSPACE = "/home/dana/.openclaw/workspace"
NOON = datetime.datetime(2026, 9, 14, 12)


def configure(state, **config):
    state.mkdir(parents=True, exist_ok=True)
    (state / "openclaw.json").write_text(json.dumps(config))


def jsonl_sample(state, workspace):
    shutil.copytree(SAMPLES / "jsonl", state, dirs_exist_ok=True)
    for file in [state / "openclaw.json", *state.glob("agents/*/sessions/*")]:
        file.write_text(file.read_text("utf-8").replace(SAMPLE_WORKSPACE, str(workspace)), "utf-8")


def sqlite_sample(state, workspace):
    """Agent `main` works in the workspace, and agent `work` in one whose name ends in `-work`."""
    for agent in ("main", "work"):
        _create(state, agent, _script(agent).replace(SAMPLE_WORKSPACE, str(workspace)))
    entries = {"main": {"workspace": str(workspace)}, "work": {"workspace": f"{workspace}-work"}}
    configure(state, agents={"entries": entries}, commands={"ownerAllowFrom": ["telegram:111"]})


def owner(text, **fields):
    return {"role": "user", "content": text, "__openclaw": {"senderIsOwner": True}, **fields}


def stranger(text, sender="222", channel="telegram"):
    about = {"senderIsOwner": False, "senderId": sender, "transport": {"channel": channel}}
    return {"role": "user", "content": text, "__openclaw": about}


def assistant(text):
    return {"role": "assistant", "content": [{"type": "text", "text": text}]}


class Transcript:
    """Messages are a second apart, from `time` on."""

    def __init__(self, state, workspace, session="s1", key="agent:main:main", time=NOON):
        self.state, self.session, self.key, self.time = state, session, key, time
        self.agent = key.split(":")[1]
        self.length = 0
        self._open()
        self.append({"type": "session", "id": session, "cwd": str(workspace)})

    def say(self, *messages):
        self.append(*({"type": "message", "message": message} for message in messages))

    def append(self, *events):
        times = (self.time.astimezone(datetime.UTC) + datetime.timedelta(seconds=n) for n in range(len(events)))
        self.write([json.dumps({"timestamp": time.isoformat(), **e}) for time, e in zip(times, events, strict=True)])
        self.time += datetime.timedelta(seconds=len(events))


class SqliteTranscript(Transcript):
    def _open(self):
        self.file = self.state / f"agents/{self.agent}/agent/openclaw-agent.sqlite"
        if not self.file.exists():
            _create(self.state, self.agent, _script("work").partition("INSERT")[0])
        columns = "session_id, session_key, created_at, updated_at"
        self.execute(f"insert into session_windows ({columns}) values (?, ?, 0, 0)", (self.session, self.key))
        self.execute("insert into transcript_rewrite_watermarks values (?, 'first', 0)", (self.session,))

    def write(self, lines):
        rows = [(self.session, seq, line) for seq, line in enumerate(lines, self.length)]
        self.execute("insert into transcript_events values (?, ?, ?, 0, null, null, null)", *rows)
        self.length += len(lines)

    def cut_back(self, length):
        self.execute("delete from transcript_events where session_id = ? and seq >= ?", (self.session, length))
        self.execute("update transcript_rewrite_watermarks set generation = generation || '+'", ())
        self.length = length

    def execute(self, sql, *rows):
        with closing(sqlite3.connect(self.file)) as database, database:
            database.executemany(sql, rows)


class JsonlTranscript(Transcript):
    def _open(self):
        self.file = self.state / f"agents/{self.agent}/sessions/{self.session}.jsonl"
        self.file.parent.mkdir(parents=True, exist_ok=True)
        index = self.file.with_name("sessions.json")
        entries = json.loads(index.read_text()) if index.exists() else {}
        family = [*entries.get(self.key, {}).get("usageFamilySessionIds", []), self.session]
        entries[self.key] = {"sessionId": self.session, "usageFamilySessionIds": family}
        index.write_text(json.dumps(entries))

    def write(self, lines):
        with self.file.open("a") as stream:
            stream.writelines(f"{line}\n" for line in lines)

    def cut_back(self, length):
        self.file.write_text("".join(self.file.read_text().splitlines(keepends=True)[:length]))


def _script(agent):
    return (SAMPLES / f"sqlite/{agent}.sql").read_text("utf-8")


def _create(state, agent, script):
    folder = state / "agents" / agent / "agent"
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "openclaw-agent.sqlite")) as database:
        database.executescript(f"pragma synchronous = off; pragma journal_mode = wal; {script}")
