"""How the link stands, from the files alone."""

import shutil
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from paramemd.errors import Problem
from paramemd.openclaw.entries import at, needed_entries, why_no_tools
from paramemd.openclaw.link import Places, holds
from paramemd.settings import Settings
from paramemd.sources.openclaw.config import Config, config_file, parse_config, read_document

CONNECT = "paramemd connect openclaw"


class Health(NamedTuple):
    state: Literal["absent", "unconnected", "outdated", "limited", "connected"]
    detail: str
    fix: str = ""
    """A command."""


def check(settings: Settings) -> Health:
    if not config_file(settings).is_file():
        return Health("absent", f"OpenClaw is not set up: there is no {config_file(settings)}.")
    try:
        document = read_document(settings)
        config, places = parse_config(document, settings), Places(settings)
        if not agents_here(settings, config):
            return Health("absent", f"No OpenClaw agent works in {settings.workspace}.")
        if not places.link:
            return Health("unconnected", "OpenClaw's agent does not get its memory yet.", CONNECT)
        if stale := next(_stale(settings, document, places), None):
            return Health("outdated", f"{stale} is missing or out of date.", CONNECT)
    except (Problem, OSError) as error:
        return Health("outdated", str(error), "openclaw config validate")
    connected = Health("connected", "The hook, the tools and the skill are in place.")
    return next(limits(settings, document, places.name), connected)


def agents_here(settings: Settings, config: Config) -> list[str]:
    return [agent for agent in config.agents() if config.workspace(agent) == settings.workspace]


def limits(settings: Settings, document: dict[str, Any], name: str) -> Iterator[Health]:
    """Settings of OpenClaw's that keep memory from the owner. They are the user's to change."""
    config = parse_config(document, settings)
    if at(document, "hooks", "internal", "enabled") is False:
        detail = "OpenClaw's hooks are switched off, so no prompt is given memory."
        yield Health("limited", detail, "openclaw config set hooks.internal.enabled true")
    if setting := why_no_tools(document, name):
        detail = f"The tools are left out: {setting} stops the plugin that keeps them from groups and strangers."
        yield Health("limited", detail, f"openclaw config unset {setting} && {CONNECT}")
    if config.channels() and not config.owners:
        detail = "No chat account is known to be the owner's, so no chat is given memory."
        yield Health("limited", detail, """openclaw config set commands.ownerAllowFrom '["CHANNEL:YOUR_ID"]'""")
    for agent in agents_here(settings, config):
        if others := config.others_in_main(agent):
            who = ", ".join(others[:5]).replace(":paired", " (whoever is paired)").replace(":*", " (anyone)")
            detail = f"The main conversation of {agent} is given no memory, as others can write to it: {who}."
            scope = "unset session.groupScope" if others[0] == "groups" else "set session.dmScope per-channel-peer"
            yield Health("limited", detail, f"openclaw config {scope}")


def _stale(settings: Settings, document: dict[str, Any], places: Places) -> Iterator[object]:
    yield from (file for file, text in places.programs().items() if not holds(file, text))
    yield from (file for file in (*places.records, places.skill) if not file.is_file())
    if places.link and places.link.socket != str(settings.socket):
        yield "The socket that the hook asks"
    for entry in needed_entries(document, places.name):
        value = at(document, *entry.path)
        program = at(value, "command")
        if value is None or at(value, "enabled") is False or (program and not shutil.which(str(program))):
            yield f"{entry} in OpenClaw's config"
