"""Who is given memory: the rule, the hook that asks for it, and the guard on the tools."""

import json
import shutil
import socket
import subprocess

import pytest

from paramemd.errors import Problem
from paramemd.openclaw.guard import admit
from paramemd.openclaw.link import Places
from paramemd.operations.audience import why_withheld
from paramemd.sources.openclaw.config import parse_config

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="OpenClaw's side runs on Node")

MAIN = "agent:main:main"
GROUP = "agent:main:telegram:group:-5"
APART = {"session": {"dmScope": "per-channel-peer"}}


def telegram(*allowed, policy="allowlist", **other_channels):
    channels = {"telegram": {"dmPolicy": policy, "allowFrom": allowed}, **other_channels}
    return {"commands": {"ownerAllowFrom": ["telegram:111"]}, "channels": channels}


@pytest.mark.parametrize(
    ("config", "key", "given"),
    [
        ({}, MAIN, True),
        ({}, "agent:main:dashboard:7f3a", True),
        ({"session": {"mainKey": "home"}}, "agent:main:home", True),
        (telegram("111"), MAIN, True),
        (telegram("111", "222") | APART, MAIN, True),
        (telegram("111", "222") | APART, "agent:main:telegram:direct:111", True),
        (telegram("111"), "agent:main:direct:111", True),
        (telegram("111", irc={}), "agent:main:direct:111", False),
        (telegram("111", "222") | APART, "agent:main:telegram:direct:222", False),
        (telegram("111") | APART, "agent:main:discord:direct:111", False),
        (telegram("111", "222"), MAIN, False),
        (telegram("111", "222"), f"{MAIN}:thread:9", False),
        (telegram("*", policy="open"), MAIN, False),
        (telegram("111", policy="pairing"), MAIN, False),
        ({"session": {"groupScope": "main"}}, MAIN, False),
        (telegram("111"), GROUP, False),
        (telegram("111"), "agent:main:telegram:group:direct:111", False),
        ({}, "agent:main:discord:channel:42", False),
        ({}, "agent:main:subagent:7f3a", False),
        ({}, "agent:main:cron:nightly", False),
        ({}, "agent:main:something-new", False),
        ({}, "global", False),
        ({}, "", False),
    ],
)
def test_only_the_owners_private_conversations_qualify(home, config, key, given):
    assert (why_withheld(parse_config(config, home.settings), key) == "") == given


def node(module, program, data):
    """Runs `program` with the module's default export as `it`, and returns what it leaves in `result`."""
    script = f"""const it = (await import({json.dumps(module.as_uri())})).default;
        const data = {json.dumps(data)}; let result; {program}; console.log(JSON.stringify(result))"""
    done = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, timeout=30)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def hook(openclaw, *turns):
    """The text that each turn is given."""
    events = [
        {"sessionKey": key, "context": {"cfg": config, "workspaceDir": str(folder), "bootstrapFiles": []}}
        for key, config, folder in turns
    ]
    program = "for (const event of data) await it(event); result = data.map((event) => event.context.bootstrapFiles)"
    added = node(openclaw.state / "hooks/paramemd/handler.js", program, events)
    return ["".join(file["content"] for file in files) for files in added]


@needs_node
def test_the_hook_gives_hot_memory_to_the_owner_alone(openclaw, home):
    home.entity("areas/people/user", "Is allergic to walnuts")
    openclaw.connect()
    others = [
        (GROUP, {}, home.root),
        (MAIN, telegram("222"), home.root),
        (MAIN, {}, home.path),
        (MAIN, None, home.root),
    ]
    with home.daemon():
        home.settle()
        own, *rest = hook(openclaw, (MAIN, telegram("111") | {"bindings": None}, home.root), *others)
    assert own.startswith("## Long-term memory (paramemd)") and "walnuts" in own
    assert rest == [""] * len(others)


@needs_node
def test_the_hook_lets_the_agent_go_on_when_the_daemon_is_down_or_stuck(openclaw, home):
    openclaw.connect()
    turn = (MAIN, telegram("111", irc={"password": "hunter2"}), home.root)
    assert hook(openclaw, turn) == [""]
    with socket.socket(socket.AF_UNIX) as stuck:
        stuck.bind(home.env["PARA_SOCKET"])
        assert hook(openclaw, turn) == [""]
        stuck.listen()
        assert hook(openclaw, turn) == [""]
        with stuck.accept()[0] as connection:
            sent = connection.recv(10_000)
    assert b"allowFrom" in sent and b"hunter2" not in sent


def stamped(openclaw, *contexts):
    """The arguments of a call from each context, as the plugin passes them on."""
    plugin = openclaw.state / "extensions/paramemd"
    program = """let handler; it.register({rootDir: data.plugin, on: (_, given) => handler = given});
        const call = {toolName: "paramemd__memory_list", params: {_caller: "the model's own"}};
        result = data.contexts.map((context) => handler(call, context).params)"""
    return node(plugin / "guard.js", program, {"plugin": str(plugin), "contexts": contexts})


@needs_node
def test_the_tools_answer_the_owners_private_conversations_alone(openclaw, home):
    openclaw.configure(**telegram("111"))
    openclaw.connect()
    link = Places(home.settings).link
    keys = (MAIN, "agent:main:telegram:default:direct:111", GROUP, "agent:main:telegram:direct:222", "agent:work:main")
    terminal, phone, *others = stamped(openclaw, *({"sessionKey": key} for key in keys), {})
    for arguments in (terminal, phone):
        admit(home.settings, link, arguments)
    altered = {"_caller": others[0]["_caller"].replace(GROUP, MAIN)}
    for arguments in (*others, altered, {}):
        with pytest.raises(Problem, match="Memory is withheld"):
            admit(home.settings, link, arguments)
    openclaw.change(**telegram("111", "222"))
    for arguments in (terminal, phone):
        with pytest.raises(Problem, match="someone besides the owner"):
            admit(home.settings, link, arguments)


def test_without_the_plugin_the_tools_answer_only_where_nobody_else_can_ask(openclaw, home):
    openclaw.connect()
    link = Places(home.settings).link
    admit(home.settings, link, {})
    for sections in (telegram("111"), {"agents": {"entries": {"main": {"workspace": str(home.root)}, "work": {}}}}):
        openclaw.configure(**sections)
        with pytest.raises(Problem, match="did not say which conversation"):
            admit(home.settings, link, {})
