import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from paramemd.search.embedder import Embedder
from tests.support.home import Home

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_configure(config):
    """No test sees the user's own settings, workspace, qmd or OpenClaw. Only the embedding model is shared."""
    os.environ.setdefault(
        "HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "huggingface"))
    )
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in list(os.environ):
        if name.startswith(("PARA_", "OPENMEM_", "OPENCLAW_", "XDG_", "QMD_")):
            del os.environ[name]
    empty = tempfile.TemporaryDirectory(prefix="pm")
    config.add_cleanup(empty.cleanup)
    os.environ["XDG_CONFIG_HOME"] = empty.name


@pytest.fixture(scope="session")
def embedder():
    embedder = Embedder()
    if not embedder.ready:
        embedder.fetch()
    return embedder


@pytest.fixture
def home(embedder):
    with Home() as home:
        yield home
