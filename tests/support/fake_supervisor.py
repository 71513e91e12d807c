"""Stands in for systemctl, launchctl and crontab. It runs exactly the command and environment of a service file."""

import contextlib
import json
import os
import plistlib
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

PROGRAMS = ("systemctl", "launchctl", "crontab")


def put_on_path(home):
    """Only these are on PATH afterwards, so the machine's own cannot be reached."""
    folder = home.path / "bin"
    folder.mkdir()
    for name in PROGRAMS:
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-IS", __file__, name])} "$@"\n')
        (folder / name).chmod(0o755)
    home.env |= {"PATH": str(folder), "XDG_CONFIG_HOME": str(home.path / "config")}
    return folder


def read_service(file):
    """The command and the environment."""
    if file.suffix == ".plist":
        agent = plistlib.loads(file.read_bytes())
        return agent["ProgramArguments"], agent["EnvironmentVariables"]
    lines = [line.partition("=")[::2] for line in file.read_text().splitlines()]
    command = [word.replace("$$", "$") for key, value in lines if key == "ExecStart" for word in _words(value)]
    return command, dict(word.split("=", 1) for key, value in lines if key == "Environment" for word in _words(value))


def _words(value):
    def unescape(found):
        return {r"\n": "\n", r"\t": "\t"}.get(found[0], found[0][1])

    return [re.sub(r"\\.|%%", unescape, "".join(word)) for word in re.findall(r'"((?:\\.|[^"])*)"|(\S+)', value)]


def _pid_file(name):
    return Path.home() / f"{Path(name).name.partition('.')[0]}.pid"


def _start(file):
    """A child waits for the daemon, so that its pid file is there for exactly as long as it runs."""
    _stop(file)
    command, environment = read_service(file)
    _pid_file(file).touch()
    if not os.fork():
        os.closerange(0, 3)
        daemon = subprocess.Popen(command, env=environment, cwd="/", stderr=subprocess.DEVNULL)
        _pid_file(file).write_text(str(daemon.pid))
        _pid_file(file).with_suffix(".code").write_text(str(daemon.wait()))
        _pid_file(file).unlink()
        os._exit(0)


def _stop(name):
    with contextlib.suppress(FileNotFoundError):
        os.kill(int(_pid_file(name).read_text()), signal.SIGTERM)
    while _pid_file(name).exists():
        time.sleep(0.02)


def _main(*command):
    with (Path.home() / "calls").open("a") as calls:
        print(json.dumps(command), file=calls)
    match command:
        case "crontab", "-l":
            table = Path.home() / "crontab"
            print(table.read_text()) if table.exists() else sys.exit("no crontab for you")
        case "systemctl", "--user", "show", unit, *_:
            code = _pid_file(unit).with_suffix(".code")
            failed = code.exists() and code.read_text() != "0"
            print("active" if _pid_file(unit).exists() else "failed" if failed else "inactive")
        case "systemctl", "--user", "restart", unit:
            _start(Path(os.environ["XDG_CONFIG_HOME"], "systemd/user", unit))
        case ("systemctl", "--user", "disable", "--now", name) | ("launchctl", "bootout", name):
            _stop(name)
        case "launchctl", "print", target:
            print(f"{target} = {{\n\tpid = 1\n}}") if _pid_file(target).exists() else sys.exit(113)
        case "launchctl", "bootstrap", _, file:
            _start(Path(file))


if __name__ == "__main__":
    _main(*sys.argv[1:])
