"""`status` as it is with no daemon. A running one adds what only it knows."""

from paramemd import __version__
from paramemd.operations import intake
from paramemd.operations.methods import Request, Result
from paramemd.operations.runs import last_runs
from paramemd.operations.workspace import Workspace
from paramemd.sources.openclaw.conversations import Conversations


def status(ws: Workspace, request: Request) -> Result:
    intake.refill_ledger(ws)
    conversations, known = Conversations(ws.settings), overview(ws)
    unscanned = len(intake.changed_notes(ws)) + conversations.survey(ws.index.stamp)
    return known | {
        "running": False,
        "backlog": intake.backlog(ws, unscanned),
        "skipped": conversations.skipped_report(),
        "problems": known["problems"] + conversations.problems,
    }


def overview(ws: Workspace) -> Result:
    return {
        "version": __version__,
        "workspace": str(ws.settings.workspace),
        "extractor": ws.settings.extractor,
        "model": ws.settings.model,
        "search": "keywords and meaning" if ws.embedder.ready else "keywords alone",
        "last_runs": last_runs(ws),
        "problems": ws.all_problems(),
    }
