"""Whether a capitalised word can be someone's name."""

import re

from paramemd.extract.cues import cues
from paramemd.extract.projects import is_project
from paramemd.extract.proper import Name, is_ordinary, is_well_known
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon

_PLACED = re.compile(
    r"(?<!alked )(?<!poke )(?<!rote )\b(?:in|at|to|on|near|into|of|for|via|the|nach|bei|en|em|à|a|в) $"
)
_NO_ONE = lexicon.RELATIVES | lexicon.ROLES | lexicon.words("everyone everybody someone somebody people staff team")


def could_be_party(name: Name, text: str, around: Surroundings) -> bool:
    """Not a place, a common product, a label or an everyday word with a capital."""
    if is_well_known(name.text) or (name.start > 4 and _PLACED.search(text[: name.start])) or name.text.isupper():
        return False
    if (cues(name.text) and " " not in name.text) or (is_ordinary(name.text) and text[name.end :].startswith(":")):
        return False
    if name.doubtful:
        return around.is_proper(name.text) or is_project(around, name.text)
    return not (name.opens and around.is_common(name.text))


def is_given_name(name: Name, around: Surroundings) -> bool:
    """For a word that opens a sentence about a person. Grace, Mark and Emily look like everyday words."""
    word = name.text.lower()
    return not (name.start or word in _NO_ONE or cues(word) or is_well_known(word) or around.is_common(name.text))
