import asyncio
import os
import shutil

from paramemd.daemon import watcher
from tests.support.home import wait_for

NOTE = "memory/2026-03-02.md"


def holds(home, *texts):
    """By the files alone: asking the daemon could prompt it to look."""
    return wait_for(lambda: sorted(fact["fact"] for fact in home.facts()) == sorted(texts))


def test_each_way_of_saving_a_note_comes_out_right(home):
    facts = ["Ilse lives in Bonn."]
    file = home.note("2026-03-02", *facts)
    with home.daemon():
        holds(home, *facts)

        facts.append("Ilse plays the cello.")
        home.append(NOTE, f"- {facts[-1]}\n")
        holds(home, *facts)

        facts.append("Ilse works at Verano.")
        home.write("memory/.note.swp", f"{file.read_text()}- {facts[-1]}\n").rename(file)
        holds(home, *facts)

        facts.append("Ilse is allergic to walnuts.")
        home.note("2026-03-02", facts[-1])
        holds(home, *facts)

        shutil.rmtree(home.root / "memory")
        facts.append("Ilse speaks Dutch and Polish.")
        home.write("memory/daily/2026-03-03-languages.md", f"- {facts[-1]}\n")
        holds(home, *facts)

        facts.append("Ilse is vegetarian.")
        home.note("2026-03-04", facts[-1])
        holds(home, *facts)
    assert [len(fact.get("sightings", [])) for fact in home.facts()] == [0] * 6


def test_a_line_that_is_still_being_written_makes_one_fact(home):
    with home.daemon():
        home.write(NOTE, "- Ilse's budget is 4")
        home.settle()
        home.append(NOTE, "5,000 euros.\n")
        assert holds(home, "Ilse's budget is 45,000 euros.")


def test_files_that_are_not_the_agents_notes_do_no_harm(home):
    dream = "- Ilse lives in Oslo.\n"
    block = f"<!-- openclaw:dreaming:light:start -->\n{dream}<!-- openclaw:dreaming:light:end -->\n"
    with home.daemon():
        home.write("memory/dreaming/rem/2026-03-02.md", dream)
        home.write("memory/2026-03-01.md", bytes(range(256)))
        os.mkfifo(home.root / "memory/2026-02-28.md")
        (home.root / "memory/loop").symlink_to(home.root / "memory")
        (home.root / "memory/2026-02-27.md").symlink_to("nowhere")
        home.write(NOTE, f"- Ilse plays the cello.\n\n## Light Sleep\n{block}")
        assert holds(home, "Ilse plays the cello.")
        assert home.settle()["problems"] == [
            "memory/2026-03-01.md was not read: it is not UTF-8 text; save it as UTF-8."
        ]
        assert "Oslo" not in " ".join(home.found("Oslo"))


def test_edits_to_the_stores_and_a_lost_cache_are_noticed(home):
    home.note("2026-03-02", "Ilse lives in Bonn.")
    with home.daemon():
        holds(home, "Ilse lives in Bonn.")
        home.entity("projects/kiln", "Fires on Fridays")
        wait_for(lambda: "Fires on Fridays" in home.active())
        for folder in (home.path / "cache", home.root / ".paramemd"):
            # At one stroke, or the daemon may make a file in it while it is being emptied.
            shutil.rmtree(folder.rename(home.path / "doomed"))
        wait_for(lambda: home.active() == ["Fires on Fridays", "Ilse lives in Bonn."])
        home.append(NOTE, "- Ilse plays the cello.\n")
        assert holds(home, "Fires on Fridays", "Ilse lives in Bonn.", "Ilse plays the cello.")


def test_a_restart_a_touch_and_a_second_checkpoint_cost_nothing(home, ollama):
    file = home.note("2026-03-02", "Ilse lives in Bonn.", "The shed key is kept with the neighbour", "Ran the tests.")
    with home.daemon():
        home.call("checkpoint")
    files, calls = home.files(), len(ollama.chats)
    assert calls
    with home.daemon():
        home.call("checkpoint")
        assert home.call("status")["notes_read"] == 0
        file.touch()
        assert home.call("checkpoint")["passages"] == 0
    assert (home.files(), len(ollama.chats)) == (files, calls)


async def test_it_polls_when_no_more_watches_are_to_be_had(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("OS file watch limit reached. about [...]")

    monkeypatch.setattr(watcher, "RustNotify", refuse)
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.01)
    reports, problems = [], {}
    task = asyncio.create_task(watcher.Watcher(lambda: [tmp_path], reports.append, problems).run())
    await asyncio.to_thread(wait_for, lambda: len(reports) > 2)
    task.cancel()
    assert set(reports) == {None}
    assert "watch limit reached" in problems["watcher"] and "max_user_watches" in problems["watcher"]
