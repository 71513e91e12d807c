import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from paramemd.errors import Problem
from paramemd.service.manager import template
from paramemd.settings import load_settings
from tests.support.fake_supervisor import read_service

ROOT = Path(__file__).parents[2]
ANALYZE = shutil.which("systemd-analyze")
AWKWARD = 'my "notes" 100%h $HOME ${X} it\'s a\\b; <é>\nExecStartPre=-true'

both = pytest.mark.parametrize("name", ["systemd", "launchd"])
needs_systemd = pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")


def written(manager):
    manager.file.parent.mkdir(parents=True, exist_ok=True)
    manager.file.write_text(manager.render())
    return manager.file


def verify(home, file, **environment):
    environment |= {"HOME": str(home.path), "XDG_RUNTIME_DIR": str(home.path)}
    command = [ANALYZE, "verify", "--user", "--man=no", "--generators=no", file]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def awkward_python(home, monkeypatch):
    python = home.path / AWKWARD / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\necho "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    home.env["PARA_WORKSPACE"] = str(python.parent)


@pytest.mark.parametrize("path", ["systemd/paramemd.service", "launchd/paramemd.plist"])
def test_the_files_are_made_from_those_in_the_checkout(path):
    assert template(Path(path).name) == (ROOT / path).read_bytes()


@needs_systemd
def test_systemd_accepts_the_unit_as_shipped(home):
    assert "paramemd" not in verify(home, ROOT / "systemd/paramemd.service").stderr


@needs_systemd
def test_systemd_reads_awkward_paths_as_text(home, manager, monkeypatch):
    awkward_python(home, monkeypatch)
    file = written(manager())
    assert "paramemd" not in verify(home, file).stderr
    assert (
        f"Environment: PARA_WORKSPACE={home.path / AWKWARD}\n" in verify(home, file, SYSTEMD_LOG_LEVEL="debug").stdout
    )


@both
def test_awkward_paths_stay_text(home, manager, monkeypatch, name):
    awkward_python(home, monkeypatch)
    command, environment = read_service(written(manager(name)))
    assert environment["PARA_WORKSPACE"] == str(home.path / AWKWARD)
    assert subprocess.check_output(command, env=environment, text=True).startswith("-P -m paramemd ")


@both
def test_a_path_that_no_file_can_hold_is_refused(home, manager, name):
    home.env["PARA_DIR"] = str(home.path / "bell\a")
    with pytest.raises(Problem, match="PARA_DIR has a character"):
        manager(name).render()


@both
def test_the_service_gets_the_settings_in_force_wherever_it_starts(home, manager, monkeypatch, name):
    monkeypatch.chdir(home.path)
    Path("own.toml").write_text('model = "from-the-file"')
    home.env |= {"PARA_CONFIG": "own.toml", "PARA_DIR": "kept", "PARA_OWNER_IDS": "a b", "PARA_TRANSCRIPTS": "off"}
    home.env |= {"PARA_CHECKPOINT_MINUTES": "5", "HF_TOKEN": "private"}
    service = manager(name)
    _, environment = read_service(written(service))
    monkeypatch.chdir("/")
    assert load_settings(environ=environment) == service.settings
    assert "PARA_MODEL" not in environment
    assert "HF_TOKEN" not in environment


def test_the_path_finds_the_same_qmd_and_node_after_the_shell_has_gone(home, manager):
    for program in ("node-22/node", "npm/qmd", "npm/node", "other/tool"):
        (home.path / program).parent.mkdir(exist_ok=True)
        (home.path / program).touch(0o755)
    (home.path / "this-shell").symlink_to("node-22")
    home.env["PATH"] = os.pathsep.join(str(home.path / folder) for folder in ("other", "this-shell", "npm"))
    path = read_service(written(manager()))[1]["PATH"]
    (home.path / "this-shell").unlink()
    found = [shutil.which(program, path=path) for program in ("node", "qmd", "tool")]
    assert found == [str(home.path / "node-22/node"), str(home.path / "npm/qmd"), None]


@both
def test_two_workspaces_have_a_service_each(home, manager, name):
    first = manager(name)
    home.env["PARA_WORKSPACE"] = str(home.path / "second")
    second = manager(name)
    assert first.file != second.file
    assert first.name != second.name


def test_a_refused_start_is_not_repeated_by_systemd(home, manager):
    file = written(manager())
    command, environment = read_service(file)
    code = subprocess.run(command, env=environment | {"PARA_HOT_DAYS": "many"}, capture_output=True).returncode
    assert f"\nRestartPreventExitStatus={code}\n" in file.read_text()


def test_a_refused_start_is_not_repeated_by_launchd(home, manager):
    file = written(manager("launchd"))
    command, environment = read_service(file)
    done = subprocess.run(command, env=environment | {"PARA_HOT_DAYS": "many"}, capture_output=True, text=True)
    assert plistlib.loads(file.read_bytes())["KeepAlive"] == {"SuccessfulExit": False}
    assert done.returncode == 0
    assert "PARA_HOT_DAYS" in done.stderr
