"""Dictionaries in text files: an entry a line, with or without a score."""

import re
from collections import Counter
from collections.abc import Iterator

from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.liwc import is_liwc, liwc_rows
from lexc.runtime.files.reading.rows import delimited_rows
from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet, number_in, score_in
from lexc.runtime.files.reading.sheet_names import heads_a_list, label_side, names_a_list, stated_side
from lexc.runtime.files.reading.word_tables import is_header, score_or_none, table_sheets
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import HAN

Lines = list[tuple[int, str]]

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_MARKS = ",，:："
_SAMPLE_LINES = 50
_MOST_TITLES = 5
_LONGEST_LINE = 1000
_SHORTEST_TITLE = 4
_MARKED = re.compile(rf"(.*?\S)(?:\s*[{_MARKS}]\s*|\s+)([+\-−]?\d+,\d+|[^\s{_MARKS}]+)")
_COUNTED = re.compile(r"(.*\D)\s(\d+)")
_GAP = re.compile(rf"^(\.\.\.|…+)\s|\s(\.\.\.|…+)(\s|$)|[{HAN}]\.\.[{HAN}]")


def line_sheets(lines: list[str], name: str, kind: str, want_scores: bool) -> list[Sheet]:
    """`kind` is the file's extension."""
    entries = entry_lines(lines)
    if not entries:
        return []
    if is_liwc(entries):
        return _liwc_sheets(entries, lines, name)
    if _is_counted(entries):
        return _counted_sheets(entries)
    if kind in _SEPARATORS or _has_header(entries, kind):
        # Comments are blanked, not dropped, so that each row keeps its line.
        kept = dict(entries)
        text = (f"{line}\n" if number in kept or '"' in line else "\n" for number, line in enumerate(lines, 1))
        rows = list(delimited_rows(text, name, _SEPARATORS.get(kind, "\t")))
        if any(len(cells) > 1 for _, cells in rows) or not _are_scored(entries):
            return table_sheets(rows, name, want_scores=want_scores)
    if _are_scored(entries):
        return [Sheet("", list(_scored_lines(entries, name)), scored=True)]
    heading = entries[0][1] if heads_a_list(entries[0][1]) else ""
    return [Sheet("", [ScoredWord(text, 0.0, line=line) for line, text in entries[bool(heading) :]], heading=heading)]


def shows_its_layout(lines: list[str], kind: str) -> bool:
    """Whether something in the file says that a line is one entry. Otherwise a line may hold several words."""
    entries = entry_lines(lines)
    if not entries:
        return False
    texts = [text for _, text in entries]
    is_quoted_or_indexed = kind in _SEPARATORS and any(text.startswith(('"', ",")) for text in texts)
    has_gaps = any(map(_GAP.search, texts)) and 2 * sum(" " in text for text in texts) <= len(texts)
    has_heading = len(texts) > 1 and heads_a_list(texts[0]) and (" " not in texts[0] or texts[0].isascii())
    has_top = has_heading or _has_header(entries, kind) or _is_counted(entries) or is_liwc(entries)
    return has_top or is_quoted_or_indexed or has_gaps or _are_labelled(texts)


def _are_labelled(texts: list[str]) -> bool:
    """Whether each line is a word and its side."""
    labels = ((pair[1] if (pair := _pair(text)) and " " not in pair[0] else "") for text in texts)
    return len(texts) > 1 and all(label_side(label) is not None and stated_side(label) is not None for label in labels)


def entry_lines(lines: list[str]) -> Lines:
    """Without blank lines and comments. Among scored words, `#` and `/*` can be words too."""
    entries = [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip())]
    if entries and entries[0][1].startswith("/*"):
        entries = entries[next((at for at, (_, text) in enumerate(entries, 1) if text.endswith("*/")), 0) :]
    start = next((at for at, (_, text) in enumerate(entries) if not _opens_a_comment(text)), len(entries))
    return [
        (number, text)
        for number, text in entries[start:]
        if not text.startswith("# ") or ("." in text and number_in(text[2:]) is not None)
    ]


def _opens_a_comment(text: str) -> bool:
    return text.startswith(("# ", "// ")) or (text[0] == "#" and not _is_scored(text) and not text.endswith("#"))


def _has_header(entries: Lines, kind: str) -> bool:
    """Outside a table's file, a usual heading among other cells could be one word among several."""
    for _, text in entries[: _MOST_TITLES + 1]:
        cells = [cell.strip('" ') for cell in re.split("[\t,;]", text[:_LONGEST_LINE])]
        if len(cells) > 1:
            has_score = any(heading_key(cell) in knowledge("headings")["columns"]["score"] for cell in cells)
            if is_header(cells) and (kind in _SEPARATORS or "\t" in text or has_score):
                return True
            if sum(map(bool, cells)) > 1:
                break
    return False


def _is_counted(entries: Lines) -> bool:
    """HowNet's files start with a title and the number of entries, and then a blank line."""
    counted = _COUNTED.fullmatch(entries[0][1][:_LONGEST_LINE])
    if not counted or len(entries) < 2 or _are_scored(entries[2:] or entries[1:]):
        return False
    is_apart = entries[1][0] > entries[0][0] + 1
    is_title = len(counted[1]) >= _SHORTEST_TITLE and names_a_list(counted[1])
    return is_title or (is_apart and counted[2] == str(len(entries) - 1))


def without_counted_titles(entries: Lines) -> list[str]:
    if entries and _is_counted(entries):
        return [word.word for sheet in _counted_sheets(entries) for word in sheet.words]
    return [text for _, text in entries]


def _counted_sheets(entries: Lines) -> list[Sheet]:
    """Files joined end to end have a title each. The title of a section, such as a degree, starts no sheet."""
    sheets: list[Sheet] = []
    for line, text in entries:
        title = _COUNTED.fullmatch(text[:_LONGEST_LINE])
        if title and (not sheets or stated_side(title[1]) is not None):
            sheets.append(Sheet(title[1].strip(), []))
        elif not (title and "\t" in text):
            sheets[-1].words.append(ScoredWord(text, 0.0, line=line))
    return sheets


def _liwc_sheets(entries: Lines, lines: list[str], name: str) -> list[Sheet]:
    sheets: dict[str, Sheet] = {}
    for row in liwc_rows(entries, lines, name):
        sheet = sheets.setdefault(row.category, Sheet(row.category, []))
        sheet.words.extend([ScoredWord(row.term, 0.0, line=row.line)] if row.term else [])
    if others := [category for category in sheets if label_side(category) is None]:
        raise InputError(
            f"{name} is a LIWC dictionary of categories ({', '.join(others[:5])}), which `category from` reads. "
            "For scores, a .dic file must have only the categories positive and negative."
        )
    return list(sheets.values())


def _are_scored(entries: Lines) -> bool:
    sample = entries[:_SAMPLE_LINES]
    return 2 * sum(_is_scored(text) for _, text in sample) >= len(sample)


def _is_scored(text: str) -> bool:
    pair = _pair(text)
    return pair is not None and score_in(pair[1]) is not None


def _pair(text: str, separators: str = "") -> tuple[str, str] | None:
    """A word and what follows it. A mark before a space belongs to the word, unless it is one of `separators`."""
    if "\t" in text:
        word, score, *_ = filter(None, map(str.strip, text.split("\t")))
        return word, score
    *before, last = text.rsplit(None, 1)
    if before and score_in(last) is not None:
        return before[0].rstrip(separators).rstrip() or before[0], last
    found = _MARKED.fullmatch(text) if len(text) < _LONGEST_LINE else None
    return (found[1], found[2]) if found else None


def _scored_lines(entries: Lines, name: str) -> Iterator[ScoredWord]:
    endings = Counter(text.rsplit(None, 1)[0][-1] if " " in text else "" for _, text in entries)
    separators = "".join(mark for mark in _MARKS if 2 * endings[mark] >= len(entries) - endings[""] > 0)
    first = _pair(entries[0][1], separators)
    has_header = first is not None and score_in(first[1]) is None and is_header(list(first))
    for line, text in entries[has_header:]:
        if pair := _pair(text, separators):
            if (score := score_or_none(pair[1], f"{name}, line {line}")) is not None:
                yield ScoredWord(pair[0], score, line=line)
        # A dictionary that was counted from texts has a score for the space.
        elif number_in(text) is None or "." not in text:
            raise InputError(f"{name}, line {line}: expected a word and then its score.")
