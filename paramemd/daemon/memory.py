"""Giving freed memory back to the system."""

import asyncio
import ctypes

PAUSE_SECONDS = 5


async def give_back() -> None:
    """glibc keeps the holes that freed arrays leave, and those of a growing index never fit the old ones again.

    Other C libraries have no such call, and give memory back by themselves.
    """
    await asyncio.sleep(PAUSE_SECONDS)
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        await asyncio.to_thread(trim, 0)
