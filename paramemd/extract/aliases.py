"""Other names that a statement gives its subject."""

import re
from itertools import pairwise

from paramemd.extract.proper import find_names, is_well_known

_JOINT = re.compile(
    r"(?:,| \()? ?(?:(?:is |now |who )?(?:goes by|also known as|known as|also called|nicknamed|aka|a\.k\.a\.)"
    r"|(?:likes|prefers|wants) to be called|(?:was|is now|has been) (?:renamed(?: to)?|called)|rebranded (?:as|to)"
    r"|formerly) [\"“]?"
)


def aliases_of(subject: str, text: str) -> tuple[str, ...]:
    return tuple(
        other.text
        for name, other in pairwise(find_names(text))
        if name.text == subject and _JOINT.fullmatch(text, name.end, other.start) and not is_well_known(other.text)
    )
