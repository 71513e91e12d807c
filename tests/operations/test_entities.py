import pytest

from paramemd.errors import Problem
from paramemd.operations import relocate


@pytest.fixture
def home(home):
    home.entity("areas/people/ilse", {"fact": "Ilse lives in Bonn.", "created": "2026-01-01"})
    home.entity("areas/people/elsie", {"fact": "Elsie moved to Bern.", "created": "2026-02-01"}, "Elsie is a nurse.")
    home.entity("projects/kiln", {"fact": "Elsie funds it", "relatedEntities": ["areas/people/elsie"]})
    home.write("para/areas/people/elsie/summary.md", "Met in Graz.\n")
    return home


def paths(home):
    return [entity["path"] for entity in home.call("entity.list")["entities"]]


def test_each_name_gets_a_folder_of_its_own_inside_para(home):
    before = set(paths(home))
    for name in ("李明", "Иван", "José", "C++", "C#", "../x", "Jose"):
        home.call("add", text=f"Something about {name}", entity=name, type="resources")
    assert len(set(paths(home)) - before) == 6
    assert {file.parents[2] for file in home.path.rglob("resources/*/facts.json")} == {home.root / "para"}


def test_a_subject_waits_in_the_inbox_until_its_third_mention(home):
    home.note("2026-03-01", "Tobias Renner lives in Graz.")
    home.call("checkpoint")
    assert "inbox/tobias-renner" in paths(home)
    assert "Tobias Renner lives in Graz." in home.found("Graz", kind="fact")
    home.note("2026-03-02", "Called Tobias Renner, no answer.", "Sent the invoice to Tobias Renner.")
    home.call("checkpoint")
    assert {"inbox/tobias-renner", "areas/people/tobias-renner"} & set(paths(home)) == {"areas/people/tobias-renner"}


def test_links_show_from_both_sides(home):
    home.call("decay")
    assert "- projects/kiln" in (home.root / "para/areas/people/elsie/summary.md").read_text()
    assert home.call("entity.show", entity="kiln")["links"] == ["areas/people/elsie"]


def assert_merged(home):
    ilse = home.call("entity.show", entity="Elsie", history=True)
    assert (ilse["path"], ilse["links"], ilse["notes"]) == ("areas/people/ilse", ["projects/kiln"], "Met in Graz.")
    assert sorted((fact["text"], fact["status"]) for fact in ilse["facts"]) == [
        ("Elsie is a nurse.", "active"),
        ("Elsie moved to Bern.", "active"),
        ("Ilse lives in Bonn.", "superseded"),
    ]
    assert not (home.root / "para/areas/people/elsie").exists()


def test_a_merge_keeps_facts_links_and_hand_written_text(home):
    home.call("entity.merge", entity="Elsie", into="Ilse")
    assert_merged(home)


@pytest.mark.parametrize("step", ["_repoint", "_move_the_rest", "_adopt"])
def test_a_merge_that_is_cut_short_is_finished_by_the_next_command(home, monkeypatch, step):
    def crash(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(relocate, step, crash)
        home.call("entity.merge", entity="Elsie", into="Ilse")
    assert_merged(home)


def test_later_notes_follow_a_rename(home):
    home.call("entity.rename", entity="Elsie", name="Elspeth Marr")
    home.note("2026-03-01", "Elsie is allergic to walnuts.")
    home.call("checkpoint")
    assert {fact["entity"] for fact in home.facts() if "walnuts" in fact["fact"]} == {"areas/people/elspeth-marr"}
    assert home.call("entity.show", entity="kiln")["links"] == ["areas/people/elspeth-marr"]


def test_a_rename_never_overwrites(home):
    with pytest.raises(Problem, match="entity merge"):
        home.call("entity.rename", entity="Elsie", name="Ilse")


def test_an_archived_entity_is_found_and_can_be_restored(home):
    assert home.call("entity.archive", entity="Elsie")["path"] == "archives/elsie"
    assert home.found("nurse") == ["Elsie is a nurse."]
    assert "nurse" not in home.call("context")["text"]
    assert home.call("entity.restore", entity="Elsie")["path"] == "areas/people/elsie"
    assert home.call("entity.show", entity="kiln")["links"] == ["areas/people/elsie"]


def test_deleting_an_entity_takes_its_facts_and_the_links_to_it(home):
    home.call("delete", ref="Elsie", confirm=True)
    assert paths(home) == ["areas/people/ilse", "projects/kiln"]
    assert home.holding("nurse") == home.holding("areas/people/elsie") == []


def test_a_ref_from_before_a_deletion_never_names_another_fact(home):
    home.call("delete", ref="Elsie", confirm=True)
    assert home.call("add", text="Elsie keeps bees.", entity="Elsie", type="people")["ref"].endswith("#els-003")
    with pytest.raises(Problem, match="no fact"):
        home.call("get", ref="elsie#els-001")


def test_a_ref_from_before_a_merge_never_names_another_fact(home):
    home.entity("areas/people/ilsa", "Ilsa keeps bees.")
    home.call("entity.merge", entity="Ilsa", into="Ilse")
    with pytest.raises(Problem, match="no fact"):
        home.call("delete", ref="ilsa#ils-001")


def test_a_folder_with_only_a_summary_is_an_entity(home):
    home.write("para/areas/people/tobias-renner/summary.md", "Met in Graz.\n")
    home.note("2026-03-01", "Tobias Renner lives in Graz.")
    home.call("checkpoint")
    assert "areas/people/tobias-renner" in paths(home)


def test_deleting_the_only_fact_in_the_inbox_leaves_no_name_behind(home):
    home.note("2026-03-01", "Tobias Renner lives in Graz.")
    home.call("checkpoint")
    home.call("delete", ref="tobias-renner#tob-001")
    assert home.holding("Renner") == []
