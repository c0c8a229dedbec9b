"""What an edit does to words by the rules alone, which can be told long before its build is done."""

from typing import Any

from lexc.runtime.building.edits import edit_between
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.model.program import Program
from lexc.workbench.browser.result import Result

_WORDS_TRIED = 100


def first_look(baseline: Result, program: Program) -> list[dict[str, Any]]:
    """The words that the edit names, and the corpus's commonest that it touches. No words, if it may touch any."""
    if (edit := edit_between(baseline.program, program)) is None:
        return []
    lexicon = baseline.lexicon
    named = sorted(word for word in edit.triggers if _line(word, program) != _line(word, baseline.program))
    # Phrases are left to the build, since a reader of sentences is slow to set up.
    used = {word: e.frequency for word, e in lexicon.by_normal_form.items() if e.frequency and e.decided_by != COMPOSED}
    holding = sorted(filter(edit.touches, used), key=lambda word: -used[word])
    tried = [*dict.fromkeys([*named, *holding])][:_WORDS_TRIED]
    old, new = (
        Interpreter(lexicon.method, side, dictionary=lexicon.compiled.user_dictionary)
        for side in (baseline.program, program)
    )
    scores = ((word, *(rules.finished(rules.words.judge(word)).score for rules in (old, new))) for word in tried)
    return [{"word": word, "old": before, "new": after} for word, before, after in scores if before != after]


def _line(word: str, program: Program) -> float | None:
    return listing.score if (listing := program.words.get(word)) else None
