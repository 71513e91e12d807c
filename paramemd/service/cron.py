"""Cron lines that still run the scripts which paramemd replaces."""

import re

from paramemd.errors import Problem
from paramemd.service.manager import run
from paramemd.sources.secrets import mask

_SCRIPTS = re.compile(r"\b(?:memory[-_]checkpoint|memory[-_]decay|auto_compress)\.py\b")


def leftover_lines() -> list[str]:
    try:
        table = run("crontab", "-l")
    except Problem:
        # There is no cron, or this user has no table.
        return []
    lines = (line.strip() for line in table.splitlines())
    return [mask(line) for line in lines if not line.startswith("#") and _SCRIPTS.search(line)]
