"""Takes the words of an existing lexicon, with their scores, into a program."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Span, warning
from lexc.compiler.listed import Listed, Said, Scoring
from lexc.compiler.loading import Loader
from lexc.compiler.sources import ScoredRows
from lexc.runtime.model.entry import rounded
from lexc.runtime.model.program import LONGEST_WORD, Listing

# A published lexicon can have hundreds of words on both sides.
_MOST_WARNINGS = 5


def read_scored(statement: syntax.ScoredWords, loader: Loader, problems: list[Diagnostic]) -> Iterator[Scoring]:
    # The sheets taken from one workbook are one lexicon, with one scale.
    files: dict[str, list[syntax.FileReference]] = {}
    for item in statement.items:
        if isinstance(item, syntax.FileReference):
            files.setdefault(item.path, []).append(item)
        else:
            hint = 'write: word from "file.csv" -> score, or give this word a number'
            problems.append(Diagnostic("syntax", "only the words of a file have a `score`", item.span, hint))
    for references in files.values():
        sheets = chain(*map(loader.scored_words, references))
        yield partial(_add_scored, statement, sheets, references[0].span, problems)


def _add_scored(
    statement: syntax.ScoredWords, sheets: Iterable[ScoredRows], span: Span, problems: list[Diagnostic], listed: Listed
) -> None:
    tables = tuple(sheets)
    for table in tables:
        if not table.words:
            message = f"{table.source.path} has neither scores nor a side, and is left out"
            problems.append(warning("words-left-out", message, span, "name each sheet that you want, with `sheet`"))
    scores = set[float]().union(*(table.scores for table in tables))
    if scores and (scale := _scale(scores, statement.scale, span, problems)):
        left_out: list[Diagnostic] = []
        listed.update(_listed(tables, scale, statement.decides, left_out))
        problems += first_few(left_out, span)


def first_few(left_out: list[Diagnostic], span: Span) -> list[Diagnostic]:
    if len(left_out) <= _MOST_WARNINGS:
        return left_out
    message = f"more of this file's words are left out for such reasons: {len(left_out) - _MOST_WARNINGS:,}"
    return [*left_out[:_MOST_WARNINGS], warning("words-left-out", message, span, "mend the rows shown to see the next")]


def too_long(span: Span, longest: int = LONGEST_WORD) -> Diagnostic:
    message = f"this has over {longest} characters, and is left out"
    return warning("word-length", message, span, "a lexicon holds words and short phrases")


def _listed(
    tables: Sequence[ScoredRows], scale: tuple[float, float], decides: bool, left_out: list[Diagnostic]
) -> dict[str, Said]:
    middle, reach = (scale[0] + scale[1]) / 2, (scale[1] - scale[0]) / 2
    listed: dict[str, Said] = {}
    for table in tables:
        by_score = {
            score: Listing((), rounded((score - middle) / reach), decides, table.source.name)
            for score in set(table.scores)
        }
        listings = map(by_score.__getitem__, table.scores)
        listed.update(zip(table.words, zip(listings, table.spans(), strict=True), strict=True))
    if len(listed) == sum(len(table.words) for table in tables) and max(map(len, listed)) <= LONGEST_WORD:
        return listed
    rows: dict[str, list[tuple[float, Span]]] = {}
    for table in tables:
        for word, score, span in zip(table.words, table.scores, table.spans(), strict=True):
            rows.setdefault(word, []).append(((score - middle) / reach, span))
    for word, found in rows.items():
        if len(found) == 1 and len(word) <= LONGEST_WORD:
            continue
        if _usable(word, found, left_out):
            mean, first = sum(score for score, _ in found) / len(found), found[0][1]
            listed[word] = Listing((), rounded(mean), decides, first.source.name), first
        else:
            del listed[word]
    return listed


def _scale(
    scores: set[float], given: tuple[float, float] | None, span: Span, problems: list[Diagnostic]
) -> tuple[float, float] | None:
    """The scores that stand for -1 and for 1."""
    low, high = min(scores), max(scores)
    if given and given[0] != given[1] and min(given) <= low and high <= max(given):
        return given
    # With no score below zero, nothing says whether the lowest are negative or merely weak.
    if not given and (low < 0 or low == high == 1):
        return -max(1, -low, high), max(1, -low, high)
    hint = "give the most negative and the most positive end of their scale, as in `score 1 to 9` or `score -1 to 1`"
    problems.append(Diagnostic("unclear-scale", f"this file's scores run from {low:g} to {high:g}", span, hint))
    return None


def _usable(word: str, rows: list[tuple[float, Span]], problems: list[Diagnostic]) -> bool:
    (low, low_span), (high, high_span) = min(rows, key=lambda row: row[0]), max(rows, key=lambda row: row[0])
    if len(word) > LONGEST_WORD:
        problems.append(too_long(low_span))
    elif low < 0 < high:
        message = f"{word} is both positive and negative, and is left out"
        problems.append(warning("both-sides", message, low_span, "remove one of the two rows", high_span))
    return len(word) <= LONGEST_WORD and not low < 0 < high
