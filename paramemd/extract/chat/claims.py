"""From a remark that is worth keeping to the claims that are stored."""

from msgspec.structs import replace

from paramemd.extract.chat.corrections import old_value
from paramemd.extract.chat.intent import as_notes
from paramemd.extract.chat.person import about_the_agent, third_person
from paramemd.extract.chat.subjects import holder_of_mistake, narrowed, settled
from paramemd.extract.claims import make_claim
from paramemd.extract.subjects import THE_AGENT, THE_OWNER
from paramemd.extract.surroundings import Surroundings
from paramemd.model.claim import Claim
from paramemd.model.dates import resolve_relative
from paramemd.model.fact import Sighting
from paramemd.model.passage import Passage

RULE_IMPORTANCE = 0.8
CORRECTION_IMPORTANCE = 0.7


def fact(remark: Passage, said: Passage, around: Surroundings) -> Claim:
    """`remark` is the part of the sentence `said` that states it."""
    agents = about_the_agent(remark.text)
    sighting = _sighting(agents or remark.text, said, around)
    (score,) = as_notes([remark], around.library)
    claim = make_claim(replace(remark, text=sighting.text), narrowed(score, remark.text), around)
    subject = THE_AGENT if agents else settled(claim.subject, remark, around)
    category = claim.category if subject == claim.subject and claim.category != "event" else "context"
    return replace(claim, sighting=sighting, subject=subject, category=category)


def rule(remark: Passage, said: Passage, around: Surroundings) -> Claim:
    return Claim(_sighting(remark.text, said, around), "preference", THE_OWNER, True, importance=RULE_IMPORTANCE)


def event(remark: Passage, said: Passage, around: Surroundings) -> Claim:
    return Claim(_sighting(remark.text, said, around), "event")


def correction(claim: Claim, around: Surroundings) -> list[Claim]:
    """What is true goes beside the fact that it corrects, so that it retires it. A memory records the correction."""
    text = claim.sighting.text
    subject = (holder_of_mistake(text, old, around) if (old := old_value(text)) else None) or claim.subject
    memory = Claim(claim.sighting, "correction", importance=CORRECTION_IMPORTANCE)
    if subject is None:
        return [memory]
    # With its date it stays true when the fact changes again.
    dated = replace(claim.sighting, text=f"Corrected on {claim.sighting.date}: {text}")
    return [replace(claim, subject=subject), replace(memory, sighting=dated)]


def _sighting(text: str, said: Passage, around: Surroundings) -> Sighting:
    name = next((name.split()[0] for name in around.profile.owner), None)
    text = resolve_relative(third_person(text, name), said.date)
    return Sighting(
        said.date,
        said.path,
        said.line,
        text,
        said.hash,
        said.text,
        session=said.session,
        time=said.time,
        channel=said.channel,
    )
