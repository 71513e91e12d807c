import json
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def sample(tmp_path):
    """Copies one of the invented stores. Each holds Odile Marrable, her move from Paris to Berlin and a habit."""
    return lambda name, to=None: shutil.copytree(SAMPLES / name, to or tmp_path / name, dirs_exist_ok=True)


@pytest.fixture
def store(tmp_path):
    """Writes files into one foreign folder. What is not text is written as JSON."""

    def write(files):
        for name, content in files.items():
            file = tmp_path / "store" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "store"

    return write


@pytest.fixture
def take(home):
    return lambda path, **options: home.call("import", path=str(path), **options)
