"""`bootstrap`: what OpenClaw's hook puts in a conversation's prompt."""

from typing import Any

from paramemd.operations.audience import why_withheld
from paramemd.operations.context import Context, context
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace
from paramemd.sources.openclaw.config import parse_config


class Bootstrap(Request):
    session_key: str
    config: dict[str, Any]
    """The one that the Gateway runs with. The daemon's environment could lead it to another file, or to none."""


def bootstrap(ws: Workspace, request: Bootstrap) -> Result:
    withheld = why_withheld(parse_config(request.config, ws.settings), request.session_key)
    return {"text": "" if withheld else context(ws, Context())["text"], "withheld": withheld}
