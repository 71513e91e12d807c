import json
import os
import re

import pytest

from paramemd.errors import Problem
from paramemd.report import layout
from paramemd.report.page import render, write_page
from tests.support.home import days_ago


def test_the_data_has_tiers_chains_sources_and_only_links_that_lead_somewhere(home):
    source = {"path": "memory/2026-01-10.md", "line": 4, "wording": "She moved to Bern"}
    home.entity(
        "areas/people/ilse",
        {"fact": "Lives in Bonn", "status": "superseded", "supersededBy": "ils-002", "created": days_ago(90)},
        {"fact": "Lives in Bern", "source": source, "relatedEntities": ["archives/kiln", "projects/gone"]},
    )
    home.entity(
        "archives/kiln", {"fact": "Ended", "lastAccessed": days_ago(31), "relatedEntities": ["areas/people/ilse"]}
    )
    home.write("para/projects/broken/facts.json", "{")
    report = home.call("report")
    kiln, ilse = report["entities"]
    bern, bonn = ilse["facts"]
    assert (kiln["group"], kiln["facts"][0]["tier"], ilse["group"], bern["tier"]) == (
        "archives",
        "cold",
        "people",
        "hot",
    )
    assert (bonn["successor"], bonn["until"]) == (bern["ref"], days_ago(0))
    assert bern.items() >= source.items()
    assert list(map(list, report["links"])) == [["archives/kiln", "areas/people/ilse"]]
    assert "broken/facts.json" in report["problems"][0]


def test_the_command_writes_one_private_file_and_is_no_access(home):
    home.entity("areas/people/ilse", {"fact": "Her password is hunter2-Blue!", "lastAccessed": days_ago(40)})
    home.call("add", text="Water the ferns")
    files = home.files()
    (file := home.path / "paramemd-report.html").touch(0o644)
    home.run("report", cwd=home.path)
    page = file.read_text()
    assert file.stat().st_mode & 0o777 == 0o600
    assert "Water the ferns" in page
    assert "hunter2" not in page
    assert not re.search(r"https?://|\bsrc=|\bhref=|url\(|@import", page)
    assert home.files() == files


def test_stored_text_cannot_end_the_element_that_holds_it(home):
    text = "</script><!-- <script>alert(1)</script> $style \\u003c"
    home.entity("projects/kiln", text)
    held = render(home.call("report")).partition('type="application/json">')[2].partition("<")[0]
    assert json.loads(held)["entities"][0]["facts"][0]["text"] == text


def test_what_is_no_regular_file_is_not_replaced(home):
    os.mkfifo(pipe := home.path / "pipe")
    with pytest.raises(Problem, match="--output"):
        write_page(home.call("report"), pipe)
    assert pipe.is_fifo()


def test_the_layout_is_repeatable_and_keeps_linked_entities_near_each_other():
    paths = [f"{family}{number}" for family in "abcd" for number in range(10)]
    links = [(path, f"{path[0]}0") for path in paths if path[1] != "0"]
    places = layout.lay_out(paths, links)
    points = {path: complex(*place) for path, place in places.items()}
    nearest_hubs = [min("abcd", key=lambda family: abs(points[path] - points[f"{family}0"])) for path in paths]
    assert sum(hub == path[0] for hub, path in zip(nearest_hubs, paths, strict=True)) >= 36
    assert len(set(places.values())) == len(paths)
    assert max(map(abs, points.values())) <= 1
    assert places == layout.lay_out(paths, links)


def test_a_graph_that_is_too_large_keeps_the_most_linked(monkeypatch):
    monkeypatch.setattr(layout, "MOST_NODES", 2)
    assert layout.lay_out(["alone", "leaf", "hub", "other"], [("leaf", "hub"), ("other", "hub")]).keys() == {
        "hub",
        "leaf",
    }
