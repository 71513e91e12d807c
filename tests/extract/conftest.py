import textwrap

import pytest


@pytest.fixture
def read(home):
    """Write one note a day from 10 February 2026, and return each active fact or memory as (entity, text)."""

    def read(*notes):
        for day, note in enumerate(notes, 10):
            home.write(f"memory/2026-02-{day}.md", textwrap.dedent(note).strip() + "\n")
        home.call("checkpoint")
        records = home.call("list", limit=1000)["results"]
        return sorted((record["entity"] or "", record["text"]) for record in records)

    return read


@pytest.fixture
def oona(home):
    home.write("USER.md", "# USER.md\n\n- **Name:** Oona Halloran\n- **What to call them:** Oona\n")
    home.write("IDENTITY.md", "- **Name:** Pebble\n")
