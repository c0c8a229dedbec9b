"""Which edit of the rules is behind the change of a word."""

import re

from lexc.runtime.building.edits import Edit, edit_between
from lexc.runtime.lexicon.explanation import reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.numbers import NEUTRAL_BAND
from lexc.runtime.model.pairs import without_learned_pairs
from lexc.runtime.model.program import WORD_END, WORD_START, Listing, Program, Rule
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.spelling import number, spelled

_GONE, _FOLLOWS = "no longer ", "follows "


class RuleEdits:
    """The differences between two lexicons' programs. A line that only moved is no edit."""

    def __init__(self, old: Lexicon, new: Lexicon) -> None:
        self._lexicons = old, new
        self._old, self._new = before, after = without_learned_pairs(old.program), without_learned_pairs(new.program)
        self._reach = reach_of_edits(before, after)
        listed, relisted = old.program.words, new.program.words
        suspects = {word for listing in set(before.listings) ^ set(after.listings) for word in listing.words}
        self._words = {
            word: _word_edit(word, listed.get(word), relisted.get(word))
            for word in suspects
            if _says(listed.get(word)) != _says(relisted.get(word))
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
            for rule in side.sentence_rules:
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
        if self._reach and not self._reach.touches(word):
            return ""
        was, now = (lexicon.rules_alone.judge(word) for lexicon in self._lexicons)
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
        return word in self._members and word not in self._lexicons[1].program.words


def is_own_edit(cause: str) -> bool:
    """Whether what `RuleEdits.behind` gave is in the user's files."""
    return is_own(cause.removeprefix(_GONE).removeprefix(_FOLLOWS))


def reach_of_edits(old: Program, new: Program) -> Edit | None:
    """Which words two programs may judge differently, though builds have added to them. None if any."""
    return edit_between(without_learned_pairs(old), without_learned_pairs(new))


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
