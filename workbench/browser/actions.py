"""All that the page can ask for. Each public method is one request, and its annotations say what it accepts."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from lexc.compiler.compilation import compile_rules
from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.sources import PACKS
from lexc.runtime.files.reading.text import unless_unicode
from lexc.runtime.model.entry import group_of
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.pairs import pairs_of
from lexc.runtime.model.progress import silent
from lexc.runtime.model.settings import DECISIONS
from lexc.runtime.text.script import normalize
from lexc.workbench.browser import choosing, texts
from lexc.workbench.browser.editing import Editor, merged, read_version
from lexc.workbench.browser.folder import Refusal, is_inside, new_folder
from lexc.workbench.browser.live import LiveProject
from lexc.workbench.browser.result import Result
from lexc.workbench.browser.words import Choice, Listing, decision_on, examples, listed, rows, searched, with_decision
from lexc.workbench.growing import Growing
from lexc.workbench.languages import Language
from lexc.workbench.project import CONFIG, project_settings
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.decisions import Decision
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.spelling import category_line, check_word
from lexc.workbench.translations import translated, translated_cause

Reply = dict[str, Any]
Word = Annotated[str, Meta(min_length=1, max_length=1000)]
Count = Annotated[int, Meta(ge=1)]

_LONGEST_WAIT = 20
_OVERVIEW_WORDS, _OVERVIEW_PAIRS, _PROPOSALS = 16, 40, 100


def complaint(error: Exception) -> Reply:
    return {"code": error.code if isinstance(error, Refusal) else "", "message": str(error) or type(error).__name__}


class Actions:
    def __init__(self, project: LiveProject) -> None:
        self._project, self._editor = project, Editor(project.saved)

    def state(self, after: int = -1) -> Reply:
        """Answers as soon as there is a revision other than `after`."""
        status = self._project.status_after(after, _LONGEST_WAIT)
        return {
            **{"revision": status.revision, "saved": status.saved, "busy": status.is_busy, "step": status.step},
            **{"project": Path.cwd().name, "configured": CONFIG.exists(), "undo": self._editor.last_change},
            **{"built": status.result and status.result.number, "succeeded": status.succeeded},
            "compiled": status.compiled,
            "problem": status.problem and complaint(status.problem),
            "diagnostics": [*map(_shown, status.diagnostics)],
        }

    def undo(self) -> str:
        return self._editor.undo()

    def retry(self) -> None:
        """A build may fail for a reason that no watched file shows, such as an output that is open in Excel."""
        self._project.saved()

    def sources(self) -> Reply:
        return choosing.choices()

    def folder(self, name: str) -> str:
        return new_folder(name).as_posix()

    def preview(self, source: choosing.Source) -> Reply:
        return choosing.preview(source)

    def build(self, source: choosing.Source, seen: choosing.Source) -> int:
        """`seen` is what the page had loaded from the settings. Returns the number of this save."""
        source.settings()
        self._editor.change(CONFIG, CONFIG.name, lambda text: choosing.configured(text, source, seen))
        self._project.is_asked_to_build = True
        return self._project.saved()

    def overview(self, language: Language) -> Reply:
        result = self._result()
        lexicon = result.lexicon
        lists: dict[str, tuple[Listing, int]] = {"praise": ("commonest", 1), "blame": ("commonest", -1)}
        lists |= {name: (name, 0) for name in ("strongest", "learned", "cues", "aside")}
        found = {name: listed(result, *asked)[:_OVERVIEW_WORDS] for name, asked in lists.items()}
        counts = lexicon.compiled.provenance.counts
        pairs = [pair._asdict() for pair in pairs_of(lexicon.program) if pair.origin == "corpus"]
        return {
            "counts": counts,
            "groups": Counter(group_of(entry) for entry in lexicon.values() if entry.frequency or not counts),
            "entries": len(lexicon),
            "categories": {name: len(members) for name, members in lexicon.categories.items()},
            "pairs": pairs[:_OVERVIEW_PAIRS],
            "notes": [translated(note).of(language) for note in (*lexicon.compiled.provenance.notes, *result.messages)],
            "written": [path.as_posix() for path in result.settings.output],
            "lists": {name: rows(result, entries, language) for name, entries in found.items()},
        }

    def aspects(self) -> Reply:
        result = self._result()
        return result.memo.get("aspects", lambda: texts.by_aspect(result))

    def words(self, listing: Listing, side: Literal[-1, 0, 1], query: str, most: Count, language: Language) -> Reply:
        result = self._result()
        found = searched(result, query.strip()) if query.strip() else listed(result, listing, side)
        return {"rows": rows(result, found[:most], language), "count": len(found)}

    def judge(self, asked: list[Word], language: Language) -> list[Reply]:
        """The same rows after a build, so that none moves under the reader's hands."""
        result = self._result()
        return rows(result, map(result.lexicon.judge, asked), language)

    def word(self, word: Word) -> Reply:
        result = self._result()
        return {"examples": examples(result, word), "explanation": result.lexicon.explain(word)}

    def decisions(self) -> Reply:
        return {key: {"line": made.line(), "score": made.score} for key, made in DecisionFile(DECISIONS).held().items()}

    def decide(self, word: Word, choice: Choice | float | None, seen: str | None) -> Reply | None:
        return self._keep(decision_on(self._result(), word, choice), seen)

    def decide_member(self, category: str, word: Word, accepted: bool | None, seen: str | None) -> Reply | None:
        if category not in self._result().lexicon.program.categories:
            raise LexcError(f"no category is called {category}.")
        check_word(word := normalize(word).strip())
        return self._keep(Decision(word, None if accepted is None else float(accepted), category=category), seen)

    def categories(self) -> list[tuple[str, list[str]]]:
        """With their members, the user's own first."""
        found = self._result().lexicon.program.categories
        names = sorted(found, key=lambda name: not any(is_own(line.place) for line in found[name].lines))
        return [(name, [*found[name].members]) for name in names if found[name].members]

    def add_category(self, name: Word, members: Annotated[list[Word], Meta(min_length=1)]) -> str:
        for word in (name, *members):
            check_word(word)
        exists = name in self._result().lexicon.program.categories
        line = category_line(name, "+=" if exists else "=", members)

        def extended(text: str) -> str:
            return text + "\n" * (text[-1:] not in ("", "\n")) + line + "\n"

        self._editor.change(project_settings().rules or DECISIONS, line, extended, self._encoding())
        return line

    def grow(self, category: str, language: Language) -> Reply:
        notes: list[object] = []
        environment = self._project.resident.environment._replace(progress=silent)
        found = Growing(project_settings(), environment, notes.append, [category]).run(_PROPOSALS)
        shown = [one._asdict() | {"key": Decision(normalize(one.word), 1, category=category).key} for one in found]
        return {"rows": shown, "notes": [translated(note).of(language) for note in notes if isinstance(note, str)]}

    def read(self, text: Annotated[str, Meta(max_length=100_000)]) -> Reply:
        return texts.reading(self._result().lexicon, text)

    def pick(self) -> str:
        return self._result().sample().pick()

    def file(self, name: str | None) -> Reply:
        """By default, the first of them."""
        files = self._editable()
        name = name if name in files else next(iter(files))
        return {"name": name, "names": [*files], "text": read_version(files[name], self._encoding()).text}

    def check(self, name: str, text: str) -> list[Reply]:
        """The diagnostics of a text that is not saved yet."""
        path, settings = self._path(name), choosing.stored_settings()
        if path == CONFIG:
            return []
        decisions, unsaved = DECISIONS if path == DECISIONS else settings.decisions, {path.resolve(): text}
        compilation = compile_rules(settings.rule_source, settings.encoding, decisions=decisions, unsaved=unsaved)
        return [*map(_shown, compilation.diagnostics)]

    def save(self, name: str, base: str, text: str) -> str:
        """`base` is the text that the page had loaded. Returns the file's, which may hold others' changes too."""
        path = self._path(name)
        return self._editor.change(path, name, lambda now: merged(base, text, now, path), self._encoding())

    def first_look(self) -> Reply:
        result = self._result()
        look = result.first_look(self._project.status.program or result.program)
        return {"words": look.words, "sentences": look.shown, "count": len(look.sentences), "tried": look.tried}

    def changed_words(self, language: Language = "en") -> Reply | None:
        result = self._result()
        changes = result.memo.get("changed words", lambda: texts.changed_words(result))
        result.is_compared = True
        if changes is None:
            return None
        words = [row | {"cause": translated_cause(row["cause"]).of(language)} for row in changes["rows"]]
        return changes | {
            "rows": words,
            "grammar": [translated_cause(line).of(language) for line in changes["grammar"]],
        }

    def changed_texts(self) -> Reply:
        result = self._result()
        return result.memo.get("changed texts", lambda: texts.changed_texts(result))

    def _result(self) -> Result:
        if (result := self._project.status.result) is None:
            raise Refusal("not-built")
        return result

    def _keep(self, decision: Decision, seen: str | None) -> Reply | None:
        if not project_settings().review:
            raise Refusal("review-off")
        label = decision.key if decision.score is None else decision.line()
        self._editor.change(DECISIONS, label, lambda text: with_decision(text, decision, seen))
        return self.decisions().get(decision.key)

    def _path(self, name: str) -> Path:
        if (path := self._editable().get(name)) is None:
            raise Refusal("outside", name)
        return path

    def _editable(self) -> dict[str, Path]:
        """The project's own rule files, and its settings."""
        imported = [path for path in self._project.status.rule_files if path.suffix == ".rules"]
        paths = [*filter(None, [choosing.stored_settings().rules]), *imported, DECISIONS, CONFIG]
        return {_name(path): path for path in paths if is_inside(path) and not path.resolve().is_relative_to(PACKS)}

    def _encoding(self) -> str | None:
        return unless_unicode(choosing.stored_settings().encoding)


def _name(path: Path) -> str:
    return path.resolve().relative_to(Path().resolve()).as_posix() if is_inside(path) else str(path)


def _shown(diagnostic: Diagnostic) -> Reply:
    source, line, column, length = diagnostic.span
    return {
        **{name: getattr(diagnostic, name) for name in ("code", "message", "hint", "severity")},
        **{"file": source.name if source.bundled else _name(Path(source.path)), "source": source.lines[line - 1]},
        **{"line": line, "column": column, "length": length},
    }
