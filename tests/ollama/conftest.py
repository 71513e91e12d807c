import pytest

from paramemd.extract.ollama.consultant import Consultant
from paramemd.settings import load_settings
from tests.support.fake_ollama import FakeOllama
from tests.support.verdicts import DictMemo


@pytest.fixture
def ollama():
    with FakeOllama() as fake:
        yield fake


@pytest.fixture
async def consult(ollama, tmp_path):
    """Makes consultants that share one memo, as the daemon's do from one start to the next."""
    memo, made = DictMemo(), []

    def make(**flags):
        environ = {"XDG_CONFIG_HOME": str(tmp_path), **ollama.environ}
        made.append(Consultant(load_settings({"workspace": str(tmp_path), **flags}, environ), memo))
        return made[-1]

    make.memo = memo
    yield make
    for consultant in made:
        await consultant.close()
