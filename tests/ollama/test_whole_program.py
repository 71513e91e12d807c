from contextlib import closing

import pytest

from paramemd.extract.builtin import appraise
from paramemd.model.names import NameBook
from paramemd.model.profile import Profile
from paramemd.search.index import Index
from paramemd.sources.markdown import cut
from tests.support import labelled_note
from tests.support.fake_ollama import FakeOllama
from tests.support.home import Home
from tests.support.verdicts import DAY


def extract(fake=None):
    with Home() as home:
        home.env |= {"PARA_EXTRACTOR": "ollama", **fake.environ} if fake else {}
        home.write(labelled_note.PATH, labelled_note.TEXT)
        home.call("checkpoint")
        return labelled_note.stored(home)


@pytest.fixture(scope="module")
def by_the_built_in(embedder):
    return extract()


@pytest.mark.parametrize("seed", range(2))
def test_a_model_that_guesses_leaves_the_built_ins_facts_as_they_are(by_the_built_in, seed):
    with FakeOllama(seed=seed) as guesser:
        assert extract(guesser) == by_the_built_in
    assert guesser.chats


def test_a_model_that_knows_the_labels_puts_the_built_in_right(by_the_built_in, ollama):
    ollama.keeps = lambda asked: asked.rpartition("Line: ")[2] in labelled_note.LASTING
    mistakes = extract(ollama).keys() ^ labelled_note.LASTING
    assert len(mistakes) <= 1 < len(by_the_built_in.keys() ^ labelled_note.LASTING)


async def test_the_prompts_are_the_same_with_2000_entities_as_with_2(ollama, consult, embedder, tmp_path):
    passages = cut(labelled_note.TEXT, labelled_note.PATH, DAY)
    prompts = []
    with closing(Index(tmp_path, embedder)) as index:
        index.put_passages(labelled_note.PATH, "", passages)
        for entities in (2, 2000):
            ollama.digest, names = str(entities), NameBook()
            for number in range(entities):
                names.add(f"resources/topic-{number}", "resources", [f"Topic {number}"])
            await consult().settle([one for one in appraise(passages, index, names, Profile()) if not one.sure])
            assert ollama.asked
            prompts.append(ollama.chats)
            ollama.requests.clear()
    assert prompts[0] == prompts[1]
