"""Takes the words of an existing lexicon, with their scores, into a program."""

from collections.abc import Iterator

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Span, warning
from lexc.compiler.loading import Loader
from lexc.runtime.model.entry import rounded
from lexc.runtime.model.program import LONGEST_WORD, Listing

# A published lexicon can have hundreds of words on both sides.
_MOST_WARNINGS = 5


def scored_listings(
    statement: syntax.ScoredWords, loader: Loader, problems: list[Diagnostic]
) -> Iterator[tuple[str, tuple[Listing, Span]]]:
    for file in statement.items:
        if isinstance(file, syntax.Item):
            hint = 'write: word from "file.csv" -> score, or give this word a number'
            problems.append(Diagnostic("syntax", "only the words of a file have a `score`", file.span, hint))
            continue
        items = [
            syntax.Item(row.word, row.score, Span(source, row.line, 1, len(row.word)))
            for source, rows in loader.scored_words(file)
            for row in rows
        ]
        if items and (scale := _scale(items, statement.scale, file.span, problems)):
            middle, reach = (scale[0] + scale[1]) / 2, (scale[1] - scale[0]) / 2
            rows: dict[str, list[tuple[float, Span]]] = {}
            for item in items:
                rows.setdefault(item.text, []).append((((item.weight or 0) - middle) / reach, item.span))
            left_out: list[Diagnostic] = []
            for word, found in rows.items():
                if _usable(word, found, left_out):
                    score = rounded(sum(score for score, _ in found) / len(found))
                    yield word, (Listing((), score, statement.decides, found[0][1].source.name), found[0][1])
            problems += left_out[:_MOST_WARNINGS]
            if rest := left_out[_MOST_WARNINGS:]:
                message = f"more of this file's words are left out for such reasons: {len(rest):,}"
                problems.append(warning("words-left-out", message, file.span, "mend the rows shown to see the next"))


def _scale(
    items: list[syntax.Item], given: tuple[float, float] | None, span: Span, problems: list[Diagnostic]
) -> tuple[float, float] | None:
    """The scores that stand for -1 and for 1."""
    scores = [item.weight or 0 for item in items]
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
        message = f"this has over {LONGEST_WORD} characters, and is left out"
        problems.append(warning("word-length", message, low_span, "a lexicon holds words and short phrases"))
    elif low < 0 < high:
        message = f"{word} is both positive and negative, and is left out"
        problems.append(warning("both-sides", message, low_span, "remove one of the two rows", high_span))
    return len(word) <= LONGEST_WORD and not low < 0 < high
