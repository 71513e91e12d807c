"""Rebuild the chat classifier's weights from the training conversations: `python -m training.chat.train`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.linear_model import LogisticRegression

from paramemd.extract.chat.intent import INTENTS, WEIGHTS, meanings, signs
from paramemd.extract.chat.verdicts import read_remarks
from paramemd.extract.surroundings import Surroundings
from paramemd.model.names import NameBook
from paramemd.model.profile import Profile
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from training.chat.corpus import ARGUABLE, TRAINING, read_chats
from training.weights import save_weights


def examples(chat, path, index):
    """The remarks that the classifier would be given, each with its intent."""
    passages, lines = zip(*chat.passages(path), strict=True)
    index.put_passages(path, "", passages)
    around = Surroundings(index, NameBook(), Profile((chat.owner,) if chat.owner else ()))
    for passage, line, found in zip(passages, lines, read_remarks(passages, around), strict=True):
        parts = found.parts(passage)
        if line.intent == "rule":
            parts = [part for part in parts if part.text == found.whole]
        elif line.intent != "nothing":
            # The label does not say which of several statements it is for.
            parts = parts[: len(found.statements)][:1]
        yield from ((part, line.intent) for part in parts if line.intent != ARGUABLE)


def train(chats, index, file):
    remarks, intents = zip(
        *(pair for at, chat in enumerate(chats) for pair in examples(chat, str(at), index)), strict=True
    )

    def fit(inputs):
        model = LogisticRegression(C=5, max_iter=500).fit(inputs, [INTENTS.index(intent) for intent in intents])
        return model.coef_.T, model.intercept_

    save_weights(file, list(map(signs, remarks)), meanings(remarks, index), fit)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        train(read_chats(*TRAINING), Index(Path(folder), Embedder()), WEIGHTS)
