"""Following one conversation, and keeping the owner's messages and the replies to them."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

import msgspec

from paramemd.errors import Problem
from paramemd.model.passage import Passage, digest
from paramemd.sources.openclaw import speech
from paramemd.sources.openclaw.config import Config
from paramemd.sources.openclaw.events import Message, Sender, parse
from paramemd.sources.openclaw.transcript import Cursor, Transcript
from paramemd.sources.reading import Reading
from paramemd.sources.secrets import mask_answer
from paramemd.sources.secrets.strays import requested
from paramemd.sources.secrets.values import Kind

EVENTS_PER_READING = 1000
PASSAGES_PER_READING = 2000
MOST_SENDERS_NAMED = 5
UNNAMED = "unnamed"
"""The sender of a message that has no sender id. Older versions record none."""


class Progress(msgspec.Struct, array_like=True):
    """A conversation's stamp: all that is needed to go on from where the last reading ended."""

    owners: str = ""
    """A digest of who counted as the owner. When that changes, the conversation is read again."""
    compressed_at: int = 0
    state: str = ""
    """The transcript's, once its end was reached."""
    cursor: Cursor = Cursor()
    owners_turn: bool = False
    skipped: int = 0
    skipped_senders: list[str] = []
    asked_for: Kind | None = None
    """The kind of secret that the assistant's last message asked for."""


@dataclass
class Listener:
    transcript: Transcript
    path: str
    config: Config
    channel: str
    peer: str
    """These two are set if the session key names the one person who writes here."""
    progress: Progress

    @property
    def is_current(self) -> bool:
        return (self.progress.owners, self.progress.state) == (self._owners, self.transcript.state)

    def resume(self, compressed_at: Callable[[str], int | None]) -> None:
        """Go on after the last reading, or from the start if the transcript or the list of owners was rewritten."""
        if self.is_current:
            return
        progress = self.progress
        compressed = max(compressed_at(self.transcript.id) or 0, progress.compressed_at)
        if progress.owners == self._owners and self.transcript.holds(progress.cursor):
            progress.compressed_at, progress.state = compressed, ""
        else:
            self.progress = Progress(self._owners, compressed)

    def readings(self) -> Iterator[Reading]:
        while self.progress.state != self.transcript.state:
            yield self._reading()

    @property
    def _owners(self) -> str:
        return digest(*sorted(self.config.owners))

    def _reading(self) -> Reading:
        progress, first = self.progress, self.progress.cursor.line + 1
        passages: list[Passage] = []
        warning = ""
        # Closed before the reading is handed over, so that a slow consumer holds no lock on OpenClaw's file.
        with closing(self.transcript.events(progress.cursor)) as events:
            for progress.cursor, text in events:
                try:
                    passages += self._hear(text)
                except Problem as problem:
                    # It may have been a stranger's, and then the replies to it are too.
                    progress.owners_turn = False
                    warning = f"{self.path}: message {progress.cursor.line} was left out, as {problem}."
                if progress.cursor.line + 1 - first >= EVENTS_PER_READING or len(passages) >= PASSAGES_PER_READING:
                    break
            else:
                progress.state = self.transcript.state
        return Reading(self.path, msgspec.json.encode(progress).decode(), passages, first, warning)

    def _hear(self, text: bytes) -> list[Passage]:
        event, progress = parse(text), self.progress
        if not event:
            raise Problem("it is damaged")
        message = event.message
        if not message or not (message.role == "user" or (message.role == "assistant" and progress.owners_turn)):
            return []
        if not event.timestamp or not 1970 < event.timestamp.year < 9000:
            raise Problem("it has no usable time")
        said = speech.unwrap(message.text)
        compressed = event.timestamp.timestamp() < progress.compressed_at + 1
        if message.role == "user":
            progress.owners_turn = not message.is_machine_prompt(said) and self._is_owners(message, not compressed)
        elif message.is_empty_reply(said):
            return []
        if compressed or not progress.owners_turn:
            return []
        if message.role == "assistant":
            progress.asked_for = requested(said)
        elif progress.asked_for:
            said, progress.asked_for = mask_answer(progress.asked_for, said), None
        return list(speech.passages(said, self._origin(message, event.timestamp), str(event.timestamp.timestamp())))

    def _origin(self, message: Message, time: datetime.datetime) -> Passage:
        local = time.astimezone()
        return Passage(
            self.path,
            self.progress.cursor.line,
            local.date(),
            text="",
            hash="",
            form="message",
            speaker="user" if message.role == "user" else "assistant",
            session=self.transcript.id,
            time=f"{local:%H:%M:%S}",
            channel=self._channel(message),
        )

    def _channel(self, message: Message) -> str:
        return message.sender.transport.channel if message.sender and message.sender.transport else self.channel

    def _is_owners(self, message: Message, counts: bool) -> bool:
        sender, progress = message.sender or Sender(), self.progress
        channel = self._channel(message)
        name = str(sender.sender_id or self.peer or UNNAMED)
        if sender.sender_is_owner or self.config.is_owner(channel, name):
            return True
        if counts:
            progress.skipped += 1
            label = f"{channel}:{name}".lstrip(":")[:80]
            progress.skipped_senders = list(dict.fromkeys([*progress.skipped_senders, label]))[:MOST_SENDERS_NAMED]
        return False
