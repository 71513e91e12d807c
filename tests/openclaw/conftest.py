import json

import pytest
from click.testing import CliRunner

from paramemd.cli.main import cli


class Setup:
    """OpenClaw's files, and a stand-in for the one command that `connect` asks of it."""

    def __init__(self, home):
        self.home = home
        self.state = home.path / "Open Claw"
        self.file = self.state / "openclaw.json"
        self.program = home.path / "bin/openclaw"
        self.state.mkdir()
        self.program.parent.mkdir()
        self.program.write_text("#!/bin/sh\n")
        self.program.chmod(0o700)
        home.env |= {"OPENCLAW_STATE_DIR": str(self.state), "PATH": f"{self.program.parent}:{home.env['PATH']}"}
        self.configure()

    def configure(self, **sections):
        document = {"agents": {"defaults": {"workspace": str(self.home.root)}}} | sections
        self.file.write_text(json.dumps(document, indent=2))
        return document

    def change(self, **sections):
        self.file.write_text(json.dumps(self.config() | sections, indent=2))

    def config(self):
        return json.loads(self.file.read_text())

    def output(self, *arguments):
        return (
            CliRunner(env=self.home.env, catch_exceptions=False).invoke(cli, ["connect", "openclaw", *arguments]).output
        )

    def connect(self, *arguments):
        return json.loads(self.output("--json", *arguments))

    def files(self):
        return {file: file.read_bytes() for file in self.home.path.rglob("*") if file.is_file()}


@pytest.fixture
def openclaw(home):
    return Setup(home)
