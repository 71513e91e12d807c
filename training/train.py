"""Rebuild the classifier's weights and vocabulary from the training notes: `python -m training.train`."""

import re
import textwrap
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from paramemd.extract.classifier import WEIGHTS, meanings
from paramemd.extract.features import features
from paramemd.extract.proper import VOCABULARY
from paramemd.model.lexicon import stem
from paramemd.model.text import fold
from training.corpus import ARGUABLE, ROUTINE, read_notes, without_headings
from training.weights import Vectors, save_weights

LETTERS = "PORAHCL"
"""The labels, in the order of the classifier's `KINDS`."""


def fit(labels, inputs):
    judged, kept = labels != ARGUABLE, ~np.isin(labels, [ARGUABLE, ROUTINE])
    keep = LogisticRegression(solver="liblinear", dual=True, max_iter=500, random_state=0)
    keep.fit(inputs[judged], kept[judged])
    kind = LogisticRegression(C=3, max_iter=200).fit(inputs[kept], [LETTERS.index(label) for label in labels[kept]])
    return np.vstack([keep.coef_, kind.coef_]).T, np.hstack([keep.intercept_, kind.intercept_])


def write_vocabulary(notes):
    texts = (passage.text for note in notes for passage in note.passages)
    words = {word for text in texts for word in re.findall(r"(?<!\S)[^\W\d_]+(?=[\s,.;:]\B|\s|$)", text)}
    stems = sorted({stem(fold(word)) for word in words if word.islower()})
    Path(str(VOCABULARY)).write_text(textwrap.fill(" ".join(stems), 120) + "\n", "utf-8")


def main():
    notes = read_notes()
    write_vocabulary(notes)
    notes += [bare for note in notes if (bare := without_headings(note))]
    found = [features(passage, note.profile) for note in notes for passage in note.passages]
    labels = np.array([label for note in notes for label in note.labels])
    dense = meanings([passage for note in notes for passage in note.passages], Vectors())
    save_weights(WEIGHTS, found, dense, partial(fit, labels))


if __name__ == "__main__":
    main()
