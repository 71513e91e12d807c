import pytest

from paramemd.model.passage import Mark
from paramemd.sources.openclaw.config import read_config
from tests.support.transcripts import assistant, configure, owner, stranger

DIRECT = ["main", "main:thread:17.5", "direct:111", "telegram:direct:111", "slack:work:direct:u1", "dashboard:a-1"]
OTHER = ["telegram:group:-5", "discord:channel:42", "matrix:room:direct:x", "cron:job", "subagent:a-1", "unheard-of"]


@pytest.mark.parametrize("key", DIRECT + OTHER)
def test_only_direct_conversations_are_read(reader, start, key):
    start(key=f"agent:main:{key}").say(owner("Hello."))
    assert reader.texts() == ["Hello."] * (key in DIRECT)


def test_naming_the_owner_brings_in_the_messages_that_were_skipped(reader, start):
    start().say(stranger("Mine.", "111"), assistant("Reply."), stranger("Theirs.", "111", "discord"))
    assert (reader.texts(), reader.conversations.skipped) == ([], 2)
    assert (reader.texts(), reader.conversations.skipped) == ([], 2)
    reader.environ["PARA_OWNER_IDS"] = "Telegram:111"
    assert (reader.texts(), reader.conversations.skipped) == (["Mine.", "Reply."], 1)


def test_a_message_with_no_sender_is_the_peers_or_unnamed(reader, start, state):
    configure(state, commands={"ownerAllowFrom": ["telegram:111", "*"]})
    for key in ("telegram:direct:111", "telegram:direct:222", "main"):
        start(session=key[-3:], key=f"agent:main:{key}").say({"role": "user", "content": key})
    assert reader.texts() == ["telegram:direct:111"]
    assert sorted(reader.conversations.skipped_senders) == ["telegram:222", "unnamed"]
    reader.environ["PARA_OWNER_IDS"] = "unnamed"
    assert sorted(reader.texts()) == ["main", "telegram:direct:111"]


@pytest.mark.parametrize(
    "prompt",
    [
        owner("[OpenClaw heartbeat poll]"),
        owner("[Mon 2026-03-02 09:18 UTC] [OpenClaw exec completion] exit 0"),
        owner("Pre-compaction memory flush. Store what matters."),
        owner("The build is green.", provenance={"kind": "inter_session"}),
    ],
)
def test_a_machines_turn_is_dropped_with_its_replies(reader, start, prompt):
    start().say(owner("Mine."), prompt, assistant("The disk is full."))
    assert (reader.texts(), reader.conversations.skipped) == (["Mine."], 0)


@pytest.mark.parametrize(
    "text",
    [
        "[Telegram Dana (@dana) id:111 2026-03-02 09:15 UTC] Mine.\n[message_id: 41]",
        'Sender: ⟦openclaw:ctx⟧\r\n```json\r\n{"name": "x"}\r\n```\r\n\r\nMine.',
        "Thread starter (untrusted, for context):\nTheirs.\n\nMine.",
        "Mine.\n\nContext: ⟦openclaw:ctx⟧\nTopic.\n\nMore.",
        "Untrusted context (metadata, x):\n<active_memory_plugin>\nRecalled.\n</active_memory_plugin>\nMine.",
        "Mine.\n<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\nNever closed.",
        "[Replying to Rex id:7]\nTheirs.\n[/Replying]\nMine.",
        "System: [2026-03-02 09:15] Exec completed\n\nMine.",
        "Mine.\n\n## Long-term memory (paramemd)\n\n### Ilse\n- Ilse lives in Bonn.",
    ],
)
def test_envelopes_and_recalled_memory_are_taken_off(reader, start, text):
    start().say(owner(text))
    assert reader.texts() == ["Mine."]


def test_a_forwarded_message_is_a_quotation(reader, start):
    start().say(owner("[Forwarded from Rex]\nI live in Oslo."))
    assert {Mark.QUOTED in passage.marks for passage in reader.passages()} == {True}


def test_without_a_config_the_header_tells_the_workspace(reader, start, tmp_path):
    start(key="agent:home:main").say(owner("Here."))
    start(session="s2", workspace=tmp_path / "other").say(owner("Elsewhere."))
    assert reader.texts() == ["Here."]


def test_an_agent_that_only_runs_in_this_folder_is_not_read(reader, start, state, agent_folder):
    configure(state, agents={"entries": {"main": {"cwd": str(agent_folder)}}})
    start().say(owner("Elsewhere."))
    assert reader.texts() == []


def test_a_main_conversation_that_groups_write_to_is_not_read(reader, start, state):
    configure(state, bindings=[{"agentId": "main", "session": {"groupScope": "main"}}])
    start().say(owner("Said in a group."))
    assert reader.texts() == []
    assert "groupScope" in reader.conversations.problems[0]


@pytest.mark.parametrize("text", ["{token: 'tulip88", "{$include: 'openclaw.json'}", "{agents: []}", "{$include: 'x'}"])
def test_nothing_is_read_under_a_broken_config(reader, start, state, text):
    start().say(owner("Whose?"))
    (state / "openclaw.json").write_text(text)
    assert reader.texts() == []
    (problem,) = reader.conversations.problems
    assert "openclaw config validate" in problem and "tulip88" not in problem


def test_the_config_may_be_json5_with_includes(reader, state):
    configure(state)
    (state / "agents.json5").write_text("{defaults: {workspace: '/a'}, list: [{id: 'x'}, {id: 'Y', default: true},]}")
    (state / "openclaw.json").write_text("\ufeff// mine\n{agents: {$include: './agents.json5'}}", "utf-8")
    config = read_config(reader.settings)
    assert {agent: str(config.workspace(agent)) for agent in config.agents()} == {"x": "/a/x", "y": "/a"}


@pytest.mark.parametrize(
    ("telegram", "session", "others"),
    [
        ({"dmPolicy": "allowlist", "allowFrom": [111]}, {}, []),
        ({"dmPolicy": "allowlist", "accounts": {"a": {"allowFrom": ["111", "222"]}}}, {}, ["telegram:222"]),
        ({"dmPolicy": "open", "allowFrom": ["*"]}, {}, ["telegram:*"]),
        ({"dmPolicy": "open"}, {"dmScope": "per-peer"}, []),
        ({}, {"groupScope": "main"}, ["groups", "telegram:paired"]),
        ({"enabled": False}, {}, []),
    ],
)
def test_who_else_can_write_to_the_main_conversation(reader, state, telegram, session, others):
    configure(state, channels={"telegram": telegram}, session=session, commands={"ownerAllowFrom": ["telegram:111"]})
    assert read_config(reader.settings).others_in_main("main") == others


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("Tr0ub4dor-Xy9", "[secret]"), ("It is Hh2-ttY83p I think", "It is [secret] I think"), ("Ask Dana.", "Ask Dana.")],
)
def test_a_password_that_answers_a_question_is_masked(reader, start, answer, kept):
    conversation = start()
    conversation.say(owner("Set up the printer."), assistant("What is the wifi password?"))
    reader.texts()
    conversation.say(owner(answer))
    assert reader.texts() == [kept]
