"""The MCP server's side of the plugin: whether the conversation that calls a tool may use the memory."""

import hmac
from typing import Any

import msgspec

from paramemd.errors import Problem
from paramemd.openclaw.link import Link
from paramemd.operations.audience import agent_of, why_withheld
from paramemd.settings import Settings
from paramemd.sources.openclaw.config import Config, read_config


class _Caller(msgspec.Struct, rename="camel"):
    session_key: str = ""
    channel: str = ""
    sender_id: str = ""
    sender_is_owner: bool = False


def admit(settings: Settings, link: Link, arguments: dict[str, Any]) -> None:
    """The config is read for each call, so that a channel opened later counts at once."""
    config = read_config(settings)
    signature, _, claim = str(arguments.get("_caller")).partition(" ")
    expected = hmac.new(link.secret.encode(), claim.encode(errors="replace"), "sha256").hexdigest()
    if hmac.compare_digest(signature.encode(errors="replace"), expected.encode()):
        reason = _why_refused(settings, config, msgspec.json.decode(claim, type=_Caller))
    elif config.channels() or any(config.workspace(agent) != settings.workspace for agent in config.agents()):
        reason = "OpenClaw did not say which conversation this is. The owner can run `paramemd doctor`"
    else:
        # With no chat channel and no other workspace, there is nobody to keep it from.
        reason = ""
    if reason:
        raise Problem(f"Memory is withheld: {reason}.")


def _why_refused(settings: Settings, config: Config, caller: _Caller) -> str:
    if caller.sender_id and not (caller.sender_is_owner or config.is_owner(caller.channel, caller.sender_id)):
        return "the sender is not known to be the owner"
    if reason := why_withheld(config, caller.session_key):
        return reason
    here = config.workspace(agent_of(caller.session_key)) == settings.workspace
    return "" if here else "it belongs to another agent's workspace"
