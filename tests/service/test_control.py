import json
import subprocess

import pytest

from paramemd.errors import Problem
from paramemd.service import control
from tests.support.home import days_ago, wait_for


@pytest.mark.parametrize("name", ["systemd", "launchd"])
def test_the_installed_service_turns_a_note_into_a_fact(home, manager, name):
    home.entity("areas/people/ilse-brandt", "Ilse Brandt is a nurse")
    service = manager(name)
    try:
        installed = control.install(service)
        assert (installed["state"], installed["pid"]) == ("running", home.call("status")["pid"])
        home.note(days_ago(0), "Ilse Brandt lives in Bern.")
        wait_for(lambda: any("Bern" in fact["fact"] for fact in home.facts()))
        assert service.file.stat().st_mode & 0o777 == 0o600
    finally:
        assert control.uninstall(service)["removed"]
    assert not service.file.exists()
    assert not home.call("status")["running"]
    assert control.status(service)["state"] == "not installed"
    assert not control.uninstall(service)["removed"]


def test_the_units_reload_command_reloads(home, manager):
    home.env["PARA_CONFIG"] = str(config := home.write("config.toml", 'model = "one"'))
    (line,) = (line for line in manager().render().splitlines() if line.startswith("ExecReload="))
    with home.daemon() as daemon:
        config.write_text('model = "two"')
        subprocess.run(line.partition("=")[2], shell=True, env={"MAINPID": str(daemon.pid)}, check=True)
        wait_for(lambda: home.call("status")["model"] == "two")
        with pytest.raises(Problem, match="paramemd stop"):
            control.install(manager())
    assert not manager().file.exists()


def test_a_daemon_that_does_not_start_is_reported(home, manager):
    home.env["PARA_SOCKET"] = str(home.path / ("long" * 40))
    with pytest.raises(Problem, match=r"did not start.*journalctl"):
        control.install(manager())
    assert control.status(manager())["state"] == "failed"


def test_with_no_service_manager_nothing_is_written(home, manager):
    (home.path / "bin/systemctl").write_text("#!/bin/sh\necho Failed to connect to bus >&2; exit 1\n")
    with pytest.raises(Problem, match=r"Failed to connect to bus.*paramemd run"):
        control.install(manager())
    assert not manager().file.exists()


def test_printing_changes_nothing_and_points_out_old_cron_lines(home, manager):
    old = "*/30 * * * * cd /ws && python3 scripts/memory_checkpoint.py cron"
    (home.path / "crontab").write_text(f"{old}\n# 0 3 * * 0 memory-decay.py\n0 4 * * * backup.sh\n")
    done = home.run("service", "install", "--print", "--manager", "systemd")
    assert done.stdout == manager().render()
    assert done.stderr.splitlines()[1:] == [f"  {old}"]
    assert not manager().file.exists()
    assert [json.loads(call) for call in (home.path / "calls").read_text().splitlines()] == [["crontab", "-l"]]
