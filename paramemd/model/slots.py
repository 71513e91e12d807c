"""What someone has one of at a time, a home, an employer or a role, and what they have left."""

import re

from paramemd.model import lexicon
from paramemd.model.lexicon import pattern
from paramemd.model.phrasing import FOR_A_WHILE, MONTH, NOT_DONE, WEEKDAY
from paramemd.model.terms import Terms, terms
from paramemd.model.text import CJK

_PROPER = r"(?P<value>(?-i:[^\Wa-z\d_][\w&'.-]*(?:\s(?:&\s)?[^\Wa-z\d_][\w&'.-]*){0,4}))"
_ROLE = rf"{lexicon.any_of(lexicon.ROLES)}\b(?:\sof\s\w+)?"

_HOMES = (
    rf"""\b(?:liv(?:es?|ing)|resides?|based|settled|located|headquartered|wohnt|lebt|vive|habite|abita|mora|woont
        |жив[её]т)\s(?:[\w-]+\s){{0,5}}?(?:in|near|outside|en|à|a|em|в)\s(?:the\s)?{_PROPER}""",
    rf"\b(?:home|office|headquarters|hq|location|city)(?:\sis|\sare|:)?\s(?:now\s)?(?:in\s|(?<=:\s)){_PROPER}",
    rf"""\b(?:moved|relocated|emigrated|returned\sto\slive)\s
        (?:back\s|house\s|home\s|(?:its|their)\s(?:[\w-]+\s){{1,2}})?(?:from\s[^,;]{{2,30}}?\s)?
        (?:(?:in)?to\s(?:an?\s[\w\s-]{{3,30}}?\s)?)?(?:to|in)\s(?:the\s)?(?!{WEEKDAY}|{MONTH}\b)
        (?>{_PROPER})(?!\sas\s)""",
    rf"\brents\san?\s(?:flat|apartment|house|room)\sin\s{_PROPER}",
)
_FOREIGN_HOMES = [
    pattern(rf"""\b(?:nach\s(?=\w+\s(?:um)?gezogen)|mud(?:ó|ou)(?:-se)?\s(?:a|para)\s|déménagé\sà\s|trasferit[oa]\sa\s
        |verhuisd\snaar\s|переехала?\sв\s){_PROPER}"""),
    pattern(rf"(?:住在|搬到|搬去)了?(?P<value>[{CJK}]{{2,8}})"),
]
_EMPLOYERS = (
    rf"""\b(?:work(?:s|ing)|employed|job|position|role|hired|arbeitet|trabaja|travaille|lavora|trabalha|werkt)\s
        (?:(?:now|jetzt|ahora|full-time|as\s[\w\s-]{{3,40}}?)\s)?
        (?:at|for|by|with(?<=job\swith)|bei|en|chez|da|presso|na|bij)\s(?:the\s)?{_PROPER}""",
    rf"\b(?:(?:re)?joined|started\sat|employer(?:\sis|:))\s{_PROPER}(?!\w|\s(?:for|on\sthe|call|meeting))",
    rf"\bmoved\sto\s{_PROPER}\sas\s",
    rf"\b(?:changed|switched)\sjobs?\W+(?:\w+\s){{0,3}}(?:at|to)\s{_PROPER}",
    rf"\b{_ROLE}\sat\s(?:the\s)?{_PROPER}",
)
_ROLES = (
    r"""\b(?:promoted\s(?:from\s[\w\s]{3,30}?\s)?to|(?:title|role)(?:\sis|:)(?:\snow)?|works\sas|retrained\sas)\s
        (?:an?\s|the\s)?(?P<value>[\w-]+(?:\s(?!at\b|in\b|on\b)[\w-]+){0,3})""",
    rf"""(?:\b(?:is|as|became|appointed)|:|^)\s?(?:now\s)?(?:an?\s|the\s)?(?!(?:user|owner)\b)
        (?P<value>(?:(?!(?:an?|the|with)\s)[\w-]+\s){{0,3}}{_ROLE})(?=\s(?:at|on|for|in|with)\b|[,.]|$)""",
)
_LEAVINGS = (
    rf"""\b(?:left|quit|resigned\sfrom|retired\sfrom|laid\soff\s(?:from|by)|moved\s(?:out\sof|away\sfrom))\s
        (?:(?:her|his|their)\sjob\sat\s)?(?:the\s)?(?>{_PROPER})
        (?!\s(?:early|late|at\s\d|for\s(?:an?|the)\s(?!new|job|role|post)))""",
)
_SLOTS = [
    (slot, pattern(text))
    for slot, texts in {"home": _HOMES, "employer": _EMPLOYERS, "role": _ROLES, "left": _LEAVINGS}.items()
    for text in texts
]
_PASTIME = pattern(r"""
    \b(?:club|choir|team|band|gym|society|group|league|board|party|volunteer\w*|part-time|freelanc\w+)\b""")
_LEADS_TO_A_SLOT = lexicon.stems("""
    start began begun took taken accept land found join left quit work live announce share wrote sign full
""")
"""As in "took a job at". Any other word between a clause's verb and a slot makes the slot part of something else."""


def find_slots(clause: str, about: Terms) -> dict[str, Terms]:
    """Only what the clause itself asserts: "wants to live in" and "has a friend who lives in" give no home."""
    if FOR_A_WHILE.search(clause):
        return {}
    matches = [(slot, found) for slot, wording in _SLOTS if (found := wording.search(clause))]
    harmless = about.union(_LEADS_TO_A_SLOT, *(terms(found["value"]) for _, found in matches))

    def is_asserted(slot: str, lead: str) -> bool:
        # A leaving names what it ends, which is a second signal already.
        direct = slot == "left" or harmless.issuperset(terms(re.sub(r"\b[a-z]+ly\b", "", lead)))
        return direct and not NOT_DONE.search(lead)

    asserted = [(slot, found) for slot, found in matches if is_asserted(slot, clause[: found.start()])]
    asserted += [("home", found) for wording in _FOREIGN_HOMES if (found := wording.search(clause))]
    slots = {slot: frozenset(terms(found["value"])) for slot, found in reversed(asserted)}
    if _PASTIME.search(clause):
        slots.pop("employer", None)
    return slots


def has_slot_wording(clause: str) -> bool:
    return any(wording.search(clause) for wording in (*(wording for _, wording in _SLOTS), *_FOREIGN_HOMES))
