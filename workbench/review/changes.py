"""What differs between two lexicons, and which edit of the rules is behind each difference."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.lexicon.explanation import describe, reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.numbers import NEUTRAL_BAND
from lexc.runtime.model.pairs import LEARNED
from lexc.runtime.model.program import WORD_END, WORD_START, Listing, Program, Rule
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.runtime.text.script import normalize
from lexc.runtime.text.terminal import printable
from lexc.workbench.review.category_changes import CategoryChange, category_changes, category_lines
from lexc.workbench.review.cues import is_faint_cue
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.spelling import number, spelled

Movement = Literal["flipped", "appeared", "left", "rescored", "reweighted"]
MOVEMENTS: tuple[Movement, ...] = ("flipped", "appeared", "left", "rescored", "reweighted")
COLUMNS = (
    *("word", "change", "old_score", "new_score", "old_kind", "new_kind", "frequency", "origin", "cause"),
    *("old_weight", "new_weight"),
)

_NOTICEABLE = 0.1
"""A score or a weight that moves by less, and through no edit, has not changed."""
_GONE, _FOLLOWS = "no longer ", "follows "
_UPGRADE = "the bundled rules"
_SHOWN, _SHOWN_OF_SIDE_EFFECTS = 40, 5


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
    edits = _Edits(old, new)
    before, after = old.by_normal_form, new.by_normal_form
    aside = {entry.word: entry for entry in new.compiled.set_aside}
    changes = []
    for word, entry in {**before, **after}.items():
        was, now = before.get(word), after.get(word)
        if was and now and (was.score, was.weight, was.kind) == (now.score, now.weight, now.kind):
            continue
        edit = edits.behind(word)
        if movement := _movement(was, now, 0 if edit else _NOTICEABLE):
            cause = edit or _cause(movement, now or aside.get(word), entry)
            changes.append(Change(entry.word, movement, was, now, entry.frequency, bool(edit), cause))

    def weight(change: Change) -> tuple[object, ...]:
        entries = [entry for entry in (change.old, change.new) if entry]
        is_cue = all(entry.kind != "sentiment" for entry in entries)
        is_faint = all(map(is_faint_cue, entries))
        slight = change.movement == "reweighted", change.movement == "rescored"
        # After an upgrade the packs differ too, and the author's own edits must still come first.
        upgraded = change.edited and not is_own(change.cause.removeprefix(_GONE).removeprefix(_FOLLOWS))
        origin = not change.edited, upgraded, not edits.names(normalize(change.word))
        return *origin, is_faint, *slight, is_cue, -change.frequency, change.word

    inputs = _changed_inputs(old, new)
    categories = list(category_changes(old.program.categories, new.program.categories))
    return Comparison(inputs, sorted(changes, key=weight), edits.grammar(_UPGRADE not in inputs), categories)


def described(comparison: Comparison, everything: bool = False) -> str:
    """The author's own changes first; what merely followed through the corpus is counted, with a few examples."""
    inputs, changes, grammar, categories = comparison
    blocks = [[f"Different inputs: {'; '.join(inputs)}."]] if inputs else []
    if categories:
        blocks.append(["Changed in the categories:", *category_lines(categories, everything)])
    sections = (
        ("Changed by the rules", True, _SHOWN),
        ("Changed by other evidence", False, _SHOWN) if inputs else ("Side effects", False, _SHOWN_OF_SIDE_EFFECTS),
    )
    for title, edited, most in sections:
        if found := [change for change in changes if change.edited == edited]:
            tally = Counter(change.movement for change in found)
            shown = found if everything else found[:most]
            counts = ", ".join(f"{tally[movement]:,} {movement}" for movement in MOVEMENTS if tally[movement])
            rest = (
                [f"  and {len(found) - len(shown):,} more (`lexc diff OLD NEW --all` lists them)"]
                if len(shown) < len(found)
                else []
            )
            blocks.append([f"{title}: {counts}", *_lines(shown), *rest])
    if grammar:
        blocks.append(["Changed in how texts are read:", *(f"  {edit}" for edit in grammar)])
    if not (changes or categories):
        blocks.append([f"No word appeared, left, flipped, or moved by {_NOTICEABLE} or more."])
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)


def _lines(changes: list[Change]) -> Iterator[str]:
    from rich.cells import cell_len

    def figure(entry: Entry | None, movement: Movement) -> str:
        if entry and entry.kind == "cue":
            return f"{entry.weight:+.2f} cue"
        return f"{entry.weight if movement == 'reweighted' else entry.score:+.2f}" if entry else "none"

    rows = [(c.movement, c.word, figure(c.old, c.movement), "->", figure(c.new, c.movement)) for c in changes]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row, change in zip(rows, changes, strict=True):
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  {}  {}  {} {} {}  ".format(*cells) + change.cause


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
    packs = [{s.name: s.sha256 for s in side.inputs if s.role == "rules" and not is_own(s.name)} for side in (a, b)]
    found += [_UPGRADE] * any(packs[1].get(name, sha256) != sha256 for name, sha256 in packs[0].items())
    for before, after in ((a.settings, b.settings), (a.versions, b.versions)):
        found += [
            f"{name} {before[name]} -> {after[name]}"
            for name in after
            if name in before and before[name] != after[name] and name != "review"
        ]
    return found


class _Edits:
    """The differences between two programs. A line that only moved is no edit."""

    def __init__(self, old: Lexicon, new: Lexicon) -> None:
        self._judges = [
            Interpreter(side.method, side.program, dictionary=side.compiled.user_dictionary) for side in (old, new)
        ]
        self._old, self._new = before, after = old.program, new.program
        self._words = {
            word: _word_edit(word, before.words.get(word), after.words.get(word))
            for word in {**before.words, **after.words}
            if _says(before.words.get(word)) != _says(after.words.get(word))
        }
        self._members: dict[str, list[str]] = {}
        for name in {**before.lists, **after.lists}:
            was, now = before.members(name), after.members(name)
            for text in {**was, **now} if was != now and not name.startswith('"') else ():
                if was.get(text) != now.get(text):
                    weight = "" if now.get(text, 1) == 1 else f":{now[text]:g}"
                    edit = f"list {name} {'+=' if text in now else '-='} {spelled(text)}{weight}"
                    self._members.setdefault(text, []).append(edit)
        same_rules = list(map(_essence, before.rules)) == list(map(_essence, after.rules))
        same_data = (before.thesaurus, before.types) == (after.thesaurus, after.types)
        sentence_rules = [[(rule.text, rule.factor) for rule in side.sentence_rules] for side in (before, after)]
        self._unchanged = set(sentence_rules[0]).intersection(sentence_rules[1])
        same_rules = same_rules and sentence_rules[0] == sentence_rules[1]
        self._numbers = [
            f"set {name} = {value:g}"
            for name, value in after.numbers.items()
            # A build sets the band by itself.
            if before.numbers.get(name, value) != value
            and (name != NEUTRAL_BAND or name in (*before.own_numbers, *after.own_numbers))
        ]
        self._none = same_rules and same_data and not (self._words or self._members or self._numbers)

    def grammar(self, same_packs: bool) -> list[str]:
        """After an upgrade, only the author's own rules: the packs' edits would bury them."""
        found: dict[str, None] = {}
        for side, other, prefix in ((self._new, self._old, ""), (self._old, self._new, _GONE)):
            kept, files = {rule.text for rule in other.sentence_rules}, {*map(_file, other.sentence_rules)}
            for rule in (rule for rule in side.sentence_rules if not rule.place.startswith(LEARNED)):
                # A pack's file that came or went whole is an import, and not a hundred edits.
                if rule.text not in kept and (is_own(rule.place) or (same_packs and _file(rule) in files)):
                    found[f"{prefix}{rule.place}  {rule.text}"] = None
        return [*found, *(self._numbers if same_packs else ())]

    def names(self, word: str) -> bool:
        return word in self._words

    def behind(self, word: str) -> str:
        """The edit that changed what the rules make of the word, if any did."""
        if self._none or word in self._words:
            return " and ".join(self._members.get(word, ())) if self._unlisted(word) else self._words.get(word, "")
        was, now = (judge.judge(word) for judge in self._judges)
        if (was.score, was.kind) == (now.score, now.kind):
            return " and ".join(self._members.get(word, ())) if now.decided_by != "word" else ""
        for entry, program, prefix in ((now, self._new, ""), (was, self._old, _GONE)):
            for rule in _composing(entry, program):
                if (rule.text, rule.factor) not in self._unchanged:
                    named = [edit for edit in self._numbers if edit.split()[1] in re.findall(r"\w+", rule.text)]
                    return (
                        f"{' and '.join(named)}, through {rule.place}"
                        if named
                        else f"{prefix}{rule.place}  {rule.text}"
                    )
        fired_before, fired_now = _fired(was, self._old), _fired(now, self._new)
        if fired_now and _essence(fired_now)[:-1] not in [_essence(rule)[:-1] for rule in self._old.rules]:
            return f"{fired_now.place}  {fired_now.text}"
        if fired_before:
            heir = next((rule for rule in self._new.rules if rule.name == fired_before.name), None)
            if heir is None or _essence(heir)[:-1] != _essence(fired_before)[:-1]:
                return f"{_GONE}{fired_before.place}  {fired_before.text}"
            if word in heir.exceptions:
                return f"{heir.place}  an exception to {heir.name}"
        marked = WORD_START + word + WORD_END
        parts = [marked[start : start + size] for size in range(len(marked), 0, -1) for start in range(len(marked))]
        parts += [text.removeprefix("not ") for e in (now, was) for piece in e.evidence for text, _ in piece.support]
        through = f", through {fired_now.place}" if fired_now else ""
        for part in parts:
            if part in self._members:
                return " and ".join(self._members[part]) + through
            if part in self._words:
                return f"{_FOLLOWS}{self._words[part]}{through}"
        return reason(now)

    def _unlisted(self, word: str) -> bool:
        """Putting a word into a list retires an imported `word` line that contradicts it."""
        return word in self._members and word not in self._new.words


def _says(listing: Listing | None) -> tuple[float, bool] | None:
    return (listing.score, listing.decides) if listing else None


def _word_edit(word: str, was: Listing | None, now: Listing | None) -> str:
    def line(listing: Listing) -> str:
        arrow = "->" if listing.decides else "~>"
        return f"{listing.place_of(word)}  word {spelled(word)} {arrow} {number(listing.score)}"

    # Where a decision has gone, the line that it had overruled comes back, and is not itself the edit.
    if was and (now is None or (was.decides and not now.decides)):
        return f"{_GONE}{line(was)}"
    return line(now) if now else ""


def _essence(rule: Rule) -> tuple[object, ...]:
    return rule.text, rule.when, rule.exceptions


def _fired(entry: Entry, program: Program) -> Rule | None:
    places = [piece.place for piece in entry.evidence if piece.source == "rule"]
    places += [step.place for piece in entry.evidence for step in piece.steps]
    return next((rule for rule in program.rules if rule.place in places), None)


def _file(rule: SentenceRule) -> str:
    return rule.place.rpartition(":")[0]


def _composing(entry: Entry, program: Program) -> list[SentenceRule]:
    places = {step.place for piece in entry.evidence for step in piece.steps}
    return [rule for rule in program.sentence_rules if rule.place in places]
