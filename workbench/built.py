"""Opens a built lexicon, and finds the corpus behind it, which the lexicon names but never locates."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lexc.compiler.migration import open_lexicon
from lexc.runtime.building.cache import FOLDER, Cache
from lexc.runtime.files.compiled import Input
from lexc.runtime.files.reading.text import digest
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.model.settings import Settings, settings_from
from lexc.workbench.notes import read_note, write_note
from lexc.workbench.project import last_lexicon, no_lexicon, project_settings, rebuilding

if TYPE_CHECKING:
    from lexc.runtime.building.corpus.counts import Corpus
    from lexc.runtime.building.corpus.stage import CorpusStage
    from lexc.runtime.building.vectors.space import Vectors
    from lexc.workbench.review.survey import Survey

_ROLES = ("corpus", "user-dict", "vectors")
_LAYOUT = ("text-column", "label-column", "encoding", "segmented", "min-count", "embedding")


def remember_sources(lexicon: Lexicon, settings: Settings) -> None:
    """Notes in the cache where a build's inputs lie, so that no later command has to ask."""
    paths = [("corpus", path) for path in settings.corpus] + settings.files()
    if settings.corpus or settings.vectors:
        write_note("sources", _sources(lexicon), [(role, str(path)) for role, path in paths])


def _sources(lexicon: Lexicon) -> list[Input]:
    return lexicon.compiled.provenance.inputs_of(*_ROLES)


class BuiltLexicon:
    """The lexicon at `path`, by default the last that was built. `tell` hears what could not be found."""

    def __init__(
        self, path: Path | None, corpus: tuple[Path, ...], tell: Callable[[str], None], progress: Progress = silent
    ) -> None:
        self._project = project_settings()
        found = path or last_lexicon(self._project)
        if found is None:
            raise no_lexicon(self._project)
        self.path, self.lexicon = found, open_lexicon(found)
        self._provenance = self.lexicon.compiled.provenance
        self._given, self._tell, self._progress = corpus, tell, progress

    @property
    def lost_corpus(self) -> str | None:
        """The name of a corpus that the lexicon was built from, and that cannot be found."""
        names = (source.name for source in self._provenance.inputs_of("corpus"))
        return None if self._settings.corpus else next(names, None)

    def inputs(self) -> list[Path]:
        settings = self._settings
        return [self.path, *settings.corpus, *(path for _, path in (*settings.files(), *self._project.files()))]

    def survey(self) -> "Survey | None":
        from lexc.runtime.building.corpus.passages import PassageReader
        from lexc.workbench.review.survey import Survey

        reader = PassageReader(self._stage.workers, self._stage.cache)
        return Survey(self.lexicon, self._corpus, reader) if self._corpus else None

    def vectors(self) -> "Vectors | None":
        corpus, path = self._corpus, self._settings.vectors
        if path:
            from lexc.runtime.building.vectors.files import read_vectors

            seeds = [seed for side in self._provenance.seeds.values() for seed in side]
            words = self.lexicon.by_normal_form if self._provenance.inputs_of("words") else {}
            try:
                return read_vectors(path, {*seeds, *words, *(corpus.words if corpus else ())})
            except InputError as error:
                self._tell(f"The map is left out: {error}")
        elif corpus and self._provenance.settings.get("embedding") in ("ppmi", "word2vec"):
            return self._stage.vectors(corpus, self.lexicon.program.tuned)
        return None

    @cached_property
    def _corpus(self) -> "Corpus | None":
        recorded = self._provenance.inputs_of("corpus")
        if not self._settings.corpus:
            if lost := self.lost_corpus:
                self._tell(f"Nothing is quoted, since the corpus was not found: {lost}. Name it with --corpus.")
            return None
        corpus, read = self._stage.corpus(None)
        if [s.sha256 for s in read] != [s.sha256 for s in recorded]:
            advice = "" if self._given else f" To bring it up to date, run {rebuilding(self.path)}."
            self._tell(f"These are not the very texts that {self.path} was built from.{advice}")
        return corpus

    @cached_property
    def _stage(self) -> "CorpusStage":
        from lexc.runtime.building.corpus.stage import CorpusStage
        from lexc.runtime.shards.workers import Workers, available_cores

        cache = Cache(Path(FOLDER) if Path(FOLDER).is_dir() else None)
        return CorpusStage(self._settings, cache, Workers(available_cores()), self._progress)

    @cached_property
    def _settings(self) -> Settings:
        recorded = self._provenance.settings
        values: dict[str, Any] = {name: recorded[name] for name in _LAYOUT if recorded.get(name) not in (None, "file")}
        dictionary, vectors = self._located("user-dict"), self._located("vectors")
        return replace(
            settings_from(values, str(self.path)),
            corpus=self._given or self._located("corpus"),
            user_dict=dictionary[0] if dictionary else None,
            vectors=vectors[0] if vectors else None,
        )

    def _located(self, role: str) -> tuple[Path, ...]:
        """From the cache's note, or lexc.toml, or else files beside the lexicon that have the recorded hashes."""
        recorded = self._provenance.inputs_of(role)
        note = read_note("sources", _sources(self.lexicon), list[tuple[str, str]])
        noted = [(kind, Path(path)) for kind, path in note or ()]
        for pairs in (noted, [*(("corpus", path) for path in self._project.corpus), *self._project.files()]):
            paths = tuple(path for kind, path in pairs if kind == role and (path.is_file() or path.is_dir()))
            if [path.name if role != "corpus" else path.resolve().name for path in paths] == [s.name for s in recorded]:
                return paths
        with suppress(OSError, ValueError, InputError):
            paths = tuple(self.path.with_name(source.name) for source in recorded)
            if all(p.is_file() and digest(p) == source.sha256 for p, source in zip(paths, recorded, strict=True)):
                return paths
        return ()
