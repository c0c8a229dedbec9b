"""Lists of words for the page, and the decisions that are made on them."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Literal

from lexc.runtime.model.entry import Entry, rounded
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.settings import DECISIONS
from lexc.runtime.text.script import normalize
from lexc.workbench import highlights
from lexc.workbench.browser.folder import Refusal
from lexc.workbench.browser.result import Result
from lexc.workbench.languages import Language
from lexc.workbench.reasons import plain_reason
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.decisions import SET_ASIDE, Decision, chosen_score
from lexc.workbench.review.doubts import worth_reviewing
from lexc.workbench.review.set_aside import SetAside, words_set_aside
from lexc.workbench.review.spelling import check_word, fits_a_rule_file

Listing = Literal["commonest", "strongest", "learned", "cues", "aside", "doubtful", "decided"]
Choice = Literal["positive", "negative", "neutral", "keep"]
Row = dict[str, Any]

_SIDES = {"positive": 1, "negative": -1, "neutral": 0, "keep": None}
_EXAMPLES, _SENTENCES_TRIED = 6, 60
_SHORT = 50


def listed(result: Result, listing: Listing, side: int = 0) -> list[Entry]:
    lexicon = result.lexicon
    makers: dict[Listing, Callable[[], list[Entry]]] = {
        "commonest": lambda: highlights.commonest(lexicon),
        "strongest": lambda: highlights.strongest(lexicon),
        "learned": lambda: highlights.learned(lexicon),
        "cues": lambda: highlights.telling_cues(lexicon),
        "aside": lambda: [found.entry for found in _set_aside(result).values()],
        "doubtful": lambda: [question.entry for question in worth_reviewing(lexicon, result.survey(), _decided())],
        "decided": lambda: [*map(lexicon.judge, reversed(_decided()))],
    }
    make = makers[listing]
    entries = make() if listing == "decided" else result.memo.get(listing, make)
    return [entry for entry in entries if not side or sign(entry.weight or entry.score) == side]


def searched(result: Result, query: str) -> list[Entry]:
    """The word itself, listed or not, and then the entries that hold it."""
    lexicon, normal = result.lexicon, normalize(query)
    holding = (entry for word, entry in lexicon.by_normal_form.items() if normal in word and normal != word)
    itself = [lexicon.judge(query)] if fits_a_rule_file(query) else []
    return [*itself, *sorted(holding, key=lambda entry: -entry.frequency)]


def rows(result: Result, entries: Iterable[Entry], language: Language) -> list[Row]:
    def row(entry: Entry) -> Row:
        key = normalize(entry.word)
        aside = _set_aside(result).get(key)
        return {
            **{name: getattr(entry, name) for name in ("word", "score", "weight", "frequency", "confidence")},
            "key": key,
            "kind": SET_ASIDE if aside else entry.kind,
            "reason": plain_reason(entry, aside.meaning if aside else None).of(language),
        }

    return [*map(row, entries)]


def examples(result: Result, word: str) -> list[tuple[str, str, str]]:
    """Each as what comes before the word, the word, and the rest.

    Where it counted comes first, since 好 is in 好像 too; and then a short sentence, which has not been cut.
    """
    flaws: dict[tuple[str, str, str], tuple[bool, bool]] = {}
    for sentence, start in islice(result.sample().sentences_with(normalize(word)), _SENTENCES_TRIED):
        end = start + len(word)
        counted = any((match.start, match.end) == (start, end) for match in result.lexicon.score(sentence).matches)
        flaws[sentence[:start].lstrip(), sentence[start:end], sentence[end:]] = not counted, len(sentence) > _SHORT
        if sum(not any(found) for found in flaws.values()) == _EXAMPLES:
            break
    return sorted(flaws, key=flaws.__getitem__)[:_EXAMPLES]


def decision_on(result: Result, word: str, choice: Choice | float | None) -> Decision:
    """As the same choice in a review sheet would give."""
    check_word(word := normalize(word).strip())
    if choice is None:
        return Decision(word, None)
    if not isinstance(choice, str):
        if not abs(choice) <= 1:
            raise Refusal("score")
        return Decision(word, rounded(choice))
    entry, aside = result.lexicon.judge(word), _set_aside(result).get(word)
    score, kind = (aside.meaning.score, SET_ASIDE) if aside else (entry.score, entry.kind)
    return Decision(word, *chosen_score(_SIDES[choice], score, kind, entry.weight))


def with_decision(text: str, decision: Decision, seen: str | None) -> str:
    """The new text of the file of decisions. `seen` is the line that the page showed for the word, if any."""
    file = DecisionFile(DECISIONS)
    old = file.held().get(decision.key)
    if (old.line() if old else None) != seen:
        raise Refusal("decided-elsewhere", decision.word)
    if old is None and decision.score is None:
        return text
    lines = [] if decision.score is None else [decision._replace(note=old.note if old else "").line()]
    return "\n".join([*file.amended({decision.key: lines}), ""])


def _decided() -> dict[str, Decision]:
    return DecisionFile(DECISIONS).decisions()


def _set_aside(result: Result) -> dict[str, SetAside]:
    return result.memo.get(SetAside, lambda: words_set_aside(result.lexicon))
