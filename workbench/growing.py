"""Joins the compiler to the growing of categories, for the command line and the Python interface."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from lexc.compiler.compilation import compile_for, compile_rules
from lexc.compiler.sources import pack_path
from lexc.runtime.building.corpus.stage import CorpusStage
from lexc.runtime.building.growing.proposals import Grower
from lexc.runtime.building.growing.usage import Usage, UsageTuning, gather_usage
from lexc.runtime.files.atomic import refuse_overwriting
from lexc.runtime.files.reading.documents import Document, corpus_files, read_documents
from lexc.runtime.files.reading.text import unless_unicode
from lexc.runtime.files.reading.thesaurus import read_thesaurus
from lexc.runtime.files.reading.values import as_words
from lexc.runtime.files.reading.wordlists import tidy_words
from lexc.runtime.model.categories import Category, Members
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import Program
from lexc.runtime.model.proposal import Proposal
from lexc.runtime.model.settings import Settings
from lexc.runtime.model.version import library_versions
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize_all, to_traditional
from lexc.workbench.building import Environment
from lexc.workbench.review.ownership import is_own


class Growing:
    """Making one compiles the rules and checks the request, so that mistakes show before the long work."""

    def __init__(
        self,
        settings: Settings,
        environment: Environment,
        tell: Callable[[object], None],
        names: Sequence[str] = (),
        seeds: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        """`seeds` takes the place of the rules' categories, and of the decisions on them."""
        self._settings, self._environment, self._tell = settings, environment, tell
        environment.progress("Compiling the rules")
        compilation = compile_for(settings if seeds is None else replace(settings, review=False)).checked()
        for diagnostic in compilation.diagnostics:
            tell(diagnostic)
        self._rule_files = compilation.paths
        program = compilation.program if pack_path("zh") in compilation.paths else _with_chinese(compilation.program)
        self._program = program if seeds is None else _with_seeds(program, seeds)
        usual = _usual_names(self._program.categories)
        self._names = [*map(self._checked, dict.fromkeys(names))] or usual
        if not self._names:
            raise InputError(
                "there is no category to grow. Put a line such as `category digital = 数字化 大数据 云计算` "
                "in a rule file, and name that with --rules."
            )
        self._competing = list(dict.fromkeys([*usual, *self._names]))

    def refuse_overwriting(self, output: Path) -> None:
        settings = self._settings
        files = [*corpus_files(settings.corpus), *self._rule_files, *(path for _, path in settings.files())]
        refuse_overwriting([output], [*settings.corpus, *files])

    def run(self, top: int, documents: Iterable[Document] | None = None) -> list[Proposal]:
        """The best `top` of each category. `documents` takes the place of the files that the settings name."""
        settings = self._settings
        encoding = unless_unicode(settings.encoding)
        synonyms = [group for path in settings.synonyms for group in read_thesaurus(path, encoding)]
        usage = self._usage(documents) if documents is not None or settings.corpus else None
        grower = Grower(self._program, self._competing, usage, synonyms)
        proposals: list[Proposal] = []
        for name in self._names:
            self._environment.progress(f"Growing {name}")
            found = list(grower.proposals(name, top, settings.corpus_only and usage is not None))
            if not found:
                self._tell(f"Nothing to propose for {name}. It needs a member that is Chinese, or in the corpus.")
            elif usage and (absent := grower.absent_members(name)):
                self._tell(f"The corpus gives no contexts for these members of {name}: {first_few(absent)}")
            proposals += found
        return list(map(_traditional, proposals)) if settings.script == "traditional" else proposals

    def _checked(self, name: str) -> str:
        categories = self._program.categories
        if name not in categories:
            close = get_close_matches(name, categories, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The rules have: {first_few([*categories]) or 'none'}"
            raise InputError(f"no category is called {name}. {advice}")
        return name

    def _usage(self, documents: Iterable[Document] | None) -> Usage:
        settings, (cache, workers, progress, *_) = self._settings, self._environment
        stage = CorpusStage(settings, cache, workers, progress)
        tuning = UsageTuning.of(self._program, settings.min_count, stage.dictionary)

        def gather() -> Usage:
            source = read_documents(settings.corpus, settings.layout) if documents is None else documents
            return gather_usage(source, tuning, workers, progress)

        if documents is not None or stage.is_stream:
            return gather()
        return cache.get(Usage, (stage.identify()[0], settings.layout, tuning, library_versions()), gather)


def _usual_names(categories: Mapping[str, Category]) -> list[str]:
    """Those that the user's files give members, or else the packs'. A mere heading over others is not grown."""
    with_members = [name for name, category in categories.items() if category.members]
    own = [name for name in with_members if any(is_own(line.place) for line in categories[name].lines)]
    return own or with_members


def _with_chinese(own: Program) -> Program:
    """A file of categories alone knows no synonyms, function words or sides, and growing needs them."""
    pack = compile_rules(pack_path("zh")).program
    numbers, thesaurus = pack.numbers | own.numbers, pack.thesaurus + own.thesaurus
    return replace(pack, categories=own.categories, numbers=numbers, thesaurus=thesaurus)


def _with_seeds(program: Program, seeds: Mapping[str, Iterable[str]]) -> Program:
    if not isinstance(seeds, Mapping):
        raise InputError('`seeds` maps each category to its words, as in {"risk": ["风险", "危机"]}.')
    categories = {}
    for name, words in seeds.items():
        tidy = tidy_words(words.split() if isinstance(words, str) else as_words(words, "`seeds`"))
        categories[name] = Category((Members(dict.fromkeys(normalize_all(tidy), 1.0), "seeds"),))
    return replace(program, categories=categories)


def _traditional(proposal: Proposal) -> Proposal:
    word, example, *nearest = map(to_traditional, (proposal.word, proposal.example, *proposal.nearest))
    return proposal._replace(word=word, example=example, nearest=tuple(nearest))
