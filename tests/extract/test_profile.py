"""The owner's and the agent's names, as USER.md and IDENTITY.md give them."""

import pytest

from paramemd.model.profile import Profile
from paramemd.sources.profile import read_profile

FULL = ("Oona Halloran", "Oona")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("- **Name:** Oona Halloran\n- **Timezone:** Europe/Dublin", FULL),
        ("\ufeff# About\r\n\r\nNAME: Oona Halloran\r\n", FULL),
        ("| Name | Oona Halloran |", FULL),
        ("## Name\nOona Halloran", FULL),
        ("My human is Oona Halloran, a potter.", FULL),
        ("- Name: Oona Halloran\n- What to call them: Oonie (informal)", ("Oona Halloran", "Oonie", "Oona")),
        ("- Name: Oona\n## Family\n- Name: Piet", ("Oona",)),
        ("- **姓名：** 李明", ("李明",)),
        ("# USER.md - About Your Human\n- **Name:**\n- **What to call them:** _(optional)_\n- **Timezone:**", ()),
        ("", ()),
    ],
)
def test_the_owners_names_are_found_however_they_are_written(tmp_path, text, names):
    (tmp_path / "USER.md").write_text(text, "utf-8")
    assert read_profile(tmp_path).owner == names


def test_a_file_is_found_in_any_case_and_a_broken_one_gives_no_names(tmp_path):
    (tmp_path / "Identity.md").write_text("Name: Pebble")
    (tmp_path / "USER.md").mkdir()
    assert read_profile(tmp_path) == Profile((), ("Pebble",))
