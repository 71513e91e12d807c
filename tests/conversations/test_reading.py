import datetime
import sqlite3

import pytest

from paramemd.sources.openclaw import listener, sqlite
from paramemd.sources.openclaw.conversations import Conversations
from tests.support import transcripts
from tests.support.transcripts import JsonlTranscript, SqliteTranscript, assistant, owner, stranger


def test_the_jsonl_sample_gives_the_owners_words_and_the_replies(reader, state, agent_folder):
    transcripts.jsonl_sample(state, agent_folder)
    assert reader.texts() == [
        "Alice Moreno works at Acme Corp as lead engineer.",
        "Got it.",
        "I prefer short answers without emoji.",
        "Understood.",
        "My sister Inês lives in Zürich.",
        "Noted.",
    ]
    assert (reader.conversations.skipped, reader.conversations.problems) == (1, [])


def test_the_sqlite_sample_gives_only_this_workspaces_agent(reader, state, agent_folder):
    transcripts.sqlite_sample(state, agent_folder)
    said = " ".join(reader.texts())
    assert all(words in said for words in ("moved to Porto", "12 November 2026", "port 5433"))
    assert not any(word in said for word in ("NOISE", "Globex", "NO_REPLY", "heartbeat"))
    assert reader.conversations.skipped_senders == ["telegram:222"]
    assert reader.conversations.folders() == [state / "agents/main/agent"]


def test_a_message_becomes_plain_masked_sentences_on_one_line(reader, start):
    start().say(owner("i **moved** to Porto. the wifi password is tulip88\n```\nlog line\n```"), assistant("Noted."))
    assert [(p.ref, p.speaker, p.text, p.form, p.session, p.date) for p in reader.passages()] == [
        (f"openclaw/main/s1:{line}", speaker, text, "message", "s1", datetime.date(2026, 9, 14))
        for line, speaker, text in [
            (2, "user", "i moved to Porto."),
            (2, "user", "the wifi password is [secret]"),
            (3, "assistant", "Noted."),
        ]
    ]


def test_only_what_is_new_is_read(reader, start):
    chat = start()
    chat.say(owner("First."))
    assert reader.texts() == ["First."]
    assert list(reader.readings()) == []
    chat.append({"type": "reset", "reason": "new"})
    chat.say(assistant("Hello."), owner("First."))
    (reading,) = reader.readings()
    assert (reading.from_line, [p.text for p in reading.passages]) == (3, ["Hello.", "First."])


def test_a_long_conversation_comes_in_chunks_and_resumes_after_any(reader, start, monkeypatch):
    monkeypatch.setattr(listener, "EVENTS_PER_READING", 2)
    start().say(stranger("Theirs."), assistant("To them."), owner("Mine."), assistant("To me."), stranger("Again."))
    said = []
    while reading := next(reader.readings(), None):
        said += [passage.text for passage in reading.passages]
    assert (said, reader.conversations.skipped) == (["Mine.", "To me."], 2)


def test_a_rewritten_transcript_is_read_again_with_the_same_hashes(reader, start):
    chat = start()
    chat.say(owner("Kept."), owner("Lost."))
    kept, _ = reader.passages()
    chat.cut_back(2)
    chat.say(owner("Newer."), owner("Newest."))
    (reading,) = reader.readings()
    assert (reading.from_line, reading.passages[0]) == (1, kept)
    assert [p.text for p in reading.passages] == ["Kept.", "Newer.", "Newest."]


def test_a_jsonl_file_is_followed_through_a_reset(reader, state, agent_folder):
    chat = JsonlTranscript(state, agent_folder)
    chat.say(owner("Read."))
    reader.texts()
    chat.say(owner("Last words."))
    chat.file.rename(f"{chat.file}.reset.2026-09-14T12-00-00.000Z")
    JsonlTranscript(state, agent_folder, "s2").say(owner("Fresh."))
    assert reader.texts() == ["Last words.", "Fresh."]


def test_a_half_written_line_waits_for_its_end(reader, state, agent_folder):
    chat = JsonlTranscript(state, agent_folder)
    chat.say(owner("One."), owner("Two."))
    whole = b"\xef\xbb\xbf" + chat.file.read_bytes().replace(b"\n", b"\r\n")
    heard = []
    for end in (-30, -2, len(whole)):
        chat.file.write_bytes(whole[:end])
        heard.append([(passage.line, passage.text) for passage in reader.passages()])
    assert heard == [[(2, "One.")], [(3, "Two.")], []]


def test_a_session_in_both_formats_is_one_conversation(reader, state, agent_folder):
    JsonlTranscript(state, agent_folder).say(owner("Before."))
    before = reader.passages()
    SqliteTranscript(state, agent_folder).say(owner("Before."), owner("After."))
    *again, after = reader.passages()
    assert (again, after.text) == (before, "After.")


def test_what_openmem_compressed_is_left_out(reader, start):
    chat = start()
    chat.say(owner("Compressed."))
    reader.compressed["s1"] = int(chat.time.timestamp())
    chat.time += datetime.timedelta(hours=1)
    chat.say(owner("Later."))
    assert reader.texts() == ["Later."]


@pytest.mark.parametrize("damage", ["{not json", "[]", '{"type": "message", "message": 7}', "[" * 100_000], ids=len)
def test_a_damaged_event_costs_only_its_own_turn(reader, start, damage):
    chat = start()
    chat.say(owner("Before."))
    chat.write([damage])
    chat.say(assistant("To whom?"), owner("After \ud83d."))
    (reading,) = reader.readings()
    assert [p.text for p in reading.passages] == ["Before.", "After ."]
    assert "message 3 was left out" in reading.warning


def test_a_broken_store_is_reported_and_the_others_are_read(reader, state, agent_folder):
    SqliteTranscript(state, agent_folder).file.write_bytes(b"not a database" * 100)
    JsonlTranscript(state, agent_folder, "s2").say(owner("Still here."))
    assert reader.texts() == ["Still here."]
    assert "openclaw-agent.sqlite: file is not a database" in reader.conversations.problems[0]


def test_an_older_schema_is_read(reader, state, agent_folder):
    chat = SqliteTranscript(state, agent_folder)
    chat.say(owner("Plain."))
    chat.execute("alter table transcript_events drop column event_zstd", ())
    chat.execute("drop table transcript_rewrite_watermarks", ())
    assert reader.texts() == ["Plain."]


def test_a_quiet_store_is_not_opened(reader, state, agent_folder, monkeypatch):
    monkeypatch.setattr(sqlite, "SETTLE_SECONDS", -1)
    SqliteTranscript(state, agent_folder).say(stranger("Hello."))
    conversations = Conversations(reader.settings)
    stamps = {reading.path: reading.stamp for reading in conversations.read({}.get, {}.get)}
    monkeypatch.delattr(sqlite3, "connect")
    assert (list(conversations.read(stamps.get, {}.get)), conversations.skipped) == ([], 1)


def test_reading_can_be_switched_off(reader, start):
    start().say(owner("Private."))
    reader.environ["PARA_TRANSCRIPTS"] = "off"
    assert (reader.texts(), reader.conversations.folders()) == ([], [])
