"""From a sentence of the user's to the remarks in it that might be worth keeping, each able to stand alone."""

import re

from msgspec import Struct
from msgspec.structs import replace

from paramemd.extract.chat.clauses import spelled_out, statements, without_chatter
from paramemd.extract.chat.corrections import amended, contrasted, corrects, objection, straightened
from paramemd.extract.chat.person import is_english, with_subject
from paramemd.extract.chat.references import answered, as_the_user, resolved, with_capitals
from paramemd.extract.chat.thread import Thread
from paramemd.extract.guards import MOST_CHARACTERS, is_barred
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.passage import Passage

SENTENCES_BACK = 3

_HEARSAY = lexicon.pattern(
    r"""\b(?:I\s(?:think|believe|bet|hope|wish|heard|reckon|assume|suppose|doubt)|apparently|supposedly|someday|at\ssome\spoint
    |some(?:one|body)\s(?:said|told)|(?:I|we)\s(?:could|should|may)
    |(?:says?|said|thinks?|thought|claim\w*|assum\w+|dream\w*|pretend\w*|(?:told|tells?)\s(?:\w+\s){1,2}?)\s?(?:that\s)?I
    )\b"""
)
_QUOTES_SOMEONE = re.compile(
    r"""\b(?:said|says|wrote|writes|told me|asked|goes|reads)[:,]? ["“'«]|(?<!\S)["“'«][^"”»]{0,200}?\b(?:I|[Mm]y) """
)


class Remarks(Struct, frozen=True):
    """All still in the first person."""

    whole: str = ""
    """The sentence, in case it is a standing rule."""
    statements: tuple[str, ...] = ()
    corrects: bool = False

    def parts(self, said: Passage) -> list[Passage]:
        """The statements and then the whole, each as a passage that stands under nothing."""
        texts = dict.fromkeys(filter(None, (*self.statements, self.whole)))
        return [replace(said, text=text, parent="", headings=(), marks="") for text in texts]


def remarks(passage: Passage, thread: Thread, around: Surroundings) -> Remarks:
    # A question can still state something on its way, so that guard waits for the parts.
    if _is_barred(passage, passage.text.rstrip("?？")) or thread.is_borrowed(passage):
        return Remarks()
    english = is_english(passage.text)
    said = spelled_out(passage.text) if english else passage.text
    before = thread.before(passage)[: 3 * SENTENCES_BACK]
    opens_message = not before or before[0].line != passage.line

    protest, text = objection(said)
    if not protest:
        protest, text = objection(without_chatter(said))
    if not (protest or opens_message):
        opening, rest = objection(spelled_out(before[0].text))
        protest = "" if rest else opening
    text = straightened(without_chatter(text))
    if opens_message and thread.reply and (answer := answered(said, thread.reply[0])):
        text = answer
    elif protest or " not " in text:
        text = amended(text, thread.reply) or text

    earlier = [other.text[:MOST_CHARACTERS] for other in before if other.speaker == "user"][:SENTENCES_BACK]
    if opens_message and " not " in text:
        # "She is nine, not seven" is about whoever the assistant just named.
        earlier[:0] = map(as_the_user, thread.reply[:1])
    found: list[str] = []
    for part in statements(with_capitals(with_subject(text), around) if english else text):
        statement = resolved(part, [*reversed(found), *earlier], around)
        if statement and not _HEARSAY.search(statement) and not _is_barred(passage, statement):
            found.append(statement)
    whole = "" if _is_barred(passage, text) else text
    if found and corrects(found[0], protest, thread.reply):
        return Remarks(whole, (contrasted(found[0], protest, thread.reply), *found[1:]), corrects=True)
    return Remarks(whole, tuple(found))


def _is_barred(passage: Passage, text: str) -> bool:
    return not text or bool(_QUOTES_SOMEONE.search(text)) or is_barred(replace(passage, text=text))
