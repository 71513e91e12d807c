"""What was said around a message, and whether its "I" is really the user."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from paramemd.extract.guards import MOST_CHARACTERS
from paramemd.extract.proper import is_ordinary
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.lexicon import pattern
from paramemd.model.passage import Passage

MOST_OWN_SENTENCES = 40
"""A longer message is taken to be pasted."""
MESSAGES_REMEMBERED = 4

_TEXT_TO_WORK_ON = r"""
    wrote|writes|sent|said|says|told|asks|asked|texted|e?mailed|messaged|posted|tweeted|answered
    |replied|received|forward\w*|paste\w*|cop(?:y|ied)|quote|e-?mail|mail|message|letter|text|post
    |review|comment|article|transcript|draft|essay|bio|story|poem|lyrics|paragraph|sentence|caption|script|example|from
    |translat\w+|proofread|rewrite|reword|rephrase|edit|polish|improve|correct|fix|check|summari[sz]e|reply|respond|answer|write
    |schreibt|schrieb|übersetz\w+|korrigier\w+|tradu\w+|corrig\w+|écrit|escribió|escreveu|переведи|пишет
"""
_PIECE = r"(?:e-?mail|mail|message|letter|text|note|review|comment|post|dm|sms|bio|draft|paragraph|essay|sentence|cv)"
_WORK_ON_THIS = rf"""
    \b(?:translate|proofread|rewrite|reword|rephrase|polish|shorten|summari[sz]e|reply\sto|respond\sto|answer)
      \s(?:this|that|the\s(?:following|above))\b
    | \b(?:this|the\sfollowing|the\sabove)\s{_PIECE}\b
    | \b{_PIECE}\s(?:is\s)?(?:below|above)\b | \b(?:below|as\sfollows)[.:]?$
    | \b(?:sent|wrote|posted|forwarded|texted|emailed|got|received|found)\s(?:me\s|us\s)?(?:this|the\sfollowing)
      \b(?!\s(?:morning|afternoon|evening|week|weekend|month|year))
"""
_HANDS_OVER = pattern(rf"""
    (?:\b(?:{_TEXT_TO_WORK_ON})\b|翻译|润色|邮件|写道)[^:：]{{0,80}}(?::(?:\s|$)|：) | {_WORK_ON_THIS}
    | \b(?:here(?:'?s|\sis)|this\sis|got|received)\s(?:\w+\s){{0,3}}
      (?:{_PIECE}\sfrom|what\s[\w\s]{{2,30}}\s(?:wrote|sent|said))\b
    | ^(?:dear\s\w|(?:from|subject|to):\s|-+\s?(?:forwarded|original)\smessage)
""")
_POINTS_BACK = pattern(_WORK_ON_THIS)
_ENDS_OPEN = pattern(rf"(?:[:：]|\b(?:this|following)(?:\s{_PIECE})?(?:\sfor\sme)?[.?]?)$")
_SPEAKERS_LABEL = pattern(r"(?:\[[^\]]{1,30}\]\s)?(?!(?:btw|fyi|ps)\b)(\w+(?:\s\w+)?):\s.{0,60}\b(?:i|i'?m|my)\b")
_GREETING = pattern(r"(?:hi|hello|hey|hallo|hola|bonjour)\b\W*(?P<name>\w*)")
_ABOUT_THE_USER = pattern(
    r"\b(?:about\s(?:me|myself|us)|remember|for\s(?:the\srecord|context)|correction|my\se-?mail)\b"
)
_MAKE_BELIEVE = pattern(r"""
    \b(?:role-?\s?play\w*|pretend|imagine|suppose(?!\sso)|hypothetical\w*|let'?s\s(?:say|play)|act\sas|in\scharacter
    |for\s(?:example|instance)|stell\sdir\svor|imagin[ae]\w*|представь)\b|假设|假如|扮演
""")
_GAME = pattern(r"\b(?:role-?\s?play\w*|let'?s\splay|pretend|in\scharacter|i'?ll\s(?:be|play)\s(?:the|an?))\b|扮演")
_GAME_OVER = pattern(r"\b(?:stop|end|enough|done|out\sof\scharacter|back\sto|seriously|jk|for\sreal)\b")
_JOKE = pattern(r"^\W*(?:jk|just\s(?:kidding|joking)|kidding)\b|\b(?:jk|just\skidding)\W*$|\s/s$")
_WILL_PASTE = pattern(r"\b(?:(?:please|can\syou|could\syou|i'?ll|i\swill|going\sto|gonna|and|just)\s|^)paste\b")


@dataclass
class Thread:
    """One message with those that lead up to it."""

    message: list[Passage]
    earlier: list[Passage]
    """Nearest first."""
    owner: tuple[str, ...]

    @classmethod
    def around(cls, passage: Passage, around: Surroundings) -> Self:
        nearby = around.nearby(passage)
        lines = sorted({other.line for other in nearby if other.line < passage.line})[-2 * MESSAGES_REMEMBERED :]
        earlier = [other for other in reversed(nearby) if other.line in lines]
        message = [other for other in nearby if other.line == passage.line]
        return cls(message or [passage], earlier, around.profile.owner)

    @cached_property
    def reply(self) -> list[str]:
        """The sentences of the assistant's message just before, last first."""
        last = (other for other in self.earlier if other.line == self.earlier[0].line)
        return [other.text[:MOST_CHARACTERS] for other in last if other.speaker == "assistant"]

    def before(self, passage: Passage) -> list[Passage]:
        """Nearest first."""
        return [*reversed(self.message[: self._place(passage)]), *self.earlier]

    def is_borrowed(self, passage: Passage) -> bool:
        """Whether it is pasted, quoted, made up or said in jest."""
        if self._is_all_borrowed or self._place(passage) >= self._first_borrowed:
            return True
        before = " ".join(other.text for other in self.message[: self._place(passage)])
        in_quotes = before.count('"') % 2 or before.count("“") > before.count("”")
        following = self.message[self._place(passage) :][:2]
        return bool(in_quotes) or any(_JOKE.search(other.text) for other in following)

    def _place(self, passage: Passage) -> int:
        return next((at for at, other in enumerate(self.message) if other.hash == passage.hash), 0)

    @cached_property
    def _first_borrowed(self) -> int:
        # A request that ends a message can only be about what came before it.
        last = self.message[-1].text
        if _POINTS_BACK.search(last) and not re.search(r'[:"“]', last) and not self._hands_over(self.message[:-1]):
            return 0
        return next(
            (at for at, passage in enumerate(self.message) if self._opens_borrowed(passage.text, at)), len(self.message)
        )

    def _hands_over(self, passages: list[Passage]) -> bool:
        return any(self._opens_borrowed(passage.text, at) for at, passage in enumerate(passages))

    def _opens_borrowed(self, text: str, place: int) -> bool:
        """Nobody greets the assistant halfway through a message, or by the owner's own name."""
        greeting = _GREETING.match(text)
        greets = greeting and (place or any(name.split()[0] == greeting["name"] for name in self.owner))
        found = _HANDS_OVER.search(text)
        return bool(
            greets
            or _names_speaker(text)
            or _MAKE_BELIEVE.search(text)
            or (found and not _ABOUT_THE_USER.search(text, 0, found.end()))
        )

    @cached_property
    def _is_all_borrowed(self) -> bool:
        if len(self.message) > MOST_OWN_SENTENCES:
            return True
        if any(_WILL_PASTE.search(other.text) for other in self.earlier[:2]) or self._was_announced():
            return True
        for other in (*self.message, *self.earlier):
            if other.speaker == "user" and (_GAME_OVER.search(other.text) or _GAME.search(other.text)):
                return not _GAME_OVER.search(other.text) and other.line != self.message[0].line
        return False

    def _was_announced(self) -> bool:
        """Whether the user's last message was only "translate this:", with the text still to come."""
        asked = [other for other in self.earlier if other.speaker == "user"]
        alone = asked and not any(other.line == asked[0].line for other in asked[1:])
        return bool(alone and _HANDS_OVER.search(asked[0].text) and _ENDS_OPEN.search(asked[0].text))


def _names_speaker(text: str) -> bool:
    """As a line of a chat log does: "Rex: I live in Oslo"."""
    label = _SPEAKERS_LABEL.match(text)
    return bool(label and (label[1].lower() in lexicon.RELATIVES or not is_ordinary(label[1])))
