"""What the model stage is handed, made without the rest of the pipeline."""

import datetime

from paramemd.extract.verdict import Verdict
from paramemd.model.claim import Claim
from paramemd.model.fact import Sighting
from paramemd.model.passage import Passage, digest

DAY = datetime.date(2026, 3, 2)


class DictMemo(dict):
    recall = dict.get
    remember = dict.__setitem__


def unsure(text, odds=0.0, subject=None, category="fact", before="", **place):
    passage = Passage("memory/2026-03-02.md", 1, DAY, text, digest(text), **place)
    sighting = Sighting(DAY, passage.path, passage.line, text, passage.hash, text)
    return Verdict(passage, odds > 0, False, odds, (Claim(sighting, category, subject, provisional=True),), before)
