"""A whole build, stage by stage: from a compiled program and the user's inputs to a lexicon."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lexc.runtime.building.aspects import with_aspects
from lexc.runtime.building.cache import Cache
from lexc.runtime.building.choices import with_adapted_choices
from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.passages import PassageReader
from lexc.runtime.building.corpus.stage import CorpusStage
from lexc.runtime.building.deciding.cswp import decide_by_cswp
from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.building.deciding.weighed import decide_by_weighing
from lexc.runtime.building.entries import finished_entries
from lexc.runtime.building.evidence.embedding import SeedSimilarity
from lexc.runtime.building.labels import Labels, read_labels
from lexc.runtime.building.neutral_band import with_labelled_band
from lexc.runtime.building.pairs import with_targets_and_pairs, without_hiding_cues
from lexc.runtime.building.seeds import check_seeds, choose_seeds, listed_seeds
from lexc.runtime.building.vectors.files import read_vectors
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.engine.weighing.types import with_types
from lexc.runtime.files.compiled import Compiled, Input, Provenance
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.files.reading.text import STANDARD_INPUT, digest, unless_unicode
from lexc.runtime.files.reading.thesaurus import read_thesaurus
from lexc.runtime.files.reading.wordlists import read_words
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import Program
from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.model.settings import Settings
from lexc.runtime.model.version import VERSION, library_versions
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize_all


@dataclass
class Build:
    """One run. Only `settings`, `program` and the inputs affect the result."""

    settings: Settings
    program: Program
    rule_digests: dict[str, str] = field(default_factory=dict)
    own_seeds: frozenset[str] = frozenset()
    cache: Cache = field(default_factory=Cache)
    workers: Workers = field(default_factory=Workers)
    progress: Progress = silent
    allow_pickle: bool = False

    corpus: Corpus | None = field(default=None, init=False)
    vectors: Vectors | None = field(default=None, init=False)
    _notes: list[str] = field(default_factory=list, init=False)
    _counts: dict[str, int] = field(default_factory=dict, init=False)
    _seeds: dict[str, list[str]] = field(default_factory=dict, init=False)

    def run(self, documents: Iterable[Document] | None = None, words: Sequence[str] | None = None) -> Lexicon:
        """`documents` and `words` take the place of the files that the settings name."""
        settings = self.settings
        inputs = [Input("rules", name, sha256) for name, sha256 in self.rule_digests.items()]
        beside = unless_unicode(settings.encoding)
        if words is None and settings.words:
            words = read_words(settings.words, beside if settings.corpus else settings.encoding)
        if words is not None:
            if not words:
                raise InputError(f"{settings.words or 'the word list'} holds no words.")
            name = settings.words.name if settings.words else "(list)"
            inputs.append(Input("words", name, hashlib.sha256("\n".join(words).encode()).hexdigest()))
        synonyms = tuple(group for path in settings.synonyms for group in read_thesaurus(path, beside))
        inputs += [
            Input(role, path.name, digest(path))
            for role, path in settings.files()
            if role != "words" and path != STANDARD_INPUT
        ]
        stage = CorpusStage(settings, self.cache, self.workers, self.progress)
        if documents is not None or settings.corpus:
            self.corpus, corpus_inputs = stage.corpus(documents)
            inputs += corpus_inputs
        asked = None if words is None else normalize_all(words)
        self.vectors = self._vectors(stage, asked or [], inputs)
        similarity, labels = self._similarity(), self._labels()
        given = BuildInputs(
            self.program,
            self.corpus,
            asked,
            synonyms,
            similarity,
            labels.sides,
            settings,
            stage.dictionary,
            PassageReader(self.workers, self.cache),
        )
        self.progress("Weighing the evidence")
        decisions = (decide_by_weighing if settings.method.weighs else decide_by_cswp)(given)
        listed = dict(zip(words or (), asked or (), strict=True))
        entries = finished_entries(decisions, given, listed)
        self._record(decisions)
        program = self.program.with_numbers(decisions.numbers)
        if decisions.read:
            program, notes = with_targets_and_pairs(program, decisions.read)
            entries = without_hiding_cues(entries, program, listed)
            self._notes += notes
        program, notes = with_aspects(program, self.corpus, settings)
        self._notes += notes
        versions = {"lexc": VERSION, **library_versions()}
        provenance = Provenance(
            versions, settings.without_paths(), tuple(inputs), self._counts, self._seeds, tuple(self._notes)
        )
        lexicon = Lexicon(
            Compiled(
                preset=settings.preset,
                provenance=provenance,
                entries=entries,
                set_aside=tuple(with_types(decisions.set_aside, decisions.engine)),
                corrected=decisions.corrected,
                user_dictionary=stage.dictionary,
                program=program,
            )
        )
        if not self.corpus:
            return lexicon
        return with_adapted_choices(with_labelled_band(lexicon, self.corpus, labels), self.corpus)

    def _vectors(self, stage: CorpusStage, asked: list[str], inputs: list[Input]) -> Vectors | None:
        path = self.settings.vectors
        if path is None:
            # Vectors serve the seeds, and a file of categories alone has none.
            has_use = listed_seeds(self.program) or not self.program.categories
            trains = self.settings.trained_embedding != "none" and has_use
            return stage.vectors(self.corpus, self.program.tuned) if self.corpus and trains else None
        self.progress(f"Reading {path.name}")
        wanted = {*asked, *listed_seeds(self.program), *(self.corpus.words if self.corpus else ())}
        key = [source.sha256 for source in inputs if source.role == "vectors"], sorted(wanted)
        # Gensim's format keeps its numbers in further files, which the hash does not cover.
        cache = Cache() if self.allow_pickle or path == STANDARD_INPUT else self.cache
        vectors = cache.get(Vectors, key, lambda: read_vectors(path, wanted, self.allow_pickle))
        if vectors.broken_rows:
            self._notes.append(f"Broken rows skipped in {path.name}: {vectors.broken_rows:,}.")
        return vectors

    def _similarity(self) -> SeedSimilarity | None:
        if self.vectors is None:
            return None
        seeds = choose_seeds(self.program, self.vectors, self.corpus, self.own_seeds, self.settings.method)
        self._seeds = seeds._asdict()
        self._notes += check_seeds(seeds, self.program, self.own_seeds, self.settings)
        if not (seeds.positive and seeds.negative):
            return None
        return SeedSimilarity(self.vectors, seeds, centre=self.settings.method.centres_vectors)

    def _labels(self) -> Labels:
        settings, corpus = self.settings, self.corpus
        if settings.label_column and not (corpus and corpus.is_labelled):
            raise InputError(f"no text has a label in the column {settings.label_column}.")
        if corpus is None:
            return Labels(np.zeros(0, np.int8), [], np.zeros(0, bool))
        labels = read_labels(corpus, settings.method, settings.positive_label, settings.negative_label)
        self._notes += labels.notes
        return labels

    def _record(self, decisions: Decisions) -> None:
        if corpus := self.corpus:
            self._counts.update(texts=corpus.documents, duplicates=corpus.duplicates, empty=corpus.empty)
            self._counts.update(tokens=corpus.total_tokens, sampled_tokens=len(corpus.tokens))
        self._notes += decisions.notes
        if decisions.corrected:
            flips = [f"{word} ({score:+.2f})" for word, score in decisions.corrected.items()]
            self._notes.append(f"The corpus overturned the general polarity of: {first_few(flips)}")
