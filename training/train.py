"""Rebuild the classifier's weights and vocabulary from the training notes: `python -m training.train`."""

import re
import sys
import textwrap
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from paramemd.extract.classifier import WEIGHTS, feature_key, meanings
from paramemd.extract.features import features
from paramemd.extract.proper import VOCABULARY
from paramemd.model.lexicon import stem
from paramemd.model.text import fold
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from training.corpus import ARGUABLE, ROUTINE, read_notes

LETTERS = "PORAHCL"


def fit(inputs, labels):
    judged, kept = labels != ARGUABLE, ~np.isin(labels, [ARGUABLE, ROUTINE])
    keep = LogisticRegression(solver="liblinear", dual=True, max_iter=500).fit(inputs[judged], kept[judged])
    kind = LogisticRegression(C=3, max_iter=200).fit(inputs[kept], [LETTERS.index(label) for label in labels[kept]])
    return np.vstack([keep.coef_, kind.coef_]).T, np.hstack([keep.intercept_, kind.intercept_])


def main(cache):
    notes = read_notes()
    index = Index(Path(cache), Embedder())
    for number, note in enumerate(notes):
        index.put_passages(str(number), "", note.passages)
    dense = np.vstack([meanings(note.passages, index) for note in notes]) * 1.3
    found = [[feature_key(f) for f in features(p, note.profile)] for note in notes for p in note.passages]
    counter = CountVectorizer(analyzer=list, min_df=2, binary=True)
    words = counter.fit_transform(found) * 0.25
    labels = np.array([label for note in notes for label in note.labels])
    both, bias = fit(sparse.hstack([words, dense]).tocsr(), labels)
    alone, bias_alone = fit(words, labels)
    count = words.shape[1]
    np.savez_compressed(
        str(WEIGHTS),
        keys=counter.get_feature_names_out().astype(np.uint32),
        words=(both[:count] * 0.25).astype(np.float16),
        meanings=(both[count:] * 1.3).astype(np.float32),
        bias=bias,
        words_alone=(alone * 0.25).astype(np.float16),
        bias_alone=bias_alone,
    )
    lower = Counter(
        stem(fold(w))
        for n in notes
        for p in n.passages
        for w in re.findall(r"(?<!\S)[^\W\d_]+(?=[\s,.;:]\B|\s|$)", p.text)
        if w.islower()
    )
    Path(str(VOCABULARY)).write_text(textwrap.fill(" ".join(sorted(lower)), 120) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1] if len(sys.argv) > 1 else folder)
