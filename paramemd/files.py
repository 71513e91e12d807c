"""Files as paramemd writes them: whole or not at all, private, and never over someone else's change."""

import os
import stat
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

SAVING_SECONDS = 0.1


class FileChanged(Exception):
    """Someone else wrote the file after it was read. The change must be made again, on their version."""


def file_state(file: str | Path) -> str:
    """It changes when the file does. Empty for anything but a regular file, as opening a FIFO would hang."""
    try:
        return _state(os.stat(file))  # noqa: PTH116 (a Path costs more than the call)
    except OSError:
        return ""


def saved_state(file: str | Path) -> str:
    """An editor that saves in place empties the file first, so an empty one is given a moment to be filled."""
    if not (state := file_state(file)).startswith("0:"):
        return state
    time.sleep(SAVING_SECONDS)
    return file_state(file)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def write_file(file: Path, content: bytes, *, expected: str | None = None, sync: bool = True) -> str:
    """Replace a file, keeping its mode, if its state is still `expected`. Return its new state."""
    file = file.resolve() if file.is_symlink() else file
    make_folder(file.parent)
    # A fixed name, so that what a crash leaves behind goes at the next write.
    draft = file.with_name(f".{file.name}.part")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as stream:
            stream.write(content)
            stream.flush()
            with suppress(FileNotFoundError):
                os.fchmod(stream.fileno(), stat.S_IMODE(file.stat().st_mode))
            if sync:
                os.fsync(stream.fileno())
            if expected is not None and file_state(file) != expected:
                raise FileChanged(file)
            os.replace(draft, file)  # noqa: PTH105 (the method makes a Path, and decay writes hundreds of files)
            state = _state(os.fstat(stream.fileno()))
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    if sync:
        sync_folder(file.parent)
    return state


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _state(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_ctime_ns}:{status.st_ino}" if stat.S_ISREG(status.st_mode) else ""
