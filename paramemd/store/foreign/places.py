"""From the folders of another store to an entity's place in para/."""

import re
from collections.abc import Sequence

from paramemd.model.names import ARCHIVES, FOLDERS, INBOX, slug

AREAS = "areas"
UNTYPED = "entities"

_GROUPS = {
    **dict.fromkeys(("people", "person", "persons", "contacts"), "people"),
    **dict.fromkeys(("companies", "company", "organizations", "organisations", "orgs"), "companies"),
    **dict.fromkeys(("projects", "project"), "projects"),
    **dict.fromkeys(("resources", "resource", "topics"), "resources"),
    **dict.fromkeys(("archives", "archive"), ARCHIVES),
    **dict.fromkeys(("areas", "area"), AREAS),
    INBOX: INBOX,
    UNTYPED: UNTYPED,
}


def group_of(folder: str) -> str:
    """What a folder such as `1 Projects` holds. Empty if it is not one that groups entities."""
    return _GROUPS.get(re.sub(r"^[\W\d_]+", "", folder).strip().lower(), "")


def type_in(folders: Sequence[str]) -> str:
    """The entity type that the innermost of these names gives, or an empty string."""
    return next((group for group in map(group_of, reversed(folders)) if group in FOLDERS), "")


def place_of(folders: Sequence[str], name: str, stated_type: str = "") -> str:
    """`folders` lie above the entity, outermost first. `stated_type` counts only where they give none."""
    groups = list(map(group_of, folders))
    if shelved := next((group for group in groups if group in (ARCHIVES, INBOX)), None):
        return f"{shelved}/{slug(name)}"
    kind = type_in([stated_type, *folders])
    if AREAS in groups and not kind:
        return "/".join([AREAS, *map(slug, [*folders[groups.index(AREAS) + 1 :], name])])
    return f"{FOLDERS[kind or 'resources']}/{slug(name)}"


def link_to(link: str) -> str:
    """`people/Jane` as `areas/people/jane`. What is no path to an entity stays as it is."""
    *folders, name = link.strip().strip("/").split("/")
    return place_of(folders, name) if ":" not in link and any(map(group_of, folders)) else link
