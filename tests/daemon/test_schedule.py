import asyncio
import datetime
import time
from zoneinfo import ZoneInfo

import pytest

from paramemd.daemon import schedule
from paramemd.daemon.schedule import Schedule


def ago(**span):
    return (datetime.datetime.now().astimezone() - datetime.timedelta(**span)).isoformat()


@pytest.fixture
async def running(monkeypatch):
    """A schedule, and the jobs that it has started."""
    monkeypatch.setattr(schedule, "CLOCK_CHECK_SECONDS", 0.01)
    started = []
    plan = Schedule(started.append)
    task = asyncio.create_task(plan.run())
    await asyncio.sleep(0)
    yield plan, started
    task.cancel()


async def test_the_defaults_are_the_specs(home, running):
    plan, started = running
    plan.plan(home.settings, {"quick_decay": ago(seconds=0), "full_decay": ago(seconds=0)})
    await asyncio.sleep(0.1)
    runs = {job: datetime.datetime.fromisoformat(at) for job, at in plan.next_runs().items()}
    assert started == []
    assert round((runs["checkpoint"].timestamp() - time.time()) / 60) == 30
    assert (runs["full_decay"].weekday(), runs["full_decay"].hour, runs["full_decay"].minute) == (6, 3, 0)


async def test_runs_that_were_missed_while_it_was_off_happen_once(home, running):
    plan, started = running
    plan.plan(home.settings, {"quick_decay": ago(days=30), "full_decay": ago(days=30)})
    await asyncio.sleep(0.2)
    assert sorted(started) == ["full_decay", "quick_decay"]


async def test_runs_that_were_slept_through_happen_once_on_waking(home, running, monkeypatch):
    class Later(datetime.datetime):
        @classmethod
        def now(cls, zone=None):
            return super().now(zone) + datetime.timedelta(days=15)

    plan, started = running
    plan.plan(home.settings, {})
    await asyncio.sleep(0.05)
    monkeypatch.setattr("apscheduler.schedulers.base.datetime", Later)
    await asyncio.sleep(0.3)
    assert sorted(started) == ["checkpoint", "full_decay", "quick_decay"]


async def test_a_clock_that_is_set_back_redraws_the_summaries(home, running, monkeypatch):
    plan, started = running
    plan.plan(home.settings, {})
    await asyncio.sleep(0.05)
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 86400)
    await asyncio.sleep(0.1)
    assert started == ["quick_decay"]


@pytest.mark.parametrize(("eve", "clock"), [("2026-03-28", "03:00"), ("2026-10-24", "03:30")])
def test_a_run_in_an_hour_that_summer_time_skips_or_repeats_is_not_lost(eve, clock):
    zone = ZoneInfo("Europe/Helsinki")
    now = datetime.datetime.fromisoformat(f"{eve}T12:00").replace(tzinfo=zone)
    run = schedule._cron("sun", clock, zone).get_next_fire_time(None, now)
    assert (run.date() - now.date()).days == 1
