"""The rows of the report's table, and the lists into which they fall."""

from typing import NamedTuple

from msgspec.structs import replace

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.lexicon.explanation import describe, describe_support
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.sums import Term, score_terms, weight_terms
from lexc.runtime.model.entry import Entry, group_of, make_entry
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.pairs import Pair
from lexc.runtime.text.script import normalize
from lexc.workbench import highlights
from lexc.workbench.languages import Both
from lexc.workbench.reasons import plain_reason
from lexc.workbench.report.own_changes import own_changes, own_files
from lexc.workbench.report.wording import lean_sentence
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.set_aside import is_topic, words_set_aside
from lexc.workbench.review.spelling import fits_a_rule_file, spelled
from lexc.workbench.review.survey import Survey, in_script

_MOST_OWN_PAIRS = 1000
"""One line makes a pair of each of its words with each of its targets."""


class ShownTerm(NamedTuple):
    name: str
    amount: float
    place: str
    grounds: str


class Row(NamedTuple):
    """page.js reads the fields in this order."""

    word: str
    score: float
    weight: float
    kind: str
    confidence: float
    frequency: int
    structure: str
    reason: int
    """Its place among the reasons, since thousands of words share one."""
    lean: Both | None
    score_terms: list[ShownTerm]
    weight_terms: list[ShownTerm]
    origins: list[str]
    """The files, lines and rules by which a search finds it, besides the places of its terms."""
    pack_score: float | None
    """What the pack alone gives, if the user's rules changed that."""
    line: str
    """The line that would correct it, with {} for the score. Empty if it is the plain one."""
    examples: list[str]


class WordTable:
    """`quoted` is the survey again, if the page may quote it."""

    def __init__(self, lexicon: Lexicon, survey: Survey | None, quoted: Survey | None) -> None:
        self._lexicon, self._quoted = lexicon, quoted
        self._own, self._own_files = own_changes(lexicon, survey), own_files(lexicon)
        self._rule_names = {rule.place: rule.name for rule in lexicon.program.rules}
        self._reasons: dict[Both, int] = {}
        self.rows: list[Row] = []
        aside, at = words_set_aside(lexicon), {}
        for entry in lexicon.compiled.entries:
            found = aside.get(normalize(entry.word))
            at[entry.word] = self._add(entry, group_of(entry), found.meaning if found else None)
        # Topics are what a reader wants to know of. Most of the rest are names that only look like sentiment words.
        set_aside = [
            at[entry.word] if entry.word in at else self._add(self._in_script(entry), "aside", meaning)
            for entry, meaning in sorted(aside.values(), key=lambda found: not is_topic(found.entry))
        ]
        for word in dict.fromkeys([*self._own.named, *self._own.pack_scores]):
            if word not in lexicon.by_normal_form and word not in aside:
                entry = replace(lexicon.judge(word), frequency=survey.frequencies.get(word, 0) if survey else 0)
                self._add(self._in_script(entry), "neutral")
        pairs = lexicon.pairs
        learned = [self._add_pair(pair) for pair in pairs if pair.origin == "corpus"]
        for pair in [pair for pair in pairs if pair.origin == "own"][:_MOST_OWN_PAIRS]:
            self._add_pair(pair)
        by_use = sorted(range(len(self.rows)), key=lambda number: -self.rows[number].frequency)
        self.lists: dict[str, list[int]] = {
            "commonest": [at[entry.word] for entry in highlights.commonest(lexicon)],
            "strongest": [at[entry.word] for entry in highlights.strongest(lexicon)],
            "learned": [at[entry.word] for entry in highlights.learned(lexicon)],
            "cues": [at[entry.word] for entry in highlights.telling_cues(lexicon)],
            "pairs": learned,
            "aside": set_aside,
            "own": [number for number in by_use if _is_users(self.rows[number], self._own_files)],
        }

    @property
    def reasons(self) -> list[Both]:
        return list(self._reasons)

    def listed(self, name: str, kind: str = "") -> list[Row]:
        return [row for row in map(self.rows.__getitem__, self.lists[name]) if kind in ("", row.kind)]

    def _in_script(self, entry: Entry) -> Entry:
        return replace(entry, word=in_script(self._lexicon, entry.word))

    def _add_pair(self, pair: Pair) -> int:
        line = Evidence("word", pair.score, place=pair.place)
        entry = make_entry(pair.target + pair.word, pair.score, "sentiment", 0, [line])
        number = self._add(self._in_script(entry), "pair")
        self.rows[number] = self.rows[number]._replace(
            score_terms=[] if pair.origin == "corpus" else self.rows[number].score_terms,
            line=f"word {spelled(pair.word)} -> {{}} about {spelled(pair.target)}",
            examples=self._quoted.examples_of_pair(pair.target, pair.word) if self._quoted else [],
        )
        return number

    def _add(self, entry: Entry, kind: str, meaning: Entry | None = None) -> int:
        word = normalize(entry.word)
        terms = [_shown(term) for term in score_terms(entry, self._lexicon.program.tuned)] if kind != "aside" else []
        row = Row(
            *(entry.word, entry.score, entry.weight, kind, entry.confidence, entry.frequency, entry.type),
            reason=self._reasons.setdefault(plain_reason(entry, meaning), len(self._reasons)),
            lean=next((lean_sentence(piece.value, piece.usual) for piece in entry.evidence if piece.usual), None),
            score_terms=terms,
            weight_terms=[_shown(term) for term in weight_terms(entry)],
            origins=sorted(self._origins(word, entry, meaning) - {"", *(term.place for term in terms)}),
            pack_score=self._own.pack_scores.get(word),
            line="" if spelled(word) == word or not fits_a_rule_file(word) else f"word {spelled(word)} -> {{}}",
            examples=self._quoted.examples(word) if self._quoted else [],
        )
        self.rows.append(row)
        return len(self.rows) - 1

    def _origins(self, word: str, entry: Entry, meaning: Entry | None) -> set[str]:
        pieces = (*entry.evidence, *(meaning.evidence if meaning else ()))
        steps = [step for piece in pieces for step in piece.steps]
        places = {piece.place for piece in pieces} | {step.place for step in steps}
        if word in self._own.pack_scores and not any(map(is_own, filter(None, places))):
            places.update(self._own_files)
        return places | {self._rule_names.get(place, "") for place in places} | {step.name for step in steps}


def _shown(term: Term) -> ShownTerm:
    """Without the notes, which are in English. The text of a rule is in no language."""
    piece = term.evidence
    if piece is None:
        return ShownTerm(term.name, term.amount, "", "")
    grounds = describe(replace(piece, place="")) if piece.source in ("rule", COMPOSED) else describe_support(piece)
    return ShownTerm(term.name, term.amount, piece.place, grounds)


def _is_users(row: Row, files: list[str]) -> bool:
    return any(place.startswith(tuple(files)) for place in (*row.origins, *(term.place for term in row.score_terms)))
