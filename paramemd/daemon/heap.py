"""Giving freed memory back to the system.

glibc keeps the holes that freed arrays leave, and those of a growing index never fit the old ones again. Other C
libraries have neither of these calls, and give memory back by themselves.
"""

import asyncio
import ctypes

PAUSE_SECONDS = 5
_M_ARENA_MAX = -8

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")


def share_one_heap() -> None:
    """Otherwise each thread gets its own, and the free end of those is never given back."""
    if _IS_GLIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


async def give_back() -> None:
    await asyncio.sleep(PAUSE_SECONDS)
    if _IS_GLIBC:
        await asyncio.to_thread(_LIBC.malloc_trim, 0)
