"""When each scheduled job last ran. If the cache is deleted, each simply runs once more."""

import datetime
from typing import Literal

from paramemd.operations.workspace import Workspace

Job = Literal["checkpoint", "quick_decay", "full_decay"]
JOBS: tuple[Job, ...] = ("checkpoint", "quick_decay", "full_decay")


def record_run(ws: Workspace, job: Job) -> None:
    ws.roster.set_mark(f"ran {job}", datetime.datetime.now().astimezone().isoformat(timespec="seconds"))


def last_runs(ws: Workspace) -> dict[Job, str | None]:
    return {job: ws.roster.mark(f"ran {job}") or None for job in JOBS}
