"""What differs between two lexicons, and which edit of the rules is behind each difference."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from lexc.runtime.lexicon.explanation import describe, reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.text.script import normalize
from lexc.workbench.review.category_changes import CategoryChange, category_changes
from lexc.workbench.review.cues import is_faint_cue
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.rule_edits import RuleEdits, is_own_edit

Movement = Literal["flipped", "appeared", "left", "rescored", "reweighted"]
MOVEMENTS: tuple[Movement, ...] = ("flipped", "appeared", "left", "rescored", "reweighted")
COLUMNS = (
    *("word", "change", "old_score", "new_score", "old_kind", "new_kind", "frequency", "origin", "cause"),
    *("old_weight", "new_weight"),
)

NOTICEABLE = 0.1
"""A score or a weight that moves by less, and through no edit, has not changed."""
_UPGRADE = "the bundled rules"


class Change(NamedTuple):
    word: str
    movement: Movement
    old: Entry | None
    new: Entry | None
    frequency: int
    edited: bool
    """Whether the rules alone now judge the word differently."""
    cause: str

    def row(self) -> list[str | float | None]:
        pair = (self.old, self.new)
        scores, kinds = [e.score if e else None for e in pair], [e.kind if e else None for e in pair]
        origin = "rules" if self.edited else "evidence"
        weights = [e.weight if e else None for e in pair]
        return [self.word, self.movement, *scores, *kinds, self.frequency, origin, self.cause, *weights]


class Comparison(NamedTuple):
    inputs: list[str]
    """The settings and the inputs, other than rules, that differ."""
    changes: list[Change]
    grammar: list[str]
    """The edits to sentence rules and numbers, which change the scores of texts even where no entry moves."""
    categories: list[CategoryChange]


def compare(old: Lexicon, new: Lexicon) -> Comparison:
    edits = RuleEdits(old, new)
    before, after = old.by_normal_form, new.by_normal_form
    aside = {entry.word: entry for entry in new.compiled.set_aside}
    changes = []
    for word in _differing(before, after):
        was, now, edit = before.get(word), after.get(word), edits.behind(word)
        if movement := _movement(was, now, 0 if edit else NOTICEABLE):
            entry = now or before[word]
            cause = edit or _cause(movement, now or aside.get(word), entry)
            changes.append(Change(entry.word, movement, was, now, entry.frequency, bool(edit), cause))

    def importance(change: Change) -> tuple[object, ...]:
        entries = [entry for entry in (change.old, change.new) if entry]
        is_cue = all(entry.kind != "sentiment" for entry in entries)
        is_faint = all(map(is_faint_cue, entries))
        slight = change.movement == "reweighted", change.movement == "rescored"
        # After an upgrade the packs differ too, and the author's own edits must still come first.
        upgraded = change.edited and not is_own_edit(change.cause)
        origin = not change.edited, upgraded, not edits.names(normalize(change.word))
        return *origin, is_faint, *slight, is_cue, -change.frequency, change.word

    inputs = _changed_inputs(old, new)
    categories = list(category_changes(old.program.categories, new.program.categories))
    return Comparison(inputs, sorted(changes, key=importance), edits.grammar(_UPGRADE not in inputs), categories)


def _differing(before: Mapping[str, Entry], after: Mapping[str, Entry]) -> list[str]:
    return [word for word in before if word not in after] + [
        word
        for word, now in after.items()
        if (was := before.get(word)) is None
        or was.weight != now.weight
        or was.score != now.score
        or was.kind != now.kind
    ]


def _movement(was: Entry | None, now: Entry | None, least: float) -> Movement | None:
    """A neutral row is there only because it was asked for. It has no weight, so it counts as absent."""
    before, after = (sign(entry.weight) if entry else 0 for entry in (was, now))
    if was is None or (after and not before):
        return "appeared"
    if now is None or (before and not after):
        return "left"
    if before != after:
        return "flipped"
    if was.kind != now.kind or (was.score != now.score and abs(was.score - now.score) >= least):
        return "rescored"
    return "reweighted" if abs(was.weight - now.weight) >= least else None


def _cause(movement: Movement, now: Entry | None, latest: Entry) -> str:
    """Of a change that no edit explains. `now` may be the record of a word that the build set aside."""
    if now is None:
        return f"was {reason(latest)}"
    texts = [piece for piece in now.evidence if piece.source == "corpus" and movement == "reweighted"]
    return f"corpus: {describe(texts[0])}" if texts else reason(now)


def _changed_inputs(old: Lexicon, new: Lexicon) -> list[str]:
    a, b = old.compiled.provenance, new.compiled.provenance
    files = [{(source.role, source.sha256) for source in side.inputs if source.role != "rules"} for side in (a, b)]
    found = sorted({role for role, _ in files[0] ^ files[1]})
    packs = [{s.name: s.sha256 for s in side.inputs_of("rules") if not is_own(s.name)} for side in (a, b)]
    found += [_UPGRADE] * any(packs[1].get(name, sha256) != sha256 for name, sha256 in packs[0].items())
    for before, after in ((a.settings, b.settings), (a.versions, b.versions)):
        found += [
            f"{name} {before[name]} -> {after[name]}"
            for name in after
            if name in before and before[name] != after[name] and name != "review"
        ]
    return found
