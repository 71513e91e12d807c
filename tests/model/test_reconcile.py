import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from paramemd.model.claim import Claim
from paramemd.model.compare import Judge
from paramemd.model.fact import Sighting
from paramemd.model.neighbours import MOST_NEIGHBOURS
from paramemd.model.passage import digest
from paramemd.model.reconcile import Reconciler
from paramemd.model.shelf import Shelf

TODAY = datetime.date(2026, 6, 1)
STATEMENTS = [
    "Ilse lives in Bonn.",
    "Ilse is based in Bonn.",
    "Ilse moved to Bern.",
    "Ilse moved back to Bonn.",
    "Ilse used to live in Graz.",
    "Ilse lives in Graz and plays the cello.",
    "Ilse plays the cello.",
    "Ilse gave up the cello.",
    "Ilse loves coriander.",
    "Ilse can't stand coriander.",
    "Ilse works at Verano.",
    "Ilse left Verano.",
    "Ilse now works at Tessera.",
]


def sighting(day, text, dated=True):
    date = datetime.date(2026, 1, 1) + datetime.timedelta(day)
    return Sighting(date, f"memory/{date}.md", 1, text, digest(text), text, dated)


def reconciled(sightings, judge=None):
    reconciler = Reconciler(Shelf("areas/people/ilse", "Ilse"), judge or Judge(("Ilse",)))
    for one in sightings:
        reconciler.add(Claim(one, "context"), TODAY)
    return reconciler


def outcome(shelf):
    """All but the ids, which follow the order of reading."""
    successor = {fact.id: fact.source for fact in shelf.facts.values()}
    return {
        (fact.text, fact.sightings, fact.active, successor.get(fact.superseded_by)) for fact in shelf.facts.values()
    }


@settings(max_examples=200)
@given(st.lists(st.sampled_from(STATEMENTS), max_size=9), st.randoms(use_true_random=False))
def test_the_order_of_reading_makes_no_difference(texts, dice):
    sightings = [sighting(day, text) for day, text in enumerate(texts)]
    shuffled = dice.sample(sightings, len(sightings))
    assert outcome(reconciled(shuffled).shelf) == outcome(reconciled(sightings).shelf)


@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=8), st.data())
def test_a_withdrawn_sighting_leaves_no_trace(texts, data):
    sightings = [sighting(day, text) for day, text in enumerate(texts)]
    unwanted = data.draw(st.sampled_from(sightings))
    reconciler = reconciled(sightings)
    reconciler.withdraw(reconciler.shelf.holding(unwanted), unwanted.__eq__)
    assert outcome(reconciler.shelf) == outcome(reconciled(one for one in sightings if one != unwanted).shelf)


def test_an_undated_note_retires_nothing():
    shelf = reconciled([sighting(0, "Ilse lives in Bonn."), sighting(5, "Ilse moved to Bern.", dated=False)]).shelf
    assert len(shelf.active()) == 2


def test_an_id_is_never_given_out_again():
    first = sighting(0, "Ilse plays the cello.")
    reconciler = reconciled([first])
    reconciler.withdraw(reconciler.shelf.holding(first), first.__eq__)
    assert reconciler.add(Claim(sighting(1, "Ilse is a nurse."), "context"), TODAY).id == "ils-002"


def test_the_work_for_a_new_fact_does_not_grow_with_the_shelf():
    class Counting(Judge):
        def replaces(self, later, earlier):
            compared.append(earlier)
            return super().replaces(later, earlier)

    counts = []
    for size in (2 * MOST_NEIGHBOURS, 6 * MOST_NEIGHBOURS):
        compared = []
        reconciler = reconciled((sighting(n, f"Ilse collects stamp{n}x.") for n in range(size)), Counting(("Ilse",)))
        compared.clear()
        reconciler.add(Claim(sighting(size, "Ilse collects teapots."), "context"), TODAY)
        counts.append(len(compared))
    assert counts[0] == counts[1] > 0
