"""An entry's score and weight, each as terms that add up to it exactly."""

from typing import NamedTuple

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.mild import is_mild
from lexc.runtime.model.entry import DIGITS, Entry
from lexc.runtime.model.evidence import Evidence, sign
from lexc.runtime.model.numbers import Numbers

_STATED = ("word", "rule")


class Term(NamedTuple):
    name: str
    """The source of its evidence, or else base, mild, set aside, limit, weighting or score."""
    amount: float
    evidence: Evidence | None = None


def score_terms(entry: Entry, tuned: Numbers) -> list[Term]:
    pieces = entry.evidence
    if entry.decided_by == COMPOSED:
        # A phrase's opinions are valued as in a text, by their weights.
        terms = [Term(COMPOSED, piece.value, piece) for piece in pieces if piece.source == COMPOSED and piece.value]
        return _closed(terms, entry.score, "limit" if abs(entry.score) == 1 else "weighting")
    if is_mild(entry) or entry.kind == "cue":
        terms = [Term(piece.source, piece.value, piece) for piece in pieces if piece.source in _STATED]
        return _closed(terms, entry.score, "mild" if is_mild(entry) else "set aside")
    # A line or a rule that states the very score owes nothing to the rest.
    for piece in pieces:
        if piece.value == entry.score and (piece.source in _STATED or piece.share == 1):
            return [Term(piece.source, piece.value, piece)]
    if entry.decided_by == "word":
        # In format 1, the corpus moved a listed score.
        return _closed([Term("word", pieces[0].value, pieces[0])], entry.score, "corpus")
    return _weighed(entry, tuned)


def weight_terms(entry: Entry) -> list[Term]:
    """Empty where the corpus did not move it."""
    texts = next((piece for piece in entry.evidence if piece.source == "corpus"), None)
    if entry.kind == "neutral" or entry.weight == entry.score or not (texts or entry.decided_by == COMPOSED):
        return []
    start = [Term("score", entry.score)] if entry.kind == "sentiment" and not is_mild(entry) else []
    return _closed(start, entry.weight, "corpus", texts)


def _weighed(entry: Entry, tuned: Numbers) -> list[Term]:
    """Past its base, such a score grows with the sum of the log-odds, and a share is one piece's size in that sum."""
    terms = [Term("base", sign(entry.score) * tuned.faintest_weighed)] if entry.kind == "sentiment" else []
    pulls = [(piece, sign(piece.value) * piece.share) for piece in entry.evidence if piece.share and piece.value]
    rest, net = entry.score - sum(term.amount for term in terms), round(sum(pull for _, pull in pulls), DIGITS)
    if not pulls:
        return []
    scale = abs(rest / net) if net else 0.0
    terms += [Term(piece.source, round(scale * pull, DIGITS) + 0.0, piece) for piece, pull in pulls]
    # What rounding lost goes to the weightiest piece.
    at = len(terms) - len(pulls)
    terms[at] = terms[at]._replace(amount=_left([*terms[:at], *terms[at + 1 :]], entry.score))
    return terms


def _closed(terms: list[Term], total: float, name: str, evidence: Evidence | None = None) -> list[Term]:
    left = _left(terms, total)
    return [*terms, Term(name, left, evidence)] if left else terms


def _left(terms: list[Term], total: float) -> float:
    return round(total - sum(term.amount for term in terms), DIGITS) + 0.0
