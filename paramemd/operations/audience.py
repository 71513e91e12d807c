"""Which of OpenClaw's conversations may be given the owner's memory. In doubt, none."""

from paramemd.sources.openclaw.config import DIRECT_KEY, Config

SHARED = "someone besides the owner can write to the main conversation"


def why_withheld(config: Config, session_key: str) -> str:
    """Empty if only the owner writes to this conversation."""
    key = DIRECT_KEY.fullmatch(session_key)
    if not key or key["main"] not in (None, "main", config.main_key):
        return "this is not a private conversation with the owner"
    if key["main"] and config.others_in_main(agent_of(session_key)):
        return SHARED
    if peer := key["peer"]:
        # A key that names no channel is shared by whoever has that id on any of them.
        channels = [key["channel"]] if key["channel"] else config.channels() or [""]
        if not all(config.is_owner(channel, peer) for channel in channels):
            return "this person is not known to be the owner"
    return ""


def agent_of(session_key: str) -> str:
    return session_key.removeprefix("agent:").partition(":")[0]
