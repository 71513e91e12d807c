"""Fitting a linear model and saving it in the form that `paramemd.extract.classifier.predict` reads."""

from functools import cache

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from paramemd.extract.classifier import feature_key
from paramemd.search.embedder import Embedder, as_stored


class Vectors:
    """Stands in for the search index, and rounds each vector as that does."""

    def __init__(self):
        self.embedder = Embedder()
        self.embedder.fetch()
        self._embed = cache(self.embedder.embed)

    def vectors(self, passages):
        return as_stored(np.array([self._embed(passage.text) for passage in passages]))


def save_weights(file, found, dense, fit, *, word_scale=0.25, dense_scale=1.3):
    """`found` holds each line's features, and `dense` a row of numbers for each.

    `fit(inputs)` returns the coefficients, a column for each output, and the biases. It runs twice, since a second
    model on the words alone serves until the embeddings are downloaded. A smaller scale holds those weights back more.
    """
    counter = CountVectorizer(analyzer=lambda features: map(feature_key, features), min_df=2, binary=True)
    words = counter.fit_transform(found) * word_scale
    both, bias = fit(sparse.hstack([words, dense * dense_scale]).tocsr())
    alone, bias_alone = fit(words)
    count = words.shape[1]
    np.savez_compressed(
        str(file),
        keys=counter.get_feature_names_out().astype(np.uint32),
        words=(both[:count] * word_scale).astype(np.float16),
        meanings=(both[count:] * dense_scale).astype(np.float32),
        bias=bias.astype(np.float32),
        words_alone=(alone * word_scale).astype(np.float16),
        bias_alone=bias_alone.astype(np.float32),
    )
