"""Puts lark's errors into the words of the rule language."""

import re
import unicodedata

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from lexc.compiler import fixes
from lexc.compiler.diagnostics import Diagnostic, Fix, Source, Span

_SAMPLES = {
    "import": 'import zh, or: import "file.rules"',
    "list": 'list NAME = word word:0.8 from "file.txt"',
    "category": 'category NAME = word word* except word, or: category from "file.dic"',
    "choice": "choice NAME = category category",
    "opaque": "opaque word word",
    "word": "word word word -> -0.8",
    "rule": "rule NAME: list list+ -> +0.6",
    "shape": "shape NAME: $x list -> $x",
    "class": "class NAME = word word:0.8",
    "aspect": "aspect NAME = word word",
    "phrase": "phrase NAME: list ..2 opinion ~> -opinion",
    "clause": "clause NAME: list ~> 0.5 * opinion in rest",
    "split": "split NAME: degree opinion",
    "target": "target NAME: target:list ..3 opinion",
    "replace": "replace phrase NAME: list opinion ~> -opinion",
    "remove": "remove NAME",
    "set": "set NAME = 0.5",
    "expect": "expect positive: word word",
    "thesaurus": 'thesaurus from "file.txt"',
    "types": 'types from "model.json"',
}
STATEMENTS = tuple(_SAMPLES)

_TERMINALS = {
    "ARROW": "`->` or `~>`",
    "ASSIGN": "`=`, `+=` or `-=`",
    "CATEGORY_NAME": "a name",
    "CLAUSE": "`when`, `like`, `unlike` or `except`",
    "NAME": "a name",
    "NUMBER": "a number",
    "PACK": "a pack's name",
    "POLARITY": "`positive`, `negative` or `neutral`",
    "SCOPE": "`clause`, `rest`, `before`, `after` or `next`",
    "STRING": "quoted text",
    "VARIABLE": "a variable",
    "WORDS": "a word",
    "_CLOSE": "`)`",
    "_COLON": "`:`",
}
# What a Chinese keyboard gives for these keys, where Unicode's own folding does not say.
_TYPED_FOR = {"“": '"', "”": '"', "‘": '"', "’": '"', "、": ",", "。": ".", "→": "->", "》": ">", "—": "-", "−": "-"}
_TOKEN = re.compile(r"\w+|\S")
_QUOTATION_COMMENT_OR_SIGN = re.compile(r'"[^"]*"|#.*|\S')
_IN_EXAMPLES = re.compile(r"^\s*expect\s+\w+\s*:|\s(un)?like\s").search


def describe(error: UnexpectedInput, source: Source, first_line: int, text: str) -> Diagnostic:
    expected: set[str] = set()
    at_end = False
    if isinstance(error, UnexpectedToken):
        expected, at_end = error.accepts or error.expected, error.token.type == "$END"
    elif isinstance(error, UnexpectedCharacters):
        expected = error.allowed or set()
    offset = error.pos_in_stream or 0
    if isinstance(error, UnexpectedToken) and at_end:
        offset = error.token.end_pos or 0
    # In `-＞` the first half is right and the second is the mistake.
    if text[offset : offset + 1] in ("-", "~", "+") and _ascii_for(text[offset + 1 : offset + 2]):
        offset += 1
    token = None if at_end else _TOKEN.match(text, offset)
    found = token[0] if token else ""
    line_start = text.rfind("\n", 0, offset) + 1
    span = Span(source, first_line + text.count("\n", 0, offset), offset - line_start + 1, len(found))

    is_example = _IN_EXAMPLES(text[:offset])
    spacing = "separate words with spaces" + ', and put a sentence in quotation marks: "..."' * bool(is_example)
    if meant := _ascii_for(found[:1]):
        is_prose = meant in ",;" or (is_example and meant != '"')
        hint = spacing if is_prose else f"type `{meant}` with the keyboard in English mode"
        span = span._replace(length=1)
        retyped = () if is_prose and is_example else _retyping(span, " " if is_prose else meant)
        return Diagnostic("full-width-punctuation", f"`{found[0]}` is full-width", span, hint, fixes=retyped)
    keyword = next(iter(re.findall(r"\w+|\S", text)), "")
    if keyword not in STATEMENTS:
        hint = f"a statement starts with {', '.join(STATEMENTS)}; indent a line that continues one"
        unknown = Diagnostic("syntax", f"`{keyword}` does not start a statement", span, hint)
        return fixes.with_guess(unknown, keyword.lower(), STATEMENTS)
    wanted = ", or ".join(sorted(_TERMINALS[name] for name in expected if name in _TERMINALS))
    message = f"unexpected `{found}`" if found else "the statement ends too soon"
    hint = f"write it like this: {_SAMPLES[keyword]}"
    ways: tuple[Fix, ...] = ()
    if found in (",", ";"):
        hint, ways = spacing, () if is_example else _retyping(span, " ")
    elif found == '"' and text.count('"') % 2:
        hint = "close the quotation on the same line"
    return Diagnostic("syntax", f"{message}; expected {wanted}" if wanted else message, span, hint, fixes=ways)


def _retyping(span: Span, typed: str) -> tuple[Fix, ...]:
    """A mark comes with others of its kind on its line: more commas, or the other half of a pair."""
    meant = _ascii_for(span.text) or span.text
    kin = next((group for group in (",;", "()") if meant in group), meant)
    edits = tuple(
        (span._replace(column=mark.start() + 1), typed if typed == " " else _ascii_for(mark[0]))
        for mark in _QUOTATION_COMMENT_OR_SIGN.finditer(span.whole_line, span.column - 1)
        if len(mark[0]) == 1 and (_ascii_for(mark[0]) or (typed == " " and mark[0])) in (meant, *kin)
    )
    return (Fix("Separate the words with spaces" if typed == " " else f"Change to `{typed}`", edits),) * bool(edits)


def _ascii_for(character: str) -> str:
    folded = _TYPED_FOR.get(character, unicodedata.normalize("NFKC", character))
    return folded if folded != character and folded.isascii() else ""
