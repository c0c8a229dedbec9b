"""Trains word2vec with gensim, repeatably."""

from itertools import count
from typing import Any

import numpy as np

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress

DIMENSIONS = 200
# Gensim's five passes of CBOW leave a small corpus no better than chance.
_TOKENS_TO_SEE = 5_000_000
_FEWEST_PASSES, _MOST_PASSES = 3, 30


def train_word2vec(corpus: Corpus, min_count: int, progress: Progress) -> Vectors:
    if not (np.bincount(corpus.tokens) >= min_count).any():
        return Vectors((), np.zeros((0, DIMENSIONS), np.float32))
    gensim = import_gensim()
    passes = min(max(round(_TOKENS_TO_SEE / len(corpus.tokens)), _FEWEST_PASSES), _MOST_PASSES)
    spelled = np.array(corpus.words, object)[corpus.tokens]
    passages = [passage.tolist() for passage in np.split(spelled, np.cumsum(corpus.lengths)[:-1])]
    reporter = gensim.models.callbacks.CallbackAny2Vec()
    begun = count(1)
    reporter.on_epoch_begin = lambda model: progress(f"Training word2vec: pass {next(begun)} of {passes}")
    model = gensim.models.Word2Vec(
        passages,
        vector_size=DIMENSIONS,
        sg=1,
        min_count=min_count,
        epochs=passes,
        seed=1,
        workers=1,  # More than one is not repeatable.
        callbacks=[reporter],
    )
    return Vectors(tuple(model.wv.index_to_key), model.wv.vectors)


def import_gensim() -> Any:
    try:
        import gensim
    except ImportError as error:
        raise InputError("word2vec needs gensim: pip install gensim (it has wheels up to Python 3.13).") from error
    return gensim
