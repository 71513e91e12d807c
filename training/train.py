"""Rebuild the classifier's weights and vocabulary from the training notes: `python -m training.train`."""

import re
import textwrap
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from paramemd.extract.classifier import WEIGHTS, meanings
from paramemd.extract.features import features
from paramemd.extract.guards import is_barred
from paramemd.extract.proper import VOCABULARY
from paramemd.model.lexicon import stem
from paramemd.model.text import fold
from training.corpus import ARGUABLE, ROUTINE, read_notes, without_headings
from training.weights import Vectors, save_weights

LETTERS = "PORAHCL"
"""The labels, in the order of the classifier's `KINDS`."""
WEIGHT_OF_STYLE = {"agent": 1.5, "brief": 2.0}
"""By the start of a file's name. Notes in the style of real ones count for more than the tidy rest."""
OTHER_WEIGHT = 0.5
THRESHOLD, SLOPE = 0.06, 3.6
"""From the regression's scale to log odds. Set on the dev half of the real notes, which are harder than these."""


def fit(labels, weights, inputs):
    """Least squares ranks real lines better than a logistic loss does, and can learn from the arguable ones."""
    kept = ~np.isin(labels, [ARGUABLE, ROUTINE])
    keep = Ridge(alpha=0.7, solver="sparse_cg", tol=1e-3).fit(inputs, kept * 1.0 - (labels == ROUTINE), weights)
    kind = LogisticRegression(C=8, max_iter=200)
    kind.fit(inputs[kept], [LETTERS.index(label) for label in labels[kept]], weights[kept])
    coefficients = np.vstack([keep.coef_ * SLOPE, kind.coef_]).T
    return coefficients, np.hstack([(keep.intercept_ - THRESHOLD) * SLOPE, kind.intercept_])


def write_vocabulary(notes):
    texts = (passage.text for note in notes for passage in note.passages)
    words = {word for text in texts for word in re.findall(r"(?<!\S)[^\W\d_]+(?=[\s,.;:]\B|\s|$)", text)}
    stems = sorted({stem(fold(word)) for word in words if word.islower()})
    Path(str(VOCABULARY)).write_text(textwrap.fill(" ".join(stems), 120) + "\n", "utf-8")


def main():
    notes = read_notes()
    write_vocabulary(notes)
    notes += [bare for note in notes if (bare := without_headings(note))]
    lines = [
        (passage, features(passage, note.profile), label, WEIGHT_OF_STYLE.get(note.style, OTHER_WEIGHT))
        for note in notes
        for passage, label in zip(note.passages, note.labels, strict=True)
        if not is_barred(passage)
    ]
    passages, found, labels, weights = zip(*lines, strict=True)
    fitting = partial(fit, np.array(labels), np.array(weights))
    save_weights(WEIGHTS, found, meanings(passages, Vectors()), fitting, word_scale=0.14, dense_scale=0.5)


if __name__ == "__main__":
    main()
