"""The MCP server's side of the plugin: whether the conversation that calls a tool may use the memory."""

import hmac
from typing import Any

from paramemd.errors import Problem
from paramemd.openclaw.link import Link
from paramemd.operations.audience import SHARED, agent_of, why_withheld
from paramemd.settings import Settings
from paramemd.sources.openclaw.config import DIRECT_KEY, Config, read_config


def admit(settings: Settings, link: Link, arguments: dict[str, Any]) -> None:
    """The config is read for each call, so that a channel opened later counts at once."""
    config = read_config(settings)
    signature, _, session_key = str(arguments.get("_caller")).encode(errors="replace").partition(b" ")
    if hmac.compare_digest(signature, hmac.new(link.secret.encode(), session_key, "sha256").hexdigest().encode()):
        reason = _why_refused(settings, config, session_key.decode())
    elif config.channels() or any(config.workspace(agent) != settings.workspace for agent in config.agents()):
        reason = "OpenClaw did not say which conversation this is. The owner can run `paramemd doctor`"
    else:
        # With no chat channel and no other workspace, there is nobody to keep it from.
        reason = ""
    if reason:
        raise Problem(f"Memory is withheld: {reason}.")


def _why_refused(settings: Settings, config: Config, session_key: str) -> str:
    agent, key = agent_of(session_key), DIRECT_KEY.fullmatch(session_key)
    if reason := why_withheld(config, session_key):
        return reason
    # To a tool, OpenClaw names the sender's own chat even when the message went to the main conversation.
    if key and key["peer"] and config.others_in_main(agent):
        return SHARED
    return "" if config.workspace(agent) == settings.workspace else "it belongs to another agent's workspace"
