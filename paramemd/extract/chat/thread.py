"""What was said around a message, and whether its "I" is really the user."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from paramemd.extract.surroundings import Surroundings
from paramemd.model.passage import Passage

MOST_OWN_SENTENCES = 40
"""A longer message is taken to be pasted."""
MESSAGES_REMEMBERED = 4


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


_TEXT_TO_WORK_ON = r"""
    wrote|writes|sent|said|says|replied|received|forward\w*|paste\w*|cop(?:y|ied)|quote|e-?mail|mail|message|letter|text|post
    |review|comment|article|transcript|draft|essay|bio|story|poem|lyrics|paragraph|sentence|caption|script|example|from
    |translat\w+|proofread|rewrite|reword|rephrase|edit|polish|improve|correct|fix|check|summari[sz]e|reply|respond|answer|write
    |schreibt|schrieb|übersetz\w+|korrigier\w+|tradu\w+|corrig\w+|écrit|escribió|escreveu|переведи|пишет
"""
_HANDS_OVER = _pattern(rf"""
    (?:\b(?:{_TEXT_TO_WORK_ON})\b|翻译|润色|邮件|写道)[^:：]{{0,80}}(?::(?:\s|$)|：)
    | \b(?:translate|proofread|rewrite|reword|rephrase|polish|summari[sz]e|reply\sto|respond\sto|answer)\s(?:this|the\sfollowing)\b
    | \b(?:here(?:'?s|\sis)|this\sis|got|received)\s(?:\w+\s){{0,3}}(?:e-?mail|message|letter|text|review|dm)\sfrom\b
    | ^(?:dear\s\w|(?:from|subject|to):\s|-+\s?(?:forwarded|original)\smessage)
""")
_ABOUT_THE_USER = _pattern(
    r"\b(?:about\s(?:me|myself|us)|remember|for\s(?:the\srecord|context)|correction|my\se-?mail)\b"
)
_MAKE_BELIEVE = _pattern(r"""
    \b(?:role-?\s?play\w*|pretend|imagine|suppose(?!\sso)|hypothetical\w*|let'?s\s(?:say|play)|act\sas|in\scharacter
    |for\s(?:example|instance)|stell\sdir\svor|imagin[ae]\w*|представь)\b|假设|假如|扮演
""")
_GAME = _pattern(r"\b(?:role-?\s?play\w*|let'?s\s(?:pretend|play)|in\scharacter)\b|扮演")
_GAME_OVER = _pattern(r"\b(?:stop|end|enough|done|out\sof\scharacter|back\sto|seriously|jk|for\sreal)\b")
_JOKE = _pattern(r"^\W*(?:jk|just\s(?:kidding|joking)|kidding)\b|\b(?:jk|just\skidding)\W*$|\s/s$")
_WILL_PASTE = _pattern(r"\b(?:(?:please|can\syou|could\syou|i'?ll|i\swill|going\sto|gonna|and|just)\s|^)paste\b")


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
        line = self.earlier[0].line if self.earlier else 0
        return [other.text for other in self.earlier if other.line == line and other.speaker == "assistant"]

    def before(self, passage: Passage) -> list[Passage]:
        """Nearest first."""
        return [*reversed(self.message[: self._place(passage)]), *self.earlier]

    def is_borrowed(self, passage: Passage) -> bool:
        """Whether it is pasted, quoted, made up or said in jest."""
        if self._is_all_borrowed or self._place(passage) >= self._first_borrowed:
            return True
        following = self.message[self._place(passage) :][:2]
        return any(_JOKE.search(other.text) for other in following)

    def _place(self, passage: Passage) -> int:
        return next((at for at, other in enumerate(self.message) if other.hash == passage.hash), 0)

    @cached_property
    def _first_borrowed(self) -> int:
        greeting = re.compile(rf"(?:hi|hello|hey|hallo|hola) (?:{'|'.join(map(re.escape, self.owner))})\b", re.I)
        for at, passage in enumerate(self.message):
            text = passage.text
            if _MAKE_BELIEVE.search(text) or (self.owner and greeting.match(text)):
                return at
            if (found := _HANDS_OVER.search(text)) and not _ABOUT_THE_USER.search(text, 0, found.end()):
                return at
        return len(self.message)

    @cached_property
    def _is_all_borrowed(self) -> bool:
        if len(self.message) > MOST_OWN_SENTENCES:
            return True
        if any(_WILL_PASTE.search(other.text) for other in self.earlier[:2]):
            return True
        for other in (*self.message, *self.earlier):
            if other.speaker == "user" and (_GAME_OVER.search(other.text) or _GAME.search(other.text)):
                return not _GAME_OVER.search(other.text) and other.line != self.message[0].line
        return False
