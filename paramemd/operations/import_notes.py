"""Copying another workspace's notes into this one's, where they are read like any others."""

import os
from pathlib import Path

from paramemd.files import file_state, write_file
from paramemd.model.passage import digest
from paramemd.sources.notes import MAX_NOTE_BYTES, find_notes
from paramemd.sources.secrets import mask
from paramemd.store.foreign.documents import read_text
from paramemd.store.foreign.haul import Haul


def notes_of(haul: Haul) -> dict[Path, str]:
    """Each note, with the path that it is to have in the notes folder."""
    pages = {file: f"imported/{entity}/{file.name}" for file, entity in haul.pages.items()}
    with_facts = {entity.file.parent for entity in haul.entities if entity.file not in haul.pages}
    notes = {folder / name: name for folder in haul.note_folders for name, _ in sorted(find_notes(folder))}
    # A summary only repeats the facts beside it.
    return pages | {file: name for file, name in notes.items() if file.parent not in with_facts}


def copy_note(folder: Path, file: Path, name: str, *, dry_run: bool) -> bool:
    """Whether it is new. No note is ever written over, so one whose name is taken gets another."""
    if file.resolve().is_relative_to(folder.resolve()):
        return False
    text = mask(read_text(file, MAX_NOTE_BYTES))
    usual = folder / name
    for target in (usual, usual.with_stem(f"{usual.stem}-imported-{digest(text)[:6]}")):
        if not os.path.lexists(target):
            if not dry_run:
                write_file(target, text.encode(), expected="")
            return True
        if file_state(target) and text in mask(target.read_text(encoding="utf-8-sig", errors="replace")):
            break
    return False
