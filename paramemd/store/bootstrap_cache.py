"""openmem-cache.json, the only file that OpenMem's own hook reads."""

import contextlib
import json
import time
from pathlib import Path

from paramemd.files import file_state, write_file
from paramemd.store.openmem import Row

NAME = "openmem-cache.json"


def write_bootstrap_cache(file: Path, rows: list[Row]) -> None:
    memories = [{key: row[key] for key in ("id", "content", "category", "importance")} for row in rows]
    with contextlib.suppress(ValueError, LookupError, TypeError):
        if (json.loads(file.read_bytes())["memories"] if file_state(file) else []) == memories:
            return
    write_file(file, json.dumps({"updated_at": int(time.time()), "memories": memories}, ensure_ascii=False).encode())
