"""From one conversation to the next, in the real OpenClaw."""

import json

import pytest

from tests.openclaw.gateway import Model, OpenClaw
from tests.openclaw.telegram import Telegram
from tests.support.home import wait_for

pytestmark = pytest.mark.live

SEARCH = ("paramemd__memory_search", {"query": "allergy"})


def said_by(role, request):
    return json.dumps([message for message in request["messages"] if message["role"] == role])


def test_a_fact_reaches_the_owners_next_conversation_and_no_group(home):
    home.env["OPENCLAW_STATE_DIR"] = str(home.path / "Open Claw")
    home.env["PARA_WORKSPACE"] = str(home.root.rename(home.path / "my workspace"))
    with Model() as model:
        openclaw = OpenClaw(home, model)
        openclaw.write_config()
        before = openclaw.file.read_bytes()
        assert home.json("connect", "openclaw")["limits"] == []

        with openclaw.gateway():
            with home.daemon():
                openclaw.say("agent:main:main", "I am allergic to walnuts.")
                wait_for(lambda: "walnuts" in str(home.active()), 60)

                own = model.turn(openclaw.say, "agent:main:dashboard:second", "Plan a dinner.", call=SEARCH)
                prompt = said_by("system", own)
                assert "## Long-term memory (paramemd)" in prompt and "walnuts" in prompt
                assert "Long-term memory of people, projects" in prompt
                assert "walnuts" in said_by("tool", own)

                group = model.turn(openclaw.say, "agent:main:discord:channel:42", "Plan a dinner.", call=SEARCH)
                assert "Memory is withheld: this is not a private conversation" in said_by("tool", group)
                assert "walnuts" not in json.dumps(model.requests)

            alone = model.turn(openclaw.say, "agent:main:dashboard:third", "Plan a lunch.", call=SEARCH)
            assert "walnuts" not in said_by("system", alone)
            assert "walnuts" in said_by("tool", alone)

        home.run("connect", "openclaw", "--remove")
        assert openclaw.file.read_bytes() == before


@pytest.mark.parametrize(("scope", "owner_is_alone"), [("per-channel-peer", True), ("main", False)])
def test_on_a_chat_channel_only_the_owners_private_chat_gets_memory(home, scope, owner_is_alone):
    owner, friend, group = 111, 222, -5
    home.entity("areas/people/user", "Is allergic to walnuts")
    with Model() as model, Telegram() as telegram:
        openclaw = OpenClaw(home, model)
        openclaw.config |= {
            "plugins": {"allow": ["memory-core", "telegram"]},
            "channels": {"telegram": telegram.channel(owner, friend)},
            "commands": {"ownerAllowFrom": [f"telegram:{owner}"]},
            "session": {"dmScope": scope},
            "tools": {"toolSearch": False},
        }
        openclaw.write_config()
        assert (home.json("connect", "openclaw")["limits"] == []) == owner_is_alone

        with home.daemon(), openclaw.gateway():
            for sender, chat, given in ((owner, owner, owner_is_alone), (friend, friend, False), (owner, group, False)):
                request = model.turn(telegram.write, sender, chat, "Plan a dinner.", call=SEARCH)
                if given:
                    assert "walnuts" in said_by("system", request) and "walnuts" in said_by("tool", request)
                else:
                    assert "Memory is withheld" in said_by("tool", request)
                    assert "walnuts" not in json.dumps(model.requests)
