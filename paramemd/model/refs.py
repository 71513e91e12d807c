"""Refs: `areas/people/alice#ali-001` is a fact, `12` a memory and `memory/2026-03-02.md:5` a line of a note."""

import re

from paramemd.model.record import MEMORIES


def split_ref(ref: str) -> tuple[str, str]:
    """The shelf and the id that a fact's or a memory's ref names."""
    shelf, _, fact_id = ref.strip().rpartition("#")
    return shelf.strip("/") or MEMORIES, fact_id


def line_ref(ref: str | int) -> tuple[str, int] | None:
    """The path and line, if the ref is a passage's."""
    found = re.fullmatch(r"(.+):(\d{1,15})", str(ref).strip())
    return (found[1], int(found[2])) if found else None


def is_entity(ref: str) -> bool:
    """Whether it is none of the three, and so can only name a whole entity."""
    return not (ref.strip().isdecimal() or "#" in ref.strip().rstrip("#") or line_ref(ref))
