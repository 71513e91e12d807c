"""A transcript's events, as far as paramemd needs them."""

import datetime
import json
from typing import Any

import msgspec
from msgspec import Struct

_MACHINE_PROMPTS = (
    "[OpenClaw ",
    "[Inter-session message]",
    "[cron:",
    "[Subagent ",
    "[System Message]",
    "Pre-compaction memory flush",
    "Read HEARTBEAT.md",
    "A new session was started via",
)
_IDLE_REPLIES = ("HEARTBEAT_OK", "NO_REPLY")


class Block(Struct):
    type: str = ""
    text: Any = ""


class Transport(Struct):
    channel: str = ""


class Sender(Struct, rename="camel"):
    sender_is_owner: bool | None = None
    sender_id: str | int | None = None
    transport: Transport | None = None


class Provenance(Struct):
    kind: str = "external_user"


class Message(Struct):
    role: str = ""
    content: str | list[Block | str] | None = None
    model: str | None = None
    provenance: Provenance | None = None
    sender: Sender | None = msgspec.field(default=None, name="__openclaw")

    @property
    def text(self) -> str:
        """What was said, without thinking and tool calls."""
        blocks = [self.content] if isinstance(self.content, str) else self.content or []
        parts = (block if isinstance(block, str) else block.text if block.type == "text" else "" for block in blocks)
        # JavaScript can cut an emoji in half, which is not text that Python can store.
        return "\n\n".join(str(part) for part in parts if part).encode(errors="ignore").decode()

    def is_machine_prompt(self, text: str) -> bool:
        """`text` is the message's own, out of its envelopes."""
        foreign = self.provenance is not None and self.provenance.kind != "external_user"
        return foreign or text.startswith(_MACHINE_PROMPTS)

    def is_empty_reply(self, text: str) -> bool:
        """Whether it is a copy of a reply, a notice, or the agent's way of saying nothing."""
        return self.model in ("delivery-mirror", "gateway-injected") or any(word in text for word in _IDLE_REPLIES)


class Event(Struct):
    type: str
    timestamp: datetime.datetime | None = None
    cwd: str = ""
    message: Message | None = None


def parse(text: bytes) -> Event | None:
    """None for an event that is damaged."""
    try:
        fields = json.loads(text)
        # Types that are not known may use the same keys for anything.
        known = fields["type"] in ("session", "message")
        return msgspec.convert(fields, Event) if known else Event("other")
    except (ValueError, KeyError, TypeError, RecursionError, msgspec.ValidationError):
        return None
