"""Importing into a workspace that holds something already."""

import json

import pytest

ODILE = "areas/people/odile-marrable"


def history(home, entity=ODILE):
    facts = home.call("entity.show", entity=entity, history=True)["facts"]
    texts = {fact["ref"]: fact["text"].split()[-1] for fact in facts}
    return {texts[fact["ref"]]: texts.get(fact["superseded_by"]) for fact in facts}


def test_the_newest_value_wins_and_ids_do_not_clash(home, sample, take):
    home.entity(ODILE, {"fact": "Odile Marrable lives in Rome", "created": "2026-03-01"})
    home.write(f"para/{ODILE}/summary.md", "Our own words.\n")
    for _ in range(2):
        take(sample("handwritten-summary"))
    assert history(home) == {"Paris": "Berlin", "Berlin": "Rome", "Rome": None, "10:00": None}
    summary = (home.root / "para" / ODILE / "summary.md").read_text()
    assert (summary.count("Our own words."), summary.count("blue umbrella")) == (1, 1)


def test_a_store_that_has_moved_on_retires_what_it_replaced(home, store, take):
    old = {"id": "a", "fact": "The kiln is blue", "ts": "2026-01-10"}
    new = {"id": "b", "fact": "Repainted it red", "ts": "2026-02-10", "supersedes": "a"}
    for lines in ([old], [old, new]):
        take(store({"projects/kiln/facts.jsonl": "\n".join(map(json.dumps, lines))}))
    assert history(home, "kiln") == {"blue": "red", "red": None}


def test_corrections_and_renames_survive_a_second_import(home, sample, take):
    take(sample("items-list"))
    home.call("update", ref=f"{ODILE}#odile-marrable-002", text="Odile Marrable prefers tea rooms")
    home.call("entity.rename", entity=ODILE, name="Odile Varga")
    files = home.files()
    assert take(sample("items-list"))["known"] == 3
    assert home.files() == files


def test_the_owner_is_known_by_name_and_a_namesake_is_not_joined(home, store, take):
    home.write("USER.md", "Name: Sam Ito\n")
    home.entity("areas/people/ana-reis", "Ana Reis paints")
    home.entity("areas/companies/atlas", "Atlas sells maps")
    take(store({f"{path}/items.json": [path] for path in ("people/sam-ito", "people/ana", "projects/atlas")}))
    places = {fact["fact"]: fact["entity"] for fact in home.facts() if "/" in fact["fact"]}
    assert places == {
        "people/sam-ito": "areas/people/user",
        "people/ana": "areas/people/ana",
        "projects/atlas": "projects/atlas",
    }


def test_memories_whose_ids_are_taken_get_new_ones(home, sample, take):
    for text in ("Water the ferns", "Odile Marrable lives in Berlin"):
        home.call("add", text=text)
    result = take(sample("openmem"))
    assert (result["memories"], result["known"], len(home.active())) == (4, 1, 6)
    assert home.call("get", ref=1)["text"] == "Water the ferns"


def test_what_was_reworded_since_an_export_does_not_come_back(home, store, take):
    home.entity(ODILE, "Odile Marrable sings")
    home.note("2026-01-10", "Odile Marrable is allergic to walnuts.")
    home.call("checkpoint")
    home.call("add", text="Odile Marrable owns a kayak", entity=ODILE)
    home.call("add", text="Water the ferns")
    backup = store({"backup.json": home.call("export")})
    for number, record in enumerate(home.call("list")["results"]):
        home.call("update", ref=record["ref"], text=f"Reworded {number}")
    assert take(backup)["known"] == 4
    assert home.active() == [f"Reworded {number}" for number in range(4)]


def test_a_corrected_row_of_openmem_does_not_come_back(home, sample, take):
    home.call("add", text="Takes the first id")
    take(sample("openmem"))
    home.call("update", ref=3, text="Reworded")
    assert take(sample("openmem"))["known"] == 5


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_area_within_an_area_stays_in_view(home, store, take, order):
    for depth in (*order, 0):
        take(store({f"Areas/Health/{'Running/' * depth}items.json": [f"Depth {depth}"]}))
    facts = [record["content"] for record in home.call("export")["records"] if record["kind"] == "fact"]
    assert sorted(facts) == ["Depth 0", "Depth 1"]
