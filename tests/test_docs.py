import json
import re
from pathlib import Path

import msgspec
import pytest

from paramemd.settings import Settings, variable
from tests.support import reference

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_command_reference_is_current():
    assert reference.FILE.read_text() == reference.reference(), "run: python -m tests.support.reference"


def test_every_command_has_an_example():
    bare = [one.command_path for one in reference.commands() if one.command_path not in one.command.help]
    assert bare == []


def test_every_setting_is_listed_with_its_variable_and_default():
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| (.*) \|$", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    listed = {key: (name, default) for key, name, default in rows}
    fields = msgspec.structs.fields(Settings)
    assert listed == {
        f.name: (variable(f.name), listed[f.name][1] if f.required else f"`{json.dumps(f.default)}`") for f in fields
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
