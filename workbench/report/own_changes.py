"""The words that the user's rule files scored, moved or removed."""

from typing import NamedTuple

from lexc.compiler.compilation import compile_rules
from lexc.compiler.sources import pack_names, pack_path
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.rule_edits import reach_of_edits
from lexc.workbench.review.survey import Survey

_LEAST_CHANGE = 0.01


class OwnChanges(NamedTuple):
    named: list[str]
    """The words that have no entry, and that a line or a rule of theirs speaks of."""
    pack_scores: dict[str, float]
    """What the pack alone gives each word that they changed. A `list` line leaves no other trace."""


def rule_files(lexicon: Lexicon) -> dict[str, str]:
    """With their hashes."""
    return {source.name: source.sha256 for source in lexicon.compiled.provenance.inputs_of("rules")}


def own_files(lexicon: Lexicon) -> list[str]:
    return list(filter(is_own, rule_files(lexicon)))


def own_changes(lexicon: Lexicon, survey: Survey | None) -> OwnChanges:
    if not own_files(lexicon):
        return OwnChanges([], {})
    entries, listed, ours = lexicon.by_normal_form, lexicon.program.words, lexicon.rules_alone
    met = [word for word in survey.examined if word not in entries] if survey else []
    named = [word for word, line in listed.items() if is_own(line.place) and word not in entries]
    named += [word for word in met if (decision := ours.engine.decision(word)) and is_own(decision.place)]
    if (pack := _pack_alone(lexicon)) is None:
        return OwnChanges(named, {})
    # An entry that rests on a pack's line has not changed.
    changed = [w for w, e in entries.items() if e.evidence and (e.decided_by != "word" or is_own(e.evidence[0].place))]
    lost = [word for word, line in pack.engine.program.words.items() if line.score and word not in entries]
    lost += [word for word in met if survey and word not in survey.unfit]

    def score(rules: Interpreter, word: str) -> float:
        is_phrase = word in entries and entries[word].decided_by == COMPOSED
        entry = rules.composed(word) if is_phrase else rules.words.sentiment(word)
        return entry.score if entry else 0.0

    reach = reach_of_edits(pack.engine.program, lexicon.program)
    touched = (word for word in dict.fromkeys([*changed, *lost]) if reach is None or reach.touches(word))
    scores = ((word, score(pack, word), score(ours, word)) for word in touched)
    moved = {word: was for word, was, now in scores if abs(was - now) >= _LEAST_CHANGE and (word in entries or not now)}
    return OwnChanges(named, moved)


def _pack_alone(lexicon: Lexicon) -> Interpreter | None:
    """None unless the installed pack is the very one that the rules imported."""
    recorded = rule_files(lexicon)
    for name in pack_names():
        if f"{name}/{name}.rules" in recorded:
            pack = compile_rules(pack_path(name))
            if pack.digests.items() <= recorded.items():
                return Interpreter(lexicon.method, pack.program, dictionary=lexicon.compiled.user_dictionary)
    return None
