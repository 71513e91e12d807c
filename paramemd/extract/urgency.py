"""Lines that cost more to miss than the classifier can know."""

import re

from paramemd.extract.wording import lift

BONUS = 1.5
"""In log odds."""

_CHANGE = re.compile(
    r"""\b(?:[Gg](?:iving|iven|ave)\sup\s(?!and\b)|[Nn]o\slonger\s|any\s?more\b|stopped\s[a-z]+ing\b|quit\s
    |[Ss]witched\s(?:from|to)\s[A-Z]|(?:moved|relocated)\s(?:back\s)?to\s[A-Z\d]|started\sat\s[A-Z]
    |(?:slipped|postponed|pushed\sback)\sto\s|now\s(?:works|lives|prefers|uses)\s)|(?:→|->)\snow\s""",
    re.VERBOSE,
)
_TASTE = re.compile(r"\b(?:prefers|likes|loves|hates|dislikes|finds|avoids|can['’]t stand|allergic)\b")


def bonus(text: str) -> float:
    """A change that is missed leaves a stale fact active. A taste inside a report of work is seldom stated again."""
    activity, aside = lift(text)
    return BONUS * (bool(_CHANGE.search(text)) + 2 * bool(activity and _TASTE.search(aside)))
