import pytest

from tests.support.fake_ollama import FakeOllama


@pytest.fixture
def home(home):
    home.entity("areas/people/ilse")
    return home


@pytest.fixture
def ollama(home):
    """Lines that the built-in extractor is unsure of wait for it."""
    with FakeOllama() as ollama:
        home.env |= ollama.environ | {"PARA_EXTRACTOR": "ollama"}
        yield ollama
