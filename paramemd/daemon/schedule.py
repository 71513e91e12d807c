"""The timed jobs. One that was missed while the machine slept or was off runs once, at wake or start."""

import asyncio
import datetime
import time
from collections.abc import Callable, Mapping

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.cron import CronTrigger
from apscheduler.triggers.interval import IntervalTrigger

from paramemd.operations.runs import JOBS, Job
from paramemd.settings import Settings

CLOCK_CHECK_SECONDS = 20.0
JUMP_SECONDS = 60


class Schedule:
    def __init__(self, start: Callable[[Job], None]) -> None:
        self._start = start
        self._settings: Settings | None = None
        self._scheduler = AsyncIOScheduler(job_defaults={"coalesce": True, "misfire_grace_time": None})

    def plan(self, settings: Settings, last_runs: Mapping[Job, str | None]) -> None:
        """A job that is not in `last_runs` has missed nothing. One that has never run is due."""
        self._settings = settings
        zone = self._scheduler.timezone
        now = datetime.datetime.now(zone)
        day, full_at = settings.full_decay_at.lower().split()
        triggers = {
            "checkpoint": IntervalTrigger(minutes=settings.checkpoint_minutes, timezone=zone),
            "quick_decay": _cron("*", settings.quick_decay_at, zone),
            "full_decay": _cron(day[:3], full_at, zone),
        }
        for job in JOBS:
            due = triggers[job].get_next_fire_time(None, now)
            # Every start scans anyway, so a checkpoint has nothing to make up.
            if job != "checkpoint" and job in last_runs:
                last = last_runs[job]
                after = last and datetime.datetime.fromisoformat(last) + datetime.timedelta(seconds=1)
                due = min(due, triggers[job].get_next_fire_time(None, after)) if after else now
            if self._scheduler.get_job(job):
                self._scheduler.remove_job(job)
            self._scheduler.add_job(self._fire, triggers[job], (job,), id=job, next_run_time=max(due, now))

    def next_runs(self) -> dict[str, str]:
        return {job.id: job.next_run_time.isoformat(timespec="seconds") for job in self._scheduler.get_jobs()}

    async def run(self) -> None:
        self._scheduler.start()
        try:
            while True:
                offset = time.time() - time.monotonic()
                await asyncio.sleep(CLOCK_CHECK_SECONDS)
                # The loop's timers stand still while the machine sleeps, and know nothing of a clock that is set back.
                if self._settings and time.time() - time.monotonic() < offset - JUMP_SECONDS:
                    self.plan(self._settings, {})
                    self._start("quick_decay")
                self._scheduler.wakeup()
        finally:
            self._scheduler.shutdown(wait=False)

    async def _fire(self, job: Job) -> None:
        self._start(job)


def _cron(day: str, clock: str, zone: datetime.tzinfo) -> CronTrigger:
    hour, minute = map(int, clock.split(":"))
    return CronTrigger(day_of_week=day, hour=hour, minute=minute, timezone=zone)
