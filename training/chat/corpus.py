"""Labelled conversations, in the format that README.md describes."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from paramemd.model.passage import Passage
from paramemd.sources.openclaw import speech

TRAINING = sorted(Path(__file__).parent.glob("*.txt"))
ARGUABLE = "?"


@dataclass(frozen=True)
class Line:
    text: str
    label: str
    on_new_line: bool

    @property
    def is_borrowed(self) -> bool:
        """Whether it looks like someone else's words: unlabelled, and quoted or below the message's first line."""
        return not self.label and (self.on_new_line or bool(re.search(r"""[:"“>].*\b(?:[Ii]|[Mm]y)\b""", self.text)))

    @property
    def intent(self) -> str:
        return self.label if self.label in ("rule", "event", ARGUABLE) else "fact" if self.label else "nothing"

    @property
    def entities(self) -> list[str]:
        return ["user"] if self.label == "rule" else self.label.partition(":")[0].split("/")

    @property
    def words(self) -> list[str]:
        return [word.strip() for word in self.label.partition(":")[2].split(",")]


@dataclass
class Message:
    speaker: str
    date: datetime.date
    text: str = ""
    lines: list[Line] = field(default_factory=list)


@dataclass
class Chat:
    owner: str
    messages: list[Message] = field(default_factory=list)

    def passages(self, path: str) -> Iterator[tuple[Passage, Line]]:
        for number, message in enumerate(self.messages, 2):
            origin = Passage(path, number, message.date, "", "", "message", speaker=message.speaker, session=path)
            for passage in speech.passages(message.text, origin, str(number)):
                lines = [line for line in message.lines if passage.text in line.text or line.text in passage.text]
                yield passage, (lines or message.lines)[0]


def read_chats(*files: Path) -> list[Chat]:
    chats: list[Chat] = []
    for row in (row for file in files for row in file.read_text("utf-8").splitlines()):
        sign, text, label = re.fullmatch(r"(\S*) ?(.*?) ?(?:=> (.*))?", row).groups("")
        if sign == "owner:":
            chats.append(Chat(text))
        elif sign == "===":
            date = datetime.date.fromisoformat(text)
        elif sign in (">", "<", "+", "/"):
            if sign in "><":
                chats[-1].messages.append(Message("user" if sign == ">" else "assistant", date))
            message = chats[-1].messages[-1]
            message.text += {"+": " ", "/": "\n"}.get(sign, "") + text
            message.lines.append(Line(text, label, sign == "/"))
    return chats
