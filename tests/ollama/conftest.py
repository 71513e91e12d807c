import asyncio

import pytest

from paramemd.extract.ollama.consultant import Consultant
from paramemd.settings import load_settings
from tests.support.fake_ollama import FakeOllama
from tests.support.verdicts import DictMemo, unsure


@pytest.fixture
def ollama():
    with FakeOllama() as fake:
        yield fake


def consultant_of(ollama, folder, memo, **flags):
    environ = {"XDG_CONFIG_HOME": str(folder), **ollama.environ}
    return Consultant(load_settings({"workspace": str(folder), **flags}, environ), memo)


@pytest.fixture(scope="session")
def calibrated(tmp_path_factory):
    """A memo that holds the fake's answers to the probes. A test that wants them asked changes the fake's digest."""

    async def calibrate(consultant):
        await consultant.settle([unsure("A line that has the model calibrated", 20)])
        await consultant.close()

    memo = DictMemo()
    with FakeOllama() as fake:
        asyncio.run(calibrate(consultant_of(fake, tmp_path_factory.mktemp("calibrated"), memo)))
    return memo


@pytest.fixture
async def consult(ollama, tmp_path, calibrated):
    """Makes consultants that share one memo, as the daemon's do from one start to the next."""
    memo, made = DictMemo(calibrated), []

    def make(**flags):
        made.append(consultant_of(ollama, tmp_path, memo, **flags))
        return made[-1]

    make.memo = memo
    yield make
    for consultant in made:
        await consultant.close()
