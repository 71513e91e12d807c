"""The built-in extractor: rules and a small classifier."""

from collections.abc import Sequence

from paramemd.extract.verdict import Library, Verdict
from paramemd.model.claim import Claim, Subject
from paramemd.model.fact import Sighting
from paramemd.model.names import OWNER, NameBook
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile


def appraise(passages: Sequence[Passage], library: Library, names: NameBook, profile: Profile) -> list[Verdict]:
    """One verdict for each passage. They come from one note or conversation, in reading order."""
    verdicts = []
    for p in passages:
        first = p.text.split()[0]
        subject = Subject("User", "people", OWNER) if first in profile.owner else Subject(first, "people")
        sighting = Sighting(p.date, p.path, p.line, p.text, p.hash, p.text, p.dated, p.session)
        keep = p.form != "heading" and p.text.endswith(".")
        verdicts.append(Verdict(p, keep, claims=(Claim(sighting, "context", subject),)))
    return verdicts
