"""The command line, run in this process where that shows the same, since a process costs a second."""

import contextlib
import json
import os
import pty
import subprocess
import sys

import pytest

from paramemd.cli import logs
from paramemd.cli.main import main
from tests.support.home import COMMAND


@pytest.fixture
def run(home, monkeypatch, capsys):
    home.entity("areas/people/ilse", "Ilse lives in Bonn.")
    for name, value in home.env.items():
        monkeypatch.setenv(name, value)

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["paramemd", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        output = capsys.readouterr()
        assert (ended.value.code or 0) == code, output.err
        return output.err if code else output.out

    return run


def on_terminal(home, *arguments):
    ours, theirs = pty.openpty()
    environ = {name: value for name, value in home.env.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *arguments], env=environ, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return output.decode()


def test_init_makes_what_is_missing_and_overwrites_nothing(home, run):
    assert "para/README.md" in run("init")
    readme = home.write("para/README.md", "mine")
    assert json.loads(run("init", "--json"))["created"] == []
    assert readme.read_text() == "mine"


def test_a_session_of_commands(home, run):
    assert "It replaces areas/people/ilse#ils-001" in run("add", "Ilse moved to Bern.", "--entity", "Ilse")
    assert run("search", "where", "does", "Ilse", "live").startswith("Ilse moved to Bern.")
    assert "Earlier values" in run("get", "ilse#ils-002")
    assert "Wil" in run("update", "ilse#ils-002", "Ilse moved to Wil.", "--pin")
    assert "Bonn. (superseded)" in run("entity", "show", "ilse", "--history")
    for command in ("list", "context", "entity list"):
        assert "Ilse" in run(*command.split())
    for command in ("stats", "decay"):
        assert "1 hot" in run(command)
    assert "Up to date" in run("checkpoint")
    assert "not running" in run("status")
    assert "archives/ilse" in run("entity", "archive", "Ilse")
    assert "Deleted archives/ilse with 2 facts" in run("delete", "ilse", "--yes")


def test_openmems_flags_work_before_the_command(home, run):
    options = ["--category", "fact", "--importance", "0", "--source", "hook", "--session-id", "s1"]
    added = json.loads(run("--db", str(home.path / "other.db"), "--json", "add", "Back up first", *options))
    assert (added["id"], added["category"], added["importance"]) == (1, "fact", 0)
    assert (home.path / "other.db").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "advice"),
    [
        ("serch x", 2, "'search'"),
        ("search x --since 03/04/2026", 2, "YYYY-MM-DD"),
        ("entity show Ilsa", 1, "Did you mean areas/people/ilse?"),
        ("import ~draft", 1, "no folder or file"),
        (f"report -o {'x' * 300}", 1, "Check its path"),
        ("pause", 1, "paramemd run"),
        ("status --workspace /nowhere/at/all", 78, "paramemd init"),
    ],
)
def test_a_failure_is_one_line_that_says_what_to_do(run, arguments, code, advice):
    (line,) = run(*arguments.split(), code=code).splitlines()
    assert advice in line


def test_colour_and_progress_go_to_a_terminal_only_and_stored_text_drives_none(home, run):
    run("add", "Plain [red]text[/red] \x1b]0;title\x07 here")
    assert "\x1b" not in run("list") + run("search", "plain")
    shown = on_terminal(home, "list")
    assert "\x1b[1m" in shown and "[red]" in shown and "\x1b]" not in shown
    assert "━" in on_terminal(home, "checkpoint")


def test_the_shell_completes_commands(home):
    home.env |= {"_PARAMEMD_COMPLETE": "bash_complete", "COMP_WORDS": "paramemd entity ar", "COMP_CWORD": "2"}
    assert home.run().stdout.split() == ["plain,archive"]


def test_the_way_to_the_socket_loads_nothing_heavy():
    script = "import sys, paramemd.cli.main, paramemd.cli.recall; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "rich", "asyncio", "sqlite3", "httpx", "structlog"} & set(loaded)


def test_logs_are_followed_across_rotation(tmp_path):
    file = tmp_path / "paramemd.log"
    file.write_text("one\ntw")
    tail = logs.Tail(file)
    assert list(tail.read()) == [b"one\n"]
    with file.open("a") as stream:
        stream.write("o\n")
    file.rename(tmp_path / "paramemd.log.1")
    file.write_text("three\n")
    assert list(tail.read()) == [b"two\n", b"three\n"]
    assert list(tail.read()) == []


def test_logs_shows_the_latest_events(home, run):
    home.note("2026-03-02", "Ilse plays the cello.")
    run("checkpoint")
    assert "lines judged" in run("logs")
    assert json.loads(run("logs", "-n", "1", "--json"))["level"] == "info"
