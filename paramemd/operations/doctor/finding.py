"""What one check found."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    check: str
    state: Literal["ok", "unused", "warning", "failed"]
    """`unused` is something optional that is absent or turned off."""
    detail: str
    fix: str = ""
    """A command."""
