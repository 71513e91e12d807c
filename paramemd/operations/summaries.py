"""Drawing each entity's summary from its gist, and the memories' counterpart of one."""

import os
from collections.abc import Iterable

from paramemd.files import FileChanged, file_state
from paramemd.model.fact import Fact
from paramemd.model.gist import Gist
from paramemd.model.names import ARCHIVES
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.model.summary import generated_part, hand_written
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask
from paramemd.store import bootstrap_cache
from paramemd.store.para import SUMMARY, Unreadable


def redraw_due(ws: Workspace) -> int:
    """Draw each summary whose tiers have turned or whose file was changed, and count those that now differ."""
    with ws.locked():
        everything = ws.roster.mark("tiers") != repr(ws.tiers)
        due = [path for path, state in ws.roster.summaries(ws.today) if everything or state != _state(ws, path)]
        with ws.index.db.transaction():
            ws.roster.set_mark("tiers", repr(ws.tiers))
            # An archive's summary stays as it was left.
            return sum(redraw(ws, path, keep=path.startswith(f"{ARCHIVES}/")) for path in due)


def redraw(ws: Workspace, path: str, *, keep: bool = False, former: Iterable[Fact] = ()) -> bool:
    """Say if the summary changed. One that cannot be drawn stays due, and stops nothing else."""
    ws.problems.pop(f"summary {path}", None)
    try:
        if path == MEMORIES:
            _draw_bootstrap_cache(ws)
        elif (state := ws.state(path)) and state == ws.roster.stamp(path):
            return draw_summary(ws, path, keep=keep, former=former)
    except (FileChanged, Unreadable):
        pass
    except OSError as error:
        ws.problems[f"summary {path}"] = (
            f"The summary of {path} cannot be written ({error.strerror}). Make it writable."
        )
    return False


def draw_summary(
    ws: Workspace, path: str, addition: str = "", *, keep: bool = False, former: Iterable[Fact] = ()
) -> bool:
    """`addition` is a person's text. With `keep`, a summary that exists is taken as it is."""
    gist = _todays_gist(ws, path)
    before = after = _state(ws, path)
    if not (keep and before):
        after = ws.para.write_summary(path, generated_part(gist, ws.roster.linked_from(path)), addition, former)
    ws.roster.drew(path, after, gist.day, gist.next_turn())
    if after != before:
        ws.on_write()
    return after != before


def own_notes(ws: Workspace, shelf: Shelf) -> str:
    """What a person wrote in an entity's summary, fit to be shown."""
    return mask(hand_written(ws.para.read_summary(shelf.path), shelf).encode(errors="replace").decode())


def _todays_gist(ws: Workspace, path: str) -> Gist:
    gist = ws.roster.gist(path)
    if gist is None or gist.day > ws.today or gist.tiers != ws.tiers:
        ws.roster.put_gist(gist := Gist.of(ws.load(path), ws.tiers, ws.today, mask))
    ws.roster.put_figures(gist := gist.on(ws.today))
    return gist


def _draw_bootstrap_cache(ws: Workspace) -> None:
    limit = os.environ.get("OPENMEM_BOOTSTRAP_LIMIT", "")
    rows = ws.memories.rows(limit=int(limit) if limit.isdecimal() else 20)
    file = ws.settings.openmem_db.with_name(bootstrap_cache.NAME)
    bootstrap_cache.write_bootstrap_cache(file, [row | {"content": mask(str(row["content"]))} for row in rows])
    ws.roster.drew(MEMORIES, file_state(file), ws.today, None)


def _state(ws: Workspace, path: str) -> str:
    if path == MEMORIES:
        return file_state(ws.settings.openmem_db.with_name(bootstrap_cache.NAME))
    return ws.para.state(path, SUMMARY)
