import pytest

from paramemd.settings import load_settings
from paramemd.sources.openclaw.conversations import Conversations
from tests.support.transcripts import JsonlTranscript, SqliteTranscript


class Reader:
    """Keeps stamps as the pipeline does, and starts afresh for each reading, as after a restart."""

    def __init__(self, state, workspace):
        self.environ = {"PARA_WORKSPACE": str(workspace), "OPENCLAW_STATE_DIR": str(state)}
        self.environ["XDG_CONFIG_HOME"] = str(state)
        self.stamps, self.compressed = {}, {}

    @property
    def settings(self):
        return load_settings(environ=self.environ)

    def readings(self):
        self.conversations = Conversations(self.settings)
        for reading in self.conversations.read(self.stamps.get, self.compressed.get):
            self.stamps[reading.path] = reading.stamp
            yield reading

    def passages(self):
        return [passage for reading in self.readings() for passage in reading.passages]

    def texts(self):
        return [passage.text for passage in self.passages()]


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.delenv("OPENCLAW_CONFIG_PATH", raising=False)
    return tmp_path / "open claw?"


@pytest.fixture
def agent_folder(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def reader(state, agent_folder):
    return Reader(state, agent_folder)


@pytest.fixture(params=[SqliteTranscript, JsonlTranscript], ids=["sqlite", "jsonl"])
def start(request, state, agent_folder):
    """Starts a conversation, once in each format."""
    return lambda **options: request.param(state, options.pop("workspace", agent_folder), **options)


@pytest.fixture
def chat(home):
    """Dana's main conversation, in a home of its own."""
    home.write("USER.md", "- Name: Dana Whitlock\n")
    return SqliteTranscript(home.settings.openclaw_state_dir, home.root)
