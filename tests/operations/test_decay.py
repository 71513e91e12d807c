import contextlib
import datetime

import pytest

from paramemd.operations.workspace import Workspace
from tests.support.home import days_ago

ILSE = "areas/people/ilse"


def summary(home, path=ILSE):
    return home.root / "para" / path / "summary.md"


def used(text, days, count=1, **more):
    return {"fact": text, "lastAccessed": days_ago(days), "accessCount": count, **more}


@pytest.mark.parametrize(
    ("days", "count", "tier"),
    [(7, 1, "hot"), (8, 1, "warm"), (30, 1, "warm"), (31, 1, "cold"), (400, 9, "cold"), (400, 10, "hot")],
)
def test_tiers_turn_where_the_spec_says(home, days, count, tier):
    home.entity(ILSE, used("Plays the cello", days, count))
    assert home.call("decay", quick=True)[tier] == 1
    shown = {
        "hot": "Hot (Recent/Frequent)\n- 📎 **context**: Plays",
        "warm": "Warm (Older)\n- 📎",
        "cold": "(+ 1 older",
    }
    assert [name for name, text in shown.items() if text in summary(home).read_text()] == [tier]


def test_the_thresholds_are_settings(home):
    home.entity(ILSE, used("Plays the cello", 3))
    assert home.call("decay")["hot"] == 1
    home.env["PARA_HOT_DAYS"] = "2"
    assert home.call("decay")["warm"] == 1


def test_what_a_person_wrote_survives_wherever_they_put_it(home):
    home.entity(ILSE, used("Plays the cello", 1))
    home.call("decay")
    text = summary(home).read_text().replace("- 📎", "Ask about the concert.\n- 📎")
    summary(home).write_text(f"Met in Graz.\n{text}\n## Gifts\n- Rosin\n")
    home.entity(ILSE, used("Plays the cello", 40))
    home.call("decay")
    text = summary(home).read_text()
    assert "cello" not in text
    assert [text.count(own) for own in ("Met in Graz.", "Ask about the concert.", "## Gifts\n- Rosin")] == [1, 1, 1]


def test_a_summary_is_written_only_when_it_changes(home):
    home.entity(ILSE, used("Plays the cello", 1))
    assert [home.call("decay")["summaries_rewritten"] for _ in range(2)] == [1, 0]


def test_a_cold_fact_that_is_found_returns_to_its_summary(home):
    home.entity(ILSE, used("Plays the cello", 90))
    home.call("decay")
    for _ in range(2):
        assert home.found("cello") == ["Plays the cello"]
    assert "Plays the cello" in summary(home).read_text()
    assert [(fact["accessCount"], fact["lastAccessed"]) for fact in home.facts()] == [(2, days_ago(0))]


def test_only_searching_and_getting_count_as_accesses(home):
    home.entity(ILSE, used("Plays the cello", 20))
    home.call("list")
    home.call("context", query="cello")
    home.call("entity.show", entity="Ilse")
    home.call("search", query="cello", track=False)
    assert home.facts()[0]["accessCount"] == 1
    home.call("get", ref="ilse#ils-001")
    assert home.facts()[0]["accessCount"] == 2


def test_a_pinned_fact_stays_hot(home):
    home.entity(ILSE, used("Plays the cello", 90))
    assert home.call("update", ref="ilse#ils-001", pin=True)["tier"] == "hot"
    assert "Plays the cello" in summary(home).read_text()


def test_the_full_cycle_checks_links_and_chains_and_names_cold_projects(home):
    home.entity("areas/people/ann-lee", "Is a potter")
    home.entity("projects/kiln", used("Fires on Fridays", 90, relatedEntities=["people/Ann Lee", "projects/gone"]))
    home.entity(ILSE, used("Lived in Bonn", 1, status="superseded", supersededBy="ils-009"))
    result = home.call("decay")
    assert result["cold_projects"] == ["projects/kiln"]
    assert result["broken_links"] == ["projects/kiln -> projects/gone"]
    assert result["broken_chains"] == [ILSE]
    assert home.facts()[-1]["relatedEntities"] == ["areas/people/ann-lee", "projects/gone"]
    assert len(home.facts()) == 3


def test_days_that_pass_or_are_taken_back_turn_the_tiers(home, monkeypatch):
    home.entity(ILSE, used("Plays the cello", 0), used("Keeps bees", 25))
    tiers = []
    for days in (0, 7, 8, 31, 0):
        monkeypatch.setattr(Workspace, "today", datetime.date.today() + datetime.timedelta(days))
        result, text = home.call("decay", quick=True), summary(home).read_text()
        tiers.append((result["hot"], result["warm"], result["cold"]))
        assert text.count("📎") == 2 - result["cold"]
    assert tiers == [(1, 1, 0), (1, 0, 1), (0, 1, 1), (0, 0, 2), (1, 1, 0)]


def test_a_persons_bullet_in_the_generated_style_survives_and_a_deleted_facts_does_not(home):
    home.entity(ILSE, "Is a nurse", "Keeps bees")
    home.call("decay")
    summary(home).write_text(summary(home).read_text().replace("nurse", "nurse (nights!)\n- 📌 **birthday**: 4 May"))
    home.call("delete", ref="ilse#ils-002")
    text = summary(home).read_text()
    assert [text.count(words) for words in ("nurse (nights!)", "**birthday**: 4 May", "bees")] == [1, 1, 0]


def test_use_alone_does_not_grow_the_index(home):
    def last_entry():
        with contextlib.closing(Workspace(home.settings)) as ws, ws.index.catalog.snapshot():
            return ws.index.catalog.size

    home.entity(ILSE, used("Plays the cello", 20))
    home.call("decay")
    before = last_entry()
    home.call("get", ref="ilse#ils-001")
    home.call("update", ref="ilse#ils-001", category="preference")
    assert home.found("cello", category="preference") == ["Plays the cello"]
    assert last_entry() == before
