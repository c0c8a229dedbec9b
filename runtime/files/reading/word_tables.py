"""Finds the words, and any scores, in the rows of one table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from lexc.runtime.files.cells import Row
from lexc.runtime.files.reading.dutir import dutir_words, is_dutir
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet, number_in, score_in
from lexc.runtime.files.reading.sheet_names import heads_a_list, label_side, side_of, stated_side
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import has_han

_SAMPLE_ROWS = 50
_MOST_TITLES = 5
# What keeps a word such as =_= from running as a formula in our own CSV files.
DEFUSED = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")
_SENTENCE = re.compile("[。：:]|.{33}")


def table_sheets(
    given: Iterable[Row], place: str, tab: str = "", want_scores: bool = True, columns: Sequence[str] = ()
) -> list[Sheet]:
    """One sheet, or one for each column where the columns are headed by sides. JSON records bring their `columns`."""
    headings, rows = (list(columns), filled_rows(given)) if columns else _headed(filled_rows(given))
    if _are_sides(headings) and not _holds_numbers(rows, headings):
        name = f"{tab} {{}}" if tab else "{}"
        return [
            Sheet(name.format(heading), _bare(rows, column), heading=heading, tab=tab)
            for column, heading in enumerate(headings)
            if heading
        ]
    if not rows:
        return []
    keys = [*map(heading_key, headings)]
    useful = _useful_columns(rows, keys)
    listing = f" Its columns are: {', '.join(filter(None, headings))}." if any(headings) else ""
    word = _word_column(rows, headings, useful)
    if word is None:
        problem = f"{place}: it is not clear which column holds the words. Head it `word`.{listing}"
        return [Sheet(tab, [], tab=tab, problem=problem)]
    sheet = Sheet(tab, [], True, headings[word], tab)
    if is_dutir(keys):
        return [sheet._replace(words=list(dutir_words(rows, keys, word, place)))]
    others = [column for column in useful if column != word]
    named = sorted((i for i in others if keys[i] in _score_headings()), key=lambda i: _score_rank(keys[i]))
    has_side = side_of(tab) is not None or stated_side(headings[word]) is not None
    # Beside words whose side is known, a column with another heading holds frequencies or translations.
    unnamed = [i for i in others if _holds_scores(rows, i) and (not keys[i] or (want_scores and not has_side))]
    if named or (unnamed and len(others) == 1):
        return [sheet._replace(words=list(_scored(rows, keys, word, (named or unnamed)[0], place)))]
    if unnamed or (others and not any(headings)):
        problem = f"{place}: head the column of scores `score`, and that of words `word`.{listing}"
        return [Sheet(tab, [], tab=tab, problem=problem)]
    return [sheet._replace(words=_bare(rows, word), scored=False)]


def is_header(cells: list[str]) -> bool:
    """Whether the row has a usual heading, and is not a word such as 词汇 with its score."""
    if any(number_in(cell) is not None for cell in cells[1:]):
        return False
    has_score = any(heading_key(cell) in _score_headings() for cell in cells[1:])
    return has_score or any(map(heads_a_list, cells)) or _are_sides(cells)


def filled_rows(given: Iterable[Row]) -> list[Row]:
    """Without blank rows and comments, and all of one width."""
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in given]
    rows = [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]
    width = max((len(cells) for _, cells in rows), default=0)
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _headed(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The headings, which are empty if there are none, and the rows below them."""
    fullness = [sum(map(bool, cells)) for _, cells in rows[:_SAMPLE_ROWS]]
    several = max(fullness, default=0) > 1
    for at, (_, cells) in enumerate(rows[: _MOST_TITLES + 1]):
        below = rows[at + 1 :]
        if several and fullness[at] == 1 and cells[0] and max(fullness[at + 1 : at + 3], default=0) > 1:
            continue
        if cells == _numbered(cells):
            return [""] * len(cells), below
        if _are_sides(cells) or (is_header(cells) and not (several and _is_labelled(cells, below))):
            return cells, below
        if not several and _SENTENCE.search("".join(cells)) and any(is_header(row) for _, row in below[:2]):
            continue
        # A heading that we do not know still stands out above numbers.
        values = [i for i in range(len(cells)) if _holds_scores(below, i)]
        if values and not any(score_in(cells[i]) is not None or (cells[i] and is_missing(cells[i])) for i in values):
            return cells, below
        return [""] * len(cells), rows[at:]
    return [""] * len(rows[0][1]) if rows else [], rows


def _is_labelled(cells: list[str], below: list[Row]) -> bool:
    """In `干净,positive`, above more of the same, `positive` is no heading."""
    return any(
        label_side(cell) is not None and all(label_side(row[i]) is not None for _, row in below[:1])
        for i, cell in enumerate(cells)
    )


def _holds_numbers(rows: list[Row], headings: list[str]) -> bool:
    """Some tables score each word in a column for each side."""
    sides = [i for i, heading in enumerate(headings) if stated_side(heading) is not None]
    return all(number_in(cells[i] or "0") is not None for _, cells in rows[:_SAMPLE_ROWS] for i in sides)


def _numbered(cells: list[str]) -> list[str]:
    """The header that pandas gives to columns with no names, after the empty one of its index."""
    indexed = not cells[0]
    return [""] * indexed + [str(number) for number in range(len(cells) - indexed)]


def _are_sides(headings: list[str]) -> bool:
    if any(heading_key(heading) in knowledge("headings")["columns"]["word"] for heading in headings):
        return False
    return {1, -1} <= set(map(stated_side, headings)) or (
        sum(stated_side(heading) is not None and heads_a_list(heading) for heading in headings) > 1
    )


def _useful_columns(rows: list[Row], keys: list[str]) -> list[int]:
    """Those that are neither empty nor, in first place, the numbers of the rows."""
    columns = [i for i in range(len(keys)) if any(cells[i] for _, cells in rows)]
    first = [cells[columns[0]] for _, cells in rows]
    counts = first[0] in ("0", "1") and all(cell == str(number) for number, cell in enumerate(first, int(first[0])))
    is_index = counts and len(columns) > 1 and len(rows) > 1 and keys[columns[0]] not in _score_headings()
    return columns[1:] if is_index else columns


def _word_column(rows: list[Row], headings: list[str], columns: list[int]) -> int | None:
    unscored = [i for i in columns if heading_key(headings[i]) not in _score_headings()]
    texts = [i for i in unscored if not _holds_scores(rows, i)]
    chinese = [i for i in texts if any(has_han(cells[i]) for _, cells in rows[:_SAMPLE_ROWS])]
    headed = [i for i in columns if heads_a_list(headings[i]) and label_side(headings[i]) is None]
    # In 好,1 both cells could be scores.
    pair = columns[:1] if len(columns) == 2 and not texts else []
    candidates = (columns, headed, [i for i in headed if i in chinese], unscored, texts, chinese, pair)
    return next((found[0] for found in candidates if len(found) == 1), None)


def _holds_scores(rows: list[Row], column: int) -> bool:
    """Most of its first cells must be scores, so that a slip in one is reported and does not hide the column."""
    cells = [cells[column] for _, cells in rows[:_SAMPLE_ROWS] if not is_missing(cells[column])]
    numbers = sum(number_in(cell) is not None for cell in cells)
    labels = sum(score_in(cell) is not None for cell in cells) - numbers
    return bool(cells) and (2 * numbers >= len(cells) or labels > 0.8 * len(cells))


def _bare(rows: list[Row], column: int) -> list[ScoredWord]:
    return [ScoredWord(DEFUSED.sub("", cells[column]), 0.0, line=line) for line, cells in rows if cells[column]]


def _scored(rows: list[Row], keys: list[str], word: int, score: int, place: str) -> Iterator[ScoredWord]:
    # Beside `kind`, it is the weight of one of lexc's own tables, which says nothing of how sure a row is.
    weight = keys.index("weight") if "weight" in keys and "kind" not in keys and keys[score] != "weight" else None
    kind = keys.index("kind") if "kind" in keys else None
    for line, cells in rows:
        if not cells[word] or (kind is not None and cells[kind] == "cue"):
            continue
        if (value := score_or_none(cells[score], f"{place}, line {line}")) is None:
            continue
        counts = 1.0 if weight is None else number_in(cells[weight])
        if counts is None or counts < 0:
            raise InputError(f"{place}, line {line}: a weight is a number of 0 or more.")
        neutral = kind is not None and cells[kind] == "neutral"
        yield ScoredWord(DEFUSED.sub("", cells[word]), 0.0 if neutral else value, counts, line)


def score_or_none(cell: str, place: str) -> float | None:
    """A cell that is empty or says NA has no score, which is not the same as 0."""
    score = score_in(cell)
    if score is None and not is_missing(cell):
        raise InputError(f"{place}: {cell[:20]} is not a score. Use numbers, or positive and negative.")
    return score


def is_missing(cell: str) -> bool:
    return heading_key(cell) in knowledge("headings")["labels"]["missing"]


@cache
def _score_headings() -> frozenset[str]:
    return frozenset(knowledge("headings")["columns"]["score"] + knowledge("layouts")["names"]["strengths"])


def _score_rank(key: str) -> tuple[bool, bool]:
    """A weight or a strength is the score only where there is no other."""
    return key != "score", key == "weight" or key in knowledge("layouts")["names"]["strengths"]
