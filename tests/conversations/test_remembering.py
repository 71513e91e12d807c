"""Conversations through the whole program."""

import datetime
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.fake_ollama import FakeOllama
from tests.support.home import wait_for
from tests.support.transcripts import (
    NOON,
    SAMPLES,
    JsonlTranscript,
    SqliteTranscript,
    assistant,
    jsonl_sample,
    owner,
    sqlite_sample,
    stranger,
)

FROM_NOTES = [
    "Tomás Reis joined Initech as head of design.",
    "Dana prefers tea over coffee.",
    "The Heron project passed its security review.",
]
FROM_JSONL = [
    "Alice Moreno works at Acme Corp as lead engineer.",
    "Dana prefers short answers without emoji.",
    "Inês is Dana's sister.",
    "Inês lives in Zürich.",
]
FROM_SQLITE = [
    "Dana moved to Porto in August.",
    "The Heron project launches on 12 November 2026.",
    "Our staging database listens on port 5433, not 5432.",
]
NEVER_KEPT = ("NOISE", "heartbeat poll", "NO_REPLY", "New session started", "Mon 2026-03-02", "Globex")


def remembered(home):
    home.call("checkpoint")
    return home.active()


def rows(home, query):
    with closing(sqlite3.connect(home.settings.openmem_db)) as database:
        return database.execute(query).fetchall()


@pytest.mark.parametrize(("sample", "facts"), [(jsonl_sample, FROM_JSONL), (sqlite_sample, FROM_SQLITE)])
def test_the_samples_give_their_facts_and_no_noise(home, sample, facts):
    state = home.settings.openclaw_state_dir
    sample(state, home.root)
    shutil.copytree(SAMPLES / "workspace", home.root, dirs_exist_ok=True)
    home.write("USER.md", "- Name: Dana\n")
    theirs = {file: file.read_bytes() for file in home.path.rglob("*") if file.is_file()}
    with FakeOllama() as model:
        home.env |= model.environ
        assert remembered(home) == sorted(FROM_NOTES + facts)
    assert {file: file.read_bytes() for file in theirs} == theirs
    for text in NEVER_KEPT:
        assert not {*home.holding(text)} - {*theirs}
        assert text not in f"{home.found(text, history=True)} {model.chats}"


def test_recalling_memory_and_reading_it_back_adds_no_fact(home, chat):
    chat.say(owner("I live in Porto. My sister Inês works at Verano. Never send an email without my approval."))
    home.note("2026-09-13", "The Heron project launches on 12 November 2026.")
    known, facts = remembered(home), home.facts()
    assert len(known) == 5
    for _ in range(10):
        memory = home.call("context")["text"]
        assert memory.count("\n- ") == 5
        chat.say(
            owner(f"What do you know about me?\n\n{memory}"),
            {"role": "toolResult", "content": [{"type": "text", "text": memory}]},
            assistant(f"You live in Porto, and Inês is with Verano. {' '.join(known)}"),
            owner("Show me all of it."),
            assistant(memory),
            owner("Thanks, that's right."),
        )
        assert remembered(home) == known
    assert home.facts() == facts


@pytest.mark.parametrize(
    ("noted", "reply", "said", "true"),
    [
        ("Dana lives in Lisbon.", "You live in Lisbon.", "No, I live in Porto.", "Dana lives in Porto"),
        ("Dana's dog is called Max.", "Noted.", "My dog is called Rex, not Max.", "Dana's dog is called Rex"),
        ("Dana's dog is called Max.", "Your dog is called Max.", "No, my dog is called Rex.", "is called Rex"),
        ("Dana's dog is called Max.", "Your dog is called Max.", "No, it's Rex.", "Dana's dog is called Rex"),
        ("Dana is vegetarian.", "You are vegetarian.", "That's wrong, I'm not vegetarian.", "Dana is not vegetarian"),
        ("Ilse Marrable is a nurse.", "Ilse Marrable is a nurse.", "She's a doctor, not a nurse.", "is a doctor"),
        ("The staging database is on port 5432.", "The staging database is on port 5432.", "No, 5433.", "port 5433"),
    ],
)
def test_a_correction_is_remembered_and_retires_what_it_corrects(home, chat, noted, reply, said, true):
    home.note("2026-09-01", noted)
    assert remembered(home) == [noted]
    chat.say(owner("Remind me."), assistant(reply), owner(said))
    now = remembered(home)
    assert now and all(true in text for text in now)
    ((category, content),) = rows(home, "select category, content from memories")
    assert category == "correction" and true in content


def test_a_later_conversation_on_the_same_day_wins(home, chat):
    later = SqliteTranscript(chat.state, home.root, "a0", "agent:main:direct:111", NOON + datetime.timedelta(hours=1))
    chat.say(owner("I live in Lisbon."))
    later.say(owner("I live in Porto."))
    assert remembered(home) == ["Dana lives in Porto."]


def test_what_is_said_and_also_written_is_one_fact(home, chat):
    chat.say(owner("btw i'm allergic to walnuts"), owner("My sister Inês lives in Zürich."))
    home.note("2026-09-14", "Dana is allergic to walnuts.", "Inês, Dana's sister, lives in Zürich.")
    home.note("2026-09-15", "The user is allergic to walnuts.")
    assert len(remembered(home)) == 3
    assert sorted(len(fact["sightings"]) for fact in home.facts()) == [1, 1, 2]


def test_a_passing_event_goes_to_the_timeline_and_is_not_read_back(home, chat):
    chat.say(owner("I went to the dentist this morning."))
    assert remembered(home) == remembered(home) == []
    assert (home.root / "memory/2026-09-14-timeline.md").read_text().count("- Dana went to the dentist") == 1


def test_sources_and_progress_are_recorded_as_the_specs_say(home, chat):
    on_telegram = {"senderIsOwner": True, "senderId": "111", "transport": {"channel": "telegram"}}
    chat.say(owner("I live in Porto.", __openclaw=on_telegram))
    home.call("checkpoint")
    chat.say(owner("Our sprints are two weeks long."))
    home.call("checkpoint")
    expected = {"type": "conversation", "timestamp": "2026-09-14T12:00:01", "channel": "telegram", "sessionId": "s1"}
    assert home.facts()[0]["source"].items() >= (expected | {"wording": "I live in Porto."}).items()
    assert rows(home, "select source, session_id from memories") == [("session:s1", "s1")]
    assert rows(home, "select session_id, memory_count from compressed_sessions") == [("s1", 2)]


def test_what_openmem_compressed_is_not_stored_twice(home, chat):
    chat.say(owner("I live in Porto."))
    home.call("add", text="The user's home is Porto, Portugal")
    with closing(sqlite3.connect(home.settings.openmem_db)) as database, database:
        database.execute(
            "insert into compressed_sessions (session_id, session_file, compressed_at) values ('s1', 's1.jsonl', ?)",
            (int(chat.time.timestamp()),),
        )
    chat.time += datetime.timedelta(hours=1)
    chat.say(owner("I am allergic to walnuts."))
    expected = ["Dana is allergic to walnuts.", "The user's home is Porto, Portugal"]
    assert remembered(home) == expected
    shutil.rmtree(home.path / "cache")
    assert remembered(home) == expected


def test_a_secret_in_a_message_is_kept_nowhere(home, chat):
    chat.say(owner("I live in Porto and my password is hunter2-Blue!"))
    home.call("checkpoint")
    assert home.holding("hunter2") == [chat.file]


def test_status_counts_skipped_senders_without_a_daemon(home, chat):
    chat.say(stranger("I live in Oslo."), assistant("Lovely."), stranger("I am a nurse."))
    assert remembered(home) == []
    assert home.call("status")["skipped"]["messages"] == 2
    home.env["PARA_OWNER_IDS"] = "telegram:222"
    assert remembered(home) == ["Dana is a nurse.", "Dana lives in Oslo."]
    assert home.call("status")["skipped"]["messages"] == 0


def test_a_running_daemon_follows_both_formats_and_counts_skipped_senders(home, chat):
    older = JsonlTranscript(chat.state, home.root, "s2", "agent:main:direct:111")
    with home.daemon():
        home.settle()
        chat.say(owner("I live in Porto."), stranger("I live in Oslo."))
        wait_for(lambda: home.active() == ["Dana lives in Porto."])
        older.say(owner("I am allergic to walnuts."))
        wait_for(lambda: home.active() == ["Dana is allergic to walnuts.", "Dana lives in Porto."])
        skipped = home.settle()["skipped"]
    assert (skipped["messages"], skipped["senders"]) == (1, ["telegram:222"])
    assert "PARA_OWNER_IDS" in skipped["fix"]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("My dog is called Max.", "My dog is called Rex, not Max."),
        ("The Heron staging database is on port 5432.", "The Heron staging database listens on port 5433, not 5432."),
    ],
)
def test_a_correction_retires_a_mistake_that_is_read_with_it(home, chat, wrong, right):
    chat.say(owner(wrong), assistant("Noted."), owner(right))
    assert all(", not " in text for text in remembered(home))
    assert len(home.call("list", history=True)["results"]) > len(home.active()) > 0


def test_a_correction_leaves_other_peoples_facts_alone(home, chat):
    chat.say(owner("Ilse Marrable is a nurse. My cat is called Max."))
    chat.say(owner("Ana Reis is a doctor, not a nurse. My dog is called Rex, not Max."))
    assert {"Ilse Marrable is a nurse.", "Dana's cat is called Max."} < {*remembered(home)}
