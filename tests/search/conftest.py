import datetime

import pytest

from paramemd.search import ranking
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from paramemd.search.query import Query
from paramemd.sources.markdown import cut

TODAY = datetime.date(2026, 6, 17)


class Library:
    """An index with no workspace round it, searched on a fixed Wednesday."""

    def __init__(self, folder, embedder):
        self.folder = folder
        self.index = Index(folder, embedder)

    def write(self, day, text, embed=True):
        path = f"memory/{day}.md"
        self.index.put_passages(path, "stamp", cut(text, path, datetime.date.fromisoformat(day)))
        while embed and self.index.embed_some(100):
            pass

    def note(self, day, *bullets, embed=True):
        self.write(day, "".join(f"- {bullet}\n" for bullet in bullets), embed)

    def hits(self, query, **filters):
        return ranking.search(self.index, Query(query, **filters), TODAY)

    def found(self, query, **filters):
        return [hit.text for hit in self.hits(query, **filters)]


@pytest.fixture(scope="module")
def make_library(embedder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_CACHE", str(tmp_path_factory.mktemp("hub")))
        absent = Embedder()
    made = []

    def make(model=True, folder=None):
        made.append(Library(folder or tmp_path_factory.mktemp("index"), embedder if model else absent))
        return made[-1]

    yield make
    for library in made:
        library.index.close()


@pytest.fixture
def library(make_library):
    return make_library()
