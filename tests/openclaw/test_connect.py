"""`connect openclaw`, and what `doctor` is told about it."""

import json
import shutil

import pyjson5
import pytest

from paramemd.errors import Problem
from paramemd.openclaw.health import check

TELEGRAM = {"telegram": {"dmPolicy": "allowlist", "allowFrom": ["111", "222"]}}


def test_it_installs_every_piece_and_says_so(openclaw, home):
    said = openclaw.output()
    config = openclaw.config()
    assert config["hooks"]["internal"]["entries"] == config["plugins"]["entries"] == {"paramemd": {"enabled": True}}
    link = openclaw.state / "extensions/paramemd/link.json"
    assert config["mcp"]["servers"]["paramemd"]["args"][-3:] == ["mcp", "--link", str(link)]
    assert link.stat().st_mode & 0o077 == 0
    for piece in (home.root / "skills/paramemd/SKILL.md", openclaw.state / "hooks/paramemd/handler.js"):
        assert piece.is_file() and f"Added {piece}" in said
    assert "Added mcp.servers.paramemd" in said


def test_a_dry_run_and_a_second_run_change_nothing(openclaw):
    before = openclaw.files()
    planned = openclaw.connect("--dry-run")["changes"]
    assert openclaw.files() == before
    assert openclaw.connect()["changes"] == planned != []
    connected = openclaw.files()
    assert openclaw.connect()["changes"] == []
    assert openclaw.connect("--remove", "--dry-run")["changes"]
    assert openclaw.files() == connected


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_rest_of_the_config_stays_and_removing_gives_every_byte_back(openclaw, home, mark, newline):
    text = f"""{mark}// Mine {{
{{
  agents: {{defaults: {{workspace: '{home.root}'}}}}, // where "it" works
  mcp: {{ servers: {{ /* keep */ other: {{ url: "http://127.0.0.1/mcp", token: "${{TOKEN}}" }} }} }},
  plugins: {{
    allow: ['memory-core',],
  }},
}}
"""
    openclaw.file.write_bytes(text.replace("\n", newline).encode())
    openclaw.file.chmod(0o640)
    before = openclaw.files()
    openclaw.connect()
    written = openclaw.file.read_text(encoding="utf-8-sig")
    assert all(comment in written for comment in ("// Mine {", '// where "it" works', "/* keep */"))
    config = pyjson5.decode(written)
    assert config["plugins"]["allow"] == ["paramemd", "memory-core"]
    assert config["mcp"]["servers"]["other"]["token"] == "${TOKEN}"
    openclaw.connect("--remove")
    assert openclaw.files() == before and openclaw.file.stat().st_mode & 0o777 == 0o640
    assert not (home.root / "skills").exists()
    assert openclaw.connect("--remove")["changes"] == []


def test_an_entry_goes_in_the_included_file_that_has_its_section(openclaw):
    included = openclaw.state / "mcp.json"
    included.write_text('{"servers": {"other": {"command": "x"}}}')
    openclaw.configure(mcp={"$include": "./mcp.json"})
    before = openclaw.files()
    openclaw.connect()
    assert openclaw.config()["mcp"] == {"$include": "./mcp.json"}
    assert json.loads(included.read_text())["servers"].keys() == {"paramemd", "other"}
    openclaw.connect("--remove")
    assert openclaw.files() == before


def test_hooks_and_plugins_that_run_unnamed_are_not_switched_off(openclaw):
    openclaw.configure(hooks={"internal": {"enabled": True}})
    openclaw.connect()
    assert openclaw.config()["hooks"] == {"internal": {"enabled": True}}
    assert "allow" not in openclaw.config()["plugins"]


def test_the_users_own_changes_to_the_skill_and_the_entry_survive(openclaw, home):
    openclaw.connect()
    skill = home.write("skills/paramemd/SKILL.md", "My own words")
    openclaw.change(mcp={"servers": {"paramemd": {"command": "/gone/python", "requestTimeoutMs": 9000}}})
    assert openclaw.connect()["kept"] == [str(skill)]
    server = openclaw.config()["mcp"]["servers"]["paramemd"]
    assert server["requestTimeoutMs"] == 9000 and shutil.which(server["command"])
    openclaw.connect("--remove")
    assert skill.read_text() == "My own words"


def test_two_workspaces_are_connected_and_removed_apart(openclaw, home):
    (work := home.path / "work").mkdir()
    openclaw.configure(agents={"entries": {"main": {"workspace": str(home.root)}, "work": {"workspace": str(work)}}})
    openclaw.connect()
    name = openclaw.connect("-w", str(work))["name"]
    assert openclaw.config()["mcp"]["servers"].keys() == {"paramemd", name} and name != "paramemd"
    assert f"{name}__memory_search" in (work / "skills" / name / "SKILL.md").read_text()
    openclaw.connect("--remove")
    assert openclaw.config()["mcp"]["servers"].keys() == {name}
    assert openclaw.connect("-w", str(work))["changes"] == []


@pytest.mark.parametrize("plugins", [{"enabled": False}, {"deny": ["paramemd"]}])
def test_the_tools_are_left_out_where_their_guard_cannot_run(openclaw, plugins):
    openclaw.connect()
    openclaw.change(plugins=plugins)
    assert "The tools are left out" in openclaw.output()
    assert "mcp" not in openclaw.config() and openclaw.config()["plugins"] == plugins


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda it: it.program.write_text("#!/bin/sh\necho Unknown key mcp >&2; exit 1"), "Unknown key mcp"),
        (lambda it: it.home.env.update(PATH=""), "PATH"),
        (lambda it: it.home.env.update(OPENCLAW_NIX_MODE="1"), "managed elsewhere"),
        (lambda it: it.file.unlink(), "openclaw onboard"),
        (lambda it: it.file.write_text("{agents:"), "not JSON5"),
        (lambda it: it.file.write_text("{}"), "No OpenClaw agent works in"),
        (lambda it: it.home.write("skills", "a file in the way"), "could not be written"),
    ],
)
def test_a_connection_that_fails_leaves_everything_as_it_was(openclaw, spoil, advice):
    spoil(openclaw)
    before = openclaw.files()
    with pytest.raises(Problem, match=advice):
        openclaw.connect()
    assert openclaw.files() == before


def test_health_follows_the_link_and_its_fix_works(openclaw, home):
    assert check(home.settings).state == "unconnected"
    for spoil in (
        lambda: None,
        (openclaw.state / "extensions/paramemd/guard.js").unlink,
        lambda: openclaw.change(hooks={}),
        lambda: home.env.update(PARA_SOCKET=str(home.path / "moved.sock")),
    ):
        spoil()
        assert check(home.settings).fix == "paramemd connect openclaw"
        openclaw.connect()
        assert check(home.settings).state == "connected"
    openclaw.change(channels=TELEGRAM, commands={"ownerAllowFrom": ["telegram:111"]})
    state, detail, fix = check(home.settings)
    assert state == "limited" and "telegram:222" in detail and "session.dmScope" in fix
    openclaw.file.unlink()
    assert check(home.settings).state == "absent"
