import json
import shlex

import pytest
from click.testing import CliRunner

from paramemd.cli.doctor import doctor
from paramemd.errors import Problem
from paramemd.operations.doctor import programs
from paramemd.operations.setup import init
from paramemd.service.control import manager_for
from tests.support import fake_supervisor
from tests.support.fake_ollama import FakeOllama
from tests.support.fake_qmd import FakeQmd


@pytest.fixture
def examine(home, monkeypatch):
    """The worst finding of each check."""
    fake_supervisor.put_on_path(home)
    init(home.settings)

    def run():
        for name, value in home.env.items():
            monkeypatch.setenv(name, value)
        done = CliRunner().invoke(doctor, ["--json"])
        result = json.loads(done.stdout)
        assert isinstance(done.exception, Problem) != result["ok"]
        assert all(finding["fix"] for finding in result["checks"] if finding["state"] == "failed")
        ranked = sorted(result["checks"], key=lambda one: ("ok", "unused", "warning", "failed").index(one["state"]))
        return {finding["check"]: (finding["state"], finding["fix"]) for finding in ranked}

    return run


def test_what_is_optional_and_absent_is_no_failure(home, examine):
    with FakeOllama() as ollama:
        home.env |= ollama.environ | {"PARA_EXTRACTOR": "auto", "PARA_QMD": "auto"}
    files = home.files()
    assert {check: state for check, (state, _) in examine().items()} == {
        **dict.fromkeys(("Workspace", "Facts", "Memories", "Embeddings"), "ok"),
        **dict.fromkeys(("Ollama", "qmd", "OpenClaw"), "unused"),
        "Daemon": "warning",
    }
    assert home.files() == files


def test_the_commands_that_it_gives_fix_what_it_found(home, examine):
    home.env["PARA_WORKSPACE"] = str(home.root / "it's new")
    home.write("it's new/para/projects/kiln/facts.json", '[{"content": "The kiln is blue"}]')
    done = home.run("doctor", check=False)
    fixes = [line.partition("Run: paramemd ")[2] for line in done.stdout.splitlines() if "it'\"'\"'s new" in line]
    assert (done.returncode, len(fixes)) == (1, 2)
    for fix in fixes:
        home.run(*shlex.split(fix))
    assert examine()["Workspace"] == examine()["Facts"] == ("ok", "")


def test_damaged_stores_fail(home, examine):
    file = home.write("para/projects/kiln/facts.json", "{")
    home.write("memory/openmem.db", "no database" * 100)
    found = examine()
    assert found["Facts"] == ("failed", f"${{EDITOR:-vi}} {file}")
    assert found["Memories"][0] == "failed"


def test_a_store_that_waits_to_be_imported_and_old_cron_lines_are_pointed_out(home, examine):
    home.write("para/projects/kiln/items.json", "[]")
    (home.path / "crontab").write_text("0 3 * * 0 python3 memory-decay.py\n")
    found = examine()
    assert (found["Facts"], found["Cron"]) == (
        ("warning", f"paramemd import {home.root}/para"),
        ("warning", "crontab -e"),
    )


def test_a_bad_setting_is_traced_to_where_it_was_set(home, examine):
    home.env["PARA_HOT_DAYS"] = "many"
    assert examine() == {"Settings": ("failed", "unset PARA_HOT_DAYS")}
    home.env["PARA_CONFIG"] = str(config := home.write("config.toml", "model ="))
    assert examine() == {"Settings": ("failed", f"${{EDITOR:-vi}} {config}")}


def test_a_daemon_fails_only_if_its_service_is_installed(home, examine):
    with home.daemon():
        home.call("pause")
        assert examine()["Daemon"] == ("warning", "paramemd resume")
    file = manager_for(home.settings).file
    file.parent.mkdir(parents=True)
    file.touch()
    assert examine()["Daemon"] == ("failed", "paramemd service install")


def test_ollama_fails_only_if_it_is_required(home, examine):
    with FakeOllama() as ollama:
        home.env |= ollama.environ | {"PARA_EXTRACTOR": "auto"}
        assert examine()["Ollama"] == ("ok", "")
        home.env["PARA_MODEL"] = "other:1b"
        assert examine()["Ollama"] == ("warning", "ollama pull other:1b")
    home.env["PARA_EXTRACTOR"] = "ollama"
    assert examine()["Ollama"] == ("failed", "ollama serve")


def test_an_embedding_model_that_is_missing_or_damaged_is_found(home, examine):
    home.env["HF_HUB_CACHE"] = str(home.root / "hub")
    assert examine()["Embeddings"] == ("warning", "paramemd checkpoint")
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        home.write(f"hub/models--Xenova--all-MiniLM-L6-v2/snapshots/1/{name}", "damaged")
    assert examine()["Embeddings"][0] == "failed"


@pytest.mark.parametrize(("fault", "state"), [(None, "ok"), ("fails", "failed"), ("hangs", "failed")])
def test_qmd_is_really_run(home, monkeypatch, fault, state):
    FakeQmd(home).set_fault(fault)
    monkeypatch.setattr(programs, "QMD_SECONDS", 0.1 if fault == "hangs" else 30)
    assert [finding.state for finding in programs.check_qmd(home.settings)] == [state]


def test_an_openclaw_that_is_not_connected_is_pointed_out(home, examine):
    (home.path / ".openclaw").mkdir()
    (home.path / ".openclaw/openclaw.json").write_text(
        json.dumps({"agents": {"defaults": {"workspace": str(home.root)}}})
    )
    assert examine()["OpenClaw"] == ("warning", "paramemd connect openclaw")
