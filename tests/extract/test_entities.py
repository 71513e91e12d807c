"""Whose fact a line is."""

import pytest

from paramemd.model.names import AGENT, OWNER

pytestmark = pytest.mark.usefixtures("oona")

RETURNS = "## Decided\n- **Returns:** free for 30 days"


def entities(stored):
    return [entity for entity, _ in stored]


def test_the_owner_goes_by_any_name(read):
    note = """
        - Oona hates voice messages.
        - Oona Halloran is left-handed.
        - The user is allergic to wasps.
        - My human plays the harp.
        - Der Nutzer wohnt in Kiel.
    """
    assert entities(read(note)) == [OWNER] * 5


def test_the_agents_own_setup_has_one_entity(read):
    note = "- Pebble runs on a Raspberry Pi in the hall.\n- The morning briefing goes to Telegram at 07:30 every day."
    assert entities(read(note)) == [AGENT] * 2


def test_an_unnamed_project_is_the_only_one_nearby(read):
    stored = read("- Ran the tests in `~/code/kilnbook`", RETURNS)
    assert stored == [("projects/kilnbook", "Returns: free for 30 days")]


def test_between_two_projects_a_fact_stays_loose(read):
    stored = read("- Ran the tests in `~/code/kilnbook`\n- Pushed `~/code/glazelog`", RETURNS)
    assert stored == [("", "Returns: free for 30 days")]


def test_a_heading_names_the_project(read):
    note = """
        ## Project Kilnbook
        ### Decisions
        - We chose SQLite for storage.
        ## Kitchen renovation
        - The budget is 9,000 euros.
    """
    assert entities(read(note)) == ["inbox/kitchen-renovation", "projects/kilnbook"]


def test_an_inflected_name_joins_its_project(home, read):
    home.entity("projects/kilnbook")
    stored = read("- **Päätös:** kauppa pysyy Kilnbookissa")
    assert stored == [("projects/kilnbook", "Päätös: kauppa pysyy Kilnbookissa")]


def test_a_parent_bullet_names_the_person(read):
    note = "- **Ruprecht Aalto**\n  - Lives in Turku.\n  - Allergic to sesame."
    assert read(note) == [
        ("areas/people/ruprecht-aalto", "Ruprecht Aalto: Allergic to sesame."),
        ("areas/people/ruprecht-aalto", "Ruprecht Aalto: Lives in Turku."),
    ]


def test_a_heading_names_the_person_of_a_line_with_no_subject(read):
    assert read("## Piet Haas\n- Lives in Utrecht") == [("inbox/piet-haas", "Piet Haas: Lives in Utrecht")]


def test_people_and_companies_get_their_own_folders(read):
    note = """
        - Ilse Marrable is a nurse.
        - Ilse lives in Bonn.
        - Ilse plays the cello.
        - Verano is a tile maker with thirty employees.
        - Verano is headquartered in Porto.
        - Verano sells only to wholesalers.
    """
    assert entities(read(note)) == ["areas/companies/verano"] * 3 + ["areas/people/ilse-marrable"] * 3


def test_names_that_look_alike_stay_apart_and_a_shared_first_name_is_not_guessed(home, read):
    for path in ("areas/people/maria", "areas/people/ana-reis", "areas/people/ana-kovac", "resources/unit-7"):
        home.entity(path)
    note = """
        - Marian lives in Graz.
        - Ana Kovac is a vet.
        - Ana is allergic to latex.
        - Unit 7 has an electric boiler.
        - Unit 8 has a gas boiler.
    """
    where = {text.split(" has")[0].split(" is")[0].split(" lives")[0]: entity for entity, text in read(note)}
    assert where.pop("Unit 8") != "resources/unit-7"
    assert where == {
        "Marian": "inbox/marian",
        "Ana Kovac": "areas/people/ana-kovac",
        "Ana": "",
        "Unit 7": "resources/unit-7",
    }


def test_a_name_that_is_also_an_everyday_word_is_a_person(read):
    note = "- Emily works at Verano.\n- Mark lives in Graz.\n- Will is Oona's tennis partner."
    assert entities(read(note)) == ["areas/people/will", "inbox/emily", "inbox/mark"]


def test_a_relatives_fact_does_not_become_the_persons_own(read):
    stored = read("- Ilse lives in Bonn.", "- Ilse's brother lives in Graz.")
    assert [text for _, text in stored] == ["Ilse lives in Bonn.", "Ilse's brother lives in Graz."]


def test_what_is_said_of_someone_is_theirs_and_not_the_tellers(read):
    assert entities(read("- Oona mentioned that Ilse Marrable lives in Bonn.")) == ["inbox/ilse-marrable"]


def test_sub_agents_are_not_people(read):
    note = """
        - Scout drafted it and Judge rejected it.
        - Spawned sub-agents Scout and Judge.
        - Scout is the research lead.
        - Judge always uses the Opus model.
    """
    assert set(entities(read(note))) == {AGENT}


def test_headings_and_labels_are_not_entities(read):
    note = """
        ## Done
        - **Hosting:** moved to Hetzner for good
        ## Key Decisions
        - **Pricing:** 9 euros a month
        - **Onboarding:** invite only
        ## Entscheidungen
        - **Versand:** immer mit DHL
        ## Решения
        - **Доставка:** только самовывоз
    """
    stored = read(note)
    assert len(stored) >= 3 and set(entities(stored)) <= {"", AGENT, OWNER}


def test_a_lesson_is_a_loose_memory(read):
    lesson = "Rsync deletes the target's files unless the source path ends with a slash"
    assert read(f"## Lessons learned\n- {lesson}") == [("", lesson)]


def test_another_name_for_someone_becomes_an_alias(read):
    read("- Ruprecht Aalto goes by Rupi.")
    stored = read("- Ruprecht Aalto goes by Rupi.", "- Rupi lives in Turku.")
    assert entities(stored) == ["inbox/ruprecht-aalto"] * 2


def test_a_headings_aside_names_no_project(read):
    note = "# Evening (Tromvik Ferry)\n- Crossed to Tromvik at dusk.\n- Decided that returns are free for 30 days."
    assert [entity for entity in entities(read(note)) if "tromvik" in entity] == []
