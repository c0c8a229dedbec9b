"""A whole build, stage by stage: from a compiled program and the user's inputs to a lexicon."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from lexc.runtime.building.cache import Cache
from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.spellings import traditional_spellings
from lexc.runtime.building.corpus.stage import CorpusStage
from lexc.runtime.building.deciding.decisions import Decisions, Material
from lexc.runtime.building.evidence.embedding import SEEDS_A_SIDE, Seeds, SeedSimilarity, choose_seeds
from lexc.runtime.building.vectors.files import read_vectors
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.engine.weighing.types import with_types
from lexc.runtime.files.compiled import Compiled, Input, Provenance
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.files.reading.text import STANDARD_INPUT, digest, unless_unicode
from lexc.runtime.files.reading.thesaurus import read_thesaurus
from lexc.runtime.files.reading.wordlists import read_words
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import NEGATIVE_SEEDS, POSITIVE_SEEDS, Program
from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.model.settings import Settings
from lexc.runtime.model.version import VERSION, library_versions
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.script import normalize_all
from lexc.runtime.text.segmenter import UserDictionary

_NAMED_IN_A_NOTE = 30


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
        material = Material(self.program, self.corpus, asked, synonyms, self._similarity(), self._labels(), settings)
        self.progress("Weighing the evidence")
        decisions = self._decide(material)
        entries = self._finish(decisions, dict(zip(words or (), asked or (), strict=True)), stage.dictionary)
        self._record_counts(decisions)
        versions = {"lexc": VERSION, **library_versions()}
        provenance = Provenance(
            versions, settings.without_paths(), tuple(inputs), self._counts, self._seeds, tuple(self._notes)
        )
        return Lexicon(
            Compiled(
                preset=settings.preset,
                provenance=provenance,
                entries=entries,
                set_aside=tuple(with_types(decisions.set_aside, decisions.engine)),
                corrected=decisions.corrected,
                user_dictionary=stage.dictionary,
                program=self.program,
            )
        )

    def _vectors(self, stage: CorpusStage, asked: list[str], inputs: list[Input]) -> Vectors | None:
        path = self.settings.vectors
        if path is None:
            return stage.vectors(self.corpus) if self.corpus and self.settings.trained_embedding != "none" else None
        self.progress(f"Reading {path.name}")
        seeds = [*self.program.members(POSITIVE_SEEDS), *self.program.members(NEGATIVE_SEEDS)]
        wanted = {*asked, *seeds, *(self.corpus.words if self.corpus else ())}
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
        frequencies = dict(zip(self.corpus.words, self.corpus.counts.tolist(), strict=True)) if self.corpus else {}
        seeds = choose_seeds(self.program, self.vectors, frequencies, self.own_seeds)
        self._seeds = seeds._asdict()
        if not self._seeds_suffice(seeds):
            return None
        return SeedSimilarity(self.vectors, seeds, centre=self.settings.preset != "cswp")

    def _seeds_suffice(self, seeds: Seeds) -> bool:
        settings = self.settings
        lacking = f"occur fewer than {settings.min_count} times in the corpus"
        if settings.vectors:
            lacking = f"are not in {settings.vectors.name}"
        for name, chosen in ((POSITIVE_SEEDS, seeds.positive), (NEGATIVE_SEEDS, seeds.negative)):
            listed = self.program.members(name)
            if not chosen and (settings.preset == "cswp" or (listed and self.own_seeds.issuperset(listed))):
                cause = f"its seeds ({_some(listed)}) {lacking}" if listed else "the list is empty"
                raise InputError(f"no seed is left in `{name}`: {cause}. Add seeds to that list, or give more texts.")
        short = settings.preset == "cswp" and min(len(seeds.positive), len(seeds.negative)) < SEEDS_A_SIDE
        if missing := [seed for seed in seeds.missing if short or seed in self.own_seeds]:
            missing.sort(key=lambda seed: seed not in self.own_seeds)
            self._notes.append(f"These seeds {lacking}, and were not used: {_some(missing, len(self.own_seeds))}")
        if not (seeds.positive and seeds.negative):
            self._notes.append("Word vectors were not used: too few seeds occur on one side.")
        return bool(seeds.positive and seeds.negative)

    def _labels(self) -> list[int] | None:
        """The polarity of each of the corpus's label names."""
        if not self.corpus or self.corpus.label_names == ("",):
            if self.settings.label_column:
                raise InputError(f"no text has a label in the column {self.settings.label_column}.")
            return None
        if self.settings.preset == "cswp":
            self._notes.append("The labels were not used: CSWP is unsupervised.")
            return None
        sides = label_polarities(self.corpus.label_names, self.settings.positive_label, self.settings.negative_label)
        positive, negative = ([label for label, found in sides.items() if found == side] for side in (1, -1))
        if not (positive and negative):
            raise InputError(f"the labels ({_some(sides).strip()}) must include both positive and negative ones.")
        self._notes.append(f"Labels read as positive: {_some(positive)}; as negative: {_some(negative)}")
        return list(sides.values())

    def _decide(self, material: Material) -> Decisions:
        if self.settings.preset == "cswp":
            from lexc.runtime.building.deciding.cswp import decide_by_cswp

            if not material.synonyms and not self.program.thesaurus:
                self._notes.append("The synonym fallback had no thesaurus; give one with --synonyms.")
            return decide_by_cswp(material)
        from lexc.runtime.building.deciding.weighed import decide_by_weighing

        return decide_by_weighing(material)

    def _finish(self, decisions: Decisions, spellings: dict[str, str], dictionary: UserDictionary) -> tuple[Entry, ...]:
        """Keeps and spells the entries: listed words as they were given, and the rest in the chosen script."""
        asked = set(spellings.values())
        kept = (entry for entry in decisions.entries if entry.kind != "neutral" or entry.word in asked)
        typed = {entry.word: entry for entry in with_types(kept, decisions.engine)}
        others = [entry for word, entry in typed.items() if word not in asked]
        if self.settings.script == "traditional":
            sample = self.corpus.traditional if self.corpus else ""
            spelled = traditional_spellings([entry.word for entry in others], sample, dictionary)
            others = [replace(entry, word=spelled[entry.word]) for entry in others]
        listed = [replace(typed[normal], word=given) for given, normal in spellings.items()]
        unique = {entry.word: entry for entry in (*others, *listed)}
        return tuple(sorted(unique.values(), key=lambda e: (not e.frequency, -e.score, -e.frequency, e.word)))

    def _record_counts(self, decisions: Decisions) -> None:
        if corpus := self.corpus:
            self._counts.update(texts=corpus.documents, duplicates=corpus.duplicates, empty=corpus.empty)
            self._counts.update(tokens=corpus.total_tokens, sampled_tokens=len(corpus.tokens))
        if decisions.corrected:
            flips = [f"{word} ({score:+.2f})" for word, score in decisions.corrected.items()]
            self._notes.append(f"The corpus overturned the general polarity of: {_some(flips)}")


def _some(words: Iterable[str], at_least: int = 0) -> str:
    words = list(words)
    shown = max(_NAMED_IN_A_NOTE, at_least)
    return " ".join(words[:shown]) + (f" and {len(words) - shown} more" if len(words) > shown else "")
