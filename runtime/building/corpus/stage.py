"""The slow stages of a build that outlast an edit to the rules, behind the cache."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from lexc.runtime.building.cache import Cache
from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.merging import count_corpus
from lexc.runtime.building.corpus.spellings import TraditionalSample
from lexc.runtime.building.vectors.space import Vectors, VectorTuning
from lexc.runtime.files.compiled import Input
from lexc.runtime.files.reading.documents import Document, corpus_files, read_documents
from lexc.runtime.files.reading.text import STANDARD_INPUT, digest, extension, unless_unicode
from lexc.runtime.files.reading.wordlists import read_user_dictionary
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import Settings
from lexc.runtime.model.version import library_versions
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.segmenter import UserDictionary


@dataclass(frozen=True)
class CorpusStage:
    settings: Settings
    cache: Cache
    workers: Workers
    progress: Progress

    @cached_property
    def dictionary(self) -> UserDictionary:
        path = self.settings.user_dict
        return tuple(read_user_dictionary(path, unless_unicode(self.settings.encoding))) if path else ()

    def corpus(self, documents: Iterable[Document] | None) -> tuple[Corpus, list[Input]]:
        """The corpus of `documents`, or else of the files in the settings, and a record of what was read."""
        settings, dictionary = self.settings, self.dictionary
        tagged = settings.method.adjectives_only

        def count() -> Corpus:
            source = read_documents(settings.corpus, settings.layout) if documents is None else documents
            if settings.script == "simplified":
                return count_corpus(source, dictionary, self.workers, self.progress, tagged)
            sample = TraditionalSample()
            counted = count_corpus(sample.taken_from(source), dictionary, self.workers, self.progress, tagged)
            return replace(counted, traditional=sample.text())

        if documents is not None or self.is_stream:
            corpus = count()
            return corpus, [Input("corpus", "(stream)", corpus.fingerprint())]
        identity, inputs = self.identify()
        key = identity, settings.layout, settings.script, tagged, dictionary, library_versions()
        return self.cache.get(Corpus, key, count), inputs

    @property
    def is_stream(self) -> bool:
        """What can be read only once cannot be hashed first."""
        return any(p == STANDARD_INPUT or p.is_fifo() or p.is_char_device() for p in self.settings.corpus)

    def identify(self) -> tuple[object, list[Input]]:
        """The corpus's files as a key for the cache, and as a record."""
        self.progress("Reading")
        inputs, identity = [], []
        for path in self.settings.corpus:
            digests = [(extension(file), file.suffix.lower(), digest(file)) for file in corpus_files([path])]
            whole = hashlib.sha256(msgspec.json.encode(digests)).hexdigest() if path.is_dir() else digests[0][-1]
            inputs.append(Input("corpus", path.resolve().name, whole))
            identity.append((path.is_dir(), digests))
        return identity, inputs

    def vectors(self, corpus: Corpus, numbers: Numbers) -> Vectors:
        method, min_count = self.settings.trained_embedding, self.settings.min_count
        tuning = VectorTuning.of(numbers)

        def train() -> Vectors:
            self.progress(f"Training vectors ({method})")
            if method == "ppmi":
                from lexc.runtime.building.vectors.ppmi import train_ppmi

                return train_ppmi(corpus, min_count, tuning)
            from lexc.runtime.building.vectors.word2vec import train_word2vec

            return train_word2vec(corpus, min_count, self.progress)

        key = corpus.fingerprint(), method, min_count, tuning if method == "ppmi" else None, library_versions()
        return self.cache.get(Vectors, key, train)
