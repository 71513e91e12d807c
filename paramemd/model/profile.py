"""Who the owner and the agent are."""

from msgspec import Struct


class Profile(Struct, frozen=True):
    owner: tuple[str, ...] = ()
    """The names that USER.md gives, fullest first."""
    agent: tuple[str, ...] = ()
    """The names that IDENTITY.md gives."""
