"""From a remark that is worth keeping to the claims that are stored."""

from msgspec.structs import replace

from paramemd.extract.chat.intent import as_notes
from paramemd.extract.chat.person import about_the_agent, third_person
from paramemd.extract.chat.subjects import narrowed, settled
from paramemd.extract.claims import make_claims
from paramemd.extract.subjects import THE_AGENT, THE_OWNER
from paramemd.extract.surroundings import Surroundings
from paramemd.model.claim import Claim
from paramemd.model.dates import resolve_relative
from paramemd.model.fact import Sighting
from paramemd.model.passage import Passage

RULE_IMPORTANCE = 0.8
CORRECTION_IMPORTANCE = 0.7


def facts(remark: Passage, said: Passage, around: Surroundings) -> list[Claim]:
    """`remark` is a statement in the sentence `said`. Once in the third person, it is treated as a note's line."""
    agents = about_the_agent(remark.text)
    sighting = _sighting(agents or remark.text, said, around)
    (score,) = as_notes([remark], around.library)
    made = []
    for claim in make_claims(replace(remark, text=sighting.text), narrowed(score, remark.text), around):
        subject = THE_AGENT if agents else settled(claim.subject, remark, around)
        # A memory of the category "event" would go to the timeline.
        category = claim.category if claim.subject else "context"
        sighting = replace(sighting, text=claim.sighting.text)
        made.append(replace(claim, sighting=sighting, subject=subject, category=category))
    return made


def rule(remark: Passage, said: Passage, around: Surroundings) -> Claim:
    return Claim(_sighting(remark.text, said, around), "preference", THE_OWNER, True, importance=RULE_IMPORTANCE)


def event(remark: Passage, said: Passage, around: Surroundings) -> Claim:
    return Claim(_sighting(remark.text, said, around), "event")


def correction(claim: Claim) -> list[Claim]:
    """The true fact, which retires the wrong one, and a memory of the correction. With no subject they are one."""
    memory = Claim(claim.sighting, "correction", importance=CORRECTION_IMPORTANCE)
    if not (claim.subject and claim.subject.named):
        return [memory]
    # With its date it stays true when the fact changes again.
    dated = replace(claim.sighting, text=f"Corrected on {claim.sighting.date}: {claim.sighting.text}")
    return [claim, replace(memory, sighting=dated)]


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
