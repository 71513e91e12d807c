import json
import signal
import socket
import stat

from paramemd.daemon.control import MAX_MESSAGE_BYTES
from tests.support.home import Home, wait_for

SECRETS = {
    "ghp_" + "a1B2" * 9: "The deploy token: {}",
    "hunter2-Blue!": "Ilse's wifi password is {}",
    "s3cretPass99": "The database is at postgres://app:{}@db.example/app",
}


def test_one_daemon_serves_one_workspace(home):
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(home.env["PARA_SOCKET"])
    with home.daemon() as daemon:
        second = home.run("run", check=False)
        assert second.returncode == 78 and "already running" in second.stderr
        assert home.json("status")["pid"] == daemon.pid
        assert "another database" in home.run("--db", "other.db", "delete", "1", check=False).stderr
        home.run("stop")
        assert daemon.wait(5) == 0
    assert not home.json("status")["running"]


def test_two_workspaces_with_default_settings_see_nothing_of_each_other(home, monkeypatch):
    monkeypatch.setenv("HOME", home.env["HOME"])
    with Home() as other:
        other.env["HOME"] = home.env["HOME"]
        for each in (home, other):
            del each.env["PARA_SOCKET"], each.env["PARA_CACHE_DIR"]
        with home.daemon(), other.daemon():
            home.run("add", "The kiln fires on Fridays")
            assert [len(each.json("search", "kiln")["results"]) for each in (home, other)] == [1, 0]


def test_pause_and_reload(home):
    config = home.path / "config.toml"
    config.write_text("")
    home.env["PARA_CONFIG"] = str(config)
    with home.daemon() as daemon:
        home.call("pause")
        home.note("2026-03-02", "Ilse lives in Bonn.")
        wait_for(lambda: home.found("Bonn"))
        assert home.facts() == []
        home.call("resume")
        wait_for(home.facts)

        config.write_text('quick_decay_at = "04:44"')
        daemon.send_signal(signal.SIGHUP)
        wait_for(lambda: "T04:44" in home.call("status")["next_runs"]["quick_decay"])
        config.write_text('hot_days = "soon"')
        assert "hot_days" in home.send(b'{"id": 1, "method": "reload"}')["error"]["message"]
        assert "T04:44" in home.send(b'{"id": 1, "method": "status"}')["result"]["next_runs"]["quick_decay"]


def test_sigterm_stops_it_in_the_middle_of_a_model_call_and_flushes_accesses(home, ollama):
    ollama.fault = "slow"
    home.entity("projects/kiln", {"fact": "Fires on Fridays", "lastAccessed": "2026-01-01"})
    home.note("2026-03-02", "The shed key is kept with the neighbour")
    with home.daemon() as daemon:
        wait_for(lambda: ollama.running)
        assert home.found("Fridays")
        daemon.terminate()
        assert daemon.wait(5) == 0
    assert home.facts()[0]["accessCount"] == 2
    assert home.call("status")["backlog"]["extract"] == 1


def test_the_socket_refuses_what_is_not_a_request_and_goes_on(home):
    refusals = {
        b"hello": -32700,
        b"[" * 100_000: -32700,
        b'{"id": 1}': -32600,
        b'"' + b"x" * MAX_MESSAGE_BYTES + b'"': -32600,
        b'{"id": 1, "method": "nap"}': -32601,
        b'{"id": 1, "method": "search", "params": {"query": 5}}': -32602,
        b'{"id": 1, "method": "search", "params": ["x"]}': -32602,
    }
    with home.daemon():
        assert [home.send(message)["error"]["code"] for message in refusals] == list(refusals.values())
        replies = home.send(b'[{"id": "a", "method": "list"}, {"method": "list"}, {"id": 2, "method": "stats"}]')
        assert [(reply["id"], "result" in reply) for reply in replies] == [("a", True), (2, True)]


def test_nothing_leaks_to_other_users_the_log_or_the_model(home, ollama):
    lines = [line.format(secret) for secret, line in SECRETS.items()]
    note = home.note("2026-03-02", "Ilse's cousin Odile lives in Winterthur.", "The shed key is with Marrable", *lines)
    before = set(home.path.rglob("*"))
    with home.daemon():
        home.call("checkpoint")
        home.call("add", text=note.read_text())
        home.found("Winterthur")
        made = set(home.path.rglob("*")) - before - {home.path / "daemon.out"}
        assert [path for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    assert ollama.asked
    assert [secret for secret in SECRETS if home.holding(secret) or secret in json.dumps(ollama.requests)] == []
    log = home.settings.log_file.read_text()
    assert "started" in [json.loads(line)["event"] for line in log.splitlines()]
    assert "Winterthur" not in log + (home.path / "daemon.out").read_text()
