"""A finished lexicon: a read-only mapping from words to entries, with the program that judges other words."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec.structs import replace

from lexc.runtime.files.compiled import Compiled, decode, encode
from lexc.runtime.files.reading.values import as_text, as_texts, as_word, is_many
from lexc.runtime.model.categories import all_members
from lexc.runtime.model.entry import Entry, Kind
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.method import METHODS, Method
from lexc.runtime.model.opinion import Opinion, TextScore
from lexc.runtime.model.pairs import Pair, pairs_of, without_learned_pairs
from lexc.runtime.model.program import Program
from lexc.runtime.text.script import normalize, normalize_all

if TYPE_CHECKING:
    import pandas

    from lexc.runtime.engine.aspects import AspectFinder
    from lexc.runtime.engine.interpreter import Interpreter


class Lexicon(Mapping[str, Entry]):
    """Look-ups work in either script. It is safe across threads, and can be sent to other processes."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self._entries = {entry.word: entry for entry in compiled.entries}

    def __getitem__(self, word: str) -> Entry:
        entry = self._entries.get(word) or (self.by_normal_form.get(normalize(word)) if isinstance(word, str) else None)
        if entry is None:
            raise KeyError(word)
        return entry

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} entries>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_bytes, (encode(self.compiled),)

    @property
    def program(self) -> Program:
        return self.compiled.program

    @property
    def categories(self) -> dict[str, dict[str, float]]:
        """The terms of each category with their weights, including those of the categories inside it."""
        return {name: all_members(self.program.categories, name) for name in self.program.categories}

    @property
    def has_sentiment(self) -> bool:
        """False for a lexicon of categories alone."""
        program = self.program
        scores = (rule for rule in program.sentence_rules if rule.source is None and not (rule.becomes or rule.scope))
        return bool(not program.categories or self._entries or program.listings or program.rules or any(scores))

    @property
    def targets(self) -> dict[str, int]:
        """What its corpus judges, the commonest first, each with how often it stood straight before an opinion."""
        return dict(self.program.targets)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The words whose score depends on their target."""
        return pairs_of(self.program)

    @property
    def method(self) -> Method:
        return METHODS[self.compiled.preset]

    @property
    def provenance(self) -> dict[str, Any]:
        """The settings, versions, inputs and counts of the build."""
        provenance: dict[str, Any] = msgspec.to_builtins(self.compiled.provenance)
        return provenance

    def judge(self, word: str) -> Entry:
        """The word's entry; for an unlisted word, what the compiled rules make of it."""
        word = as_word(word)
        if entry := self.get(word):
            return entry
        normal = normalize(word.strip())
        entry = self.by_normal_form.get(normal) or self._set_aside.get(normal)
        if entry is None:
            from lexc.runtime.engine.weighing.types import with_types

            entry = with_types([self.rules.judge(normal)], self.rules.engine)[0]
        return replace(entry, word=word)

    def score(self, text: object) -> TextScore:
        """A text's score from -1 to 1, with its counts and matches. A missing value counts as an empty text."""
        return self._score(text if type(text) is str else _one_text(text))

    def score_many(self, texts: Iterable[object], workers: int = 1, *, add: Iterable[str] = ()) -> dict[str, list[Any]]:
        """The columns of `lexc score`, ready for `DataFrame.assign(**columns)`. `add` takes what `--add` does."""
        from lexc.runtime.lexicon.panel import Panel
        from lexc.runtime.shards.workers import Workers

        if isinstance(texts, str):
            raise InputError("score_many takes many texts; for one, call score.")
        panel = Panel(self, add.split(",") if isinstance(add, str) else add)
        tallied = panel.tallies(([text] for text in as_texts(texts, "score_many")), 0, Workers(workers))
        names, figures = panel.table(((), tally) for _, tally in tallied)
        cells = list(chain.from_iterable(figures))
        return {name: cells[column :: len(names)] for column, name in enumerate(names)}

    def opinions(self, text: object) -> tuple[Opinion, ...]:
        """A text's praise and blame, in its order. An opinion of several targets comes once for each."""
        given = text if type(text) is str else _one_text(text)
        return self._aspects.with_aspects(given, self.rules.opinions(given))

    def opinions_many(self, texts: Any, text_column: object = None, workers: int = 1) -> dict[str, list[Any]]:
        """The columns of `lexc opinions`, ready for `pandas.DataFrame`. A data frame's own columns come first."""
        from lexc.runtime.lexicon.opinion_rows import opinion_columns
        from lexc.runtime.shards.workers import Workers

        return opinion_columns(self, texts, text_column, Workers(workers))

    def to_frame(self) -> "pandas.DataFrame":
        """The entries, with the columns of a .tsv export."""
        from lexc.runtime.files.exports.tables import data_frame

        return data_frame(self.compiled.entries)

    def without_cues(self) -> "Lexicon":
        """A copy that scores texts by their opinions alone."""
        program = replace(self.program, numbers=self.program.numbers | {"cue_weight": 0.0, "connotation_weight": 0.0})
        return Lexicon(replace(self.compiled, program=program))

    def explain(self, word: str) -> str:
        """Why the word has its score, as `lexc explain` prints it."""
        from lexc.runtime.lexicon.explanation import explain

        entry = self.judge(word)
        normal = normalize(entry.word.strip())
        meaning = self.rules.words.sentiment(normal) if normal in self._set_aside else None
        sentiment = explain(entry, self.rules.engine, entry.word in self, meaning) if self.has_sentiment else entry.word
        return "\n".join([sentiment, *self.explain_categories(entry.word)])

    def explain_categories(self, text: str) -> list[str]:
        """A line for each use that a category counts in the text, and for each that it passes over."""
        from lexc.runtime.lexicon.category_explanation import explain_uses

        return (
            ([*explain_uses(self.rules.categorizer, text)] or ["  In no category."]) if self.program.categories else []
        )

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        min_strength: float = 0,
        min_confidence: float = 0,
        kinds: Collection[Kind | Literal["category"]] | None = None,
    ) -> list[str]:
        """Write the lexicon in `format`, or in the one that the extension names. Returns notes on entries left out."""
        from lexc.runtime.lexicon.outputs import export

        return export(self, Path(path), format, min_strength=min_strength, min_confidence=min_confidence, kinds=kinds)

    @cached_property
    def by_normal_form(self) -> Mapping[str, Entry]:
        return dict(zip(normalize_all(self._entries), self._entries.values(), strict=True))

    @cached_property
    def rules(self) -> "Interpreter":
        """The program at work, on texts and on words that have no entry."""
        from lexc.runtime.engine.interpreter import Interpreter

        def entries() -> dict[str, Entry]:
            return {**self._set_aside, **self.by_normal_form}

        compiled = self.compiled
        return Interpreter(self.method, self.program, entries, compiled.corrected, compiled.user_dictionary)

    @cached_property
    def rules_alone(self) -> "Interpreter":
        """The rules as the build ran them: without the entries and the pairs that it then learned from the corpus."""
        from lexc.runtime.engine.interpreter import Interpreter

        return Interpreter(self.method, without_learned_pairs(self.program), dictionary=self.compiled.user_dictionary)

    @cached_property
    def _score(self) -> Callable[[str], TextScore]:
        return self.rules.score

    @cached_property
    def _aspects(self) -> "AspectFinder":
        from lexc.runtime.engine.aspects import AspectFinder

        return AspectFinder(self.program)

    @cached_property
    def _set_aside(self) -> dict[str, Entry]:
        return {entry.word: entry for entry in self.compiled.set_aside}


def _one_text(text: object) -> str:
    if is_many(text):
        raise InputError("score takes one text; for many, call score_many.")
    return as_text(text)


def _from_bytes(content: bytes) -> Lexicon:
    return Lexicon(decode(content, "the pickled lexicon"))
