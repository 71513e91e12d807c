"""`init`: make what a workspace lacks, and overwrite nothing."""

from pathlib import Path

from paramemd.errors import Problem
from paramemd.files import make_folder, write_file
from paramemd.model.names import ARCHIVES, FOLDERS, INBOX
from paramemd.operations.methods import Result
from paramemd.settings import Settings
from paramemd.store.openmem import OpenMem


def init(settings: Settings) -> Result:
    folders = [settings.memory_dir, *(settings.para_dir / name for name in (*FOLDERS.values(), ARCHIVES, INBOX))]
    readme = settings.para_dir / "README.md"
    missing = [path for path in (*folders, readme, settings.openmem_db) if not path.exists()]
    try:
        for folder in folders:
            make_folder(folder)
        if readme in missing:
            write_file(readme, Path(__file__).with_name("para_readme.md").read_bytes(), expected="")
        if settings.openmem_db in missing:
            memories = OpenMem(settings.openmem_db)
            with memories.writing():
                pass
            memories.close()
    except OSError as error:
        raise Problem(
            f"Cannot make {error.filename} ({error.strerror}). Check that place, or choose another."
        ) from error
    return {"workspace": str(settings.workspace), "created": list(map(str, missing))}
