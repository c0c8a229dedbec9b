"""Where the thing that a file mentions is defined."""

from collections.abc import Iterator

from msgspec.structs import asdict

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Source, Span
from lexc.compiler.sources import pack_path
from lexc.runtime.model.program import WORD_END, WORD_START, unanchored
from lexc.workbench.language_server.analysis import Analysis
from lexc.workbench.language_server.mentions import Mention, mentions_in

_STATEMENTS: dict[str, tuple[type, ...]] = {
    "rule": (syntax.RuleStatement, syntax.SentenceStatement),
    "category": (syntax.CategoryStatement,),
    "choice": (syntax.ChoiceChange,),
    "aspect": (syntax.AspectChange,),
    "number": (syntax.Setting,),
}


def resolved(mention: Mention, analysis: Analysis) -> Mention:
    """With its kind settled, where the place alone leaves two."""
    if mention.kind == "removed":
        is_rule = declarations("rule", mention.text, analysis)
        return mention._replace(kind="rule" if is_rule else "category")
    if mention.kind == "operand" and mention.text in analysis.linked.program.numbers:
        in_pattern = any(m.kind == "element" and m.text == mention.text for m in mentions_in([mention.statement]))
        return mention._replace(kind="list" if in_pattern else "number")
    return mention._replace(kind="list") if mention.kind in ("element", "operand") else mention


def definitions(mention: Mention, analysis: Analysis) -> list[Span]:
    """On a line that overrules another, it is that other."""
    mention = resolved(mention, analysis)
    places = (s if analysis.can_show(s) else analysis.way_in(s.source) for s in _candidates(mention, analysis))
    found = [span for span in places if span]
    return [span for span in dict.fromkeys(found) if span != mention.span] or found[:1]


def declarations(kind: str, name: str, analysis: Analysis) -> list[syntax.Statement]:
    return [statement for text, statement in declared(kind, analysis) if text == name]


def declared(kind: str, analysis: Analysis) -> Iterator[tuple[str, syntax.Statement]]:
    for statement in analysis.statements():
        if isinstance(statement, _STATEMENTS[kind]):
            yield _name(statement).text, statement


def list_key(mention: Mention, analysis: Analysis) -> str | None:
    is_element = isinstance(mention.statement, syntax.SentenceStatement | syntax.CategoryStatement)
    return analysis.linked.made.lists.find(syntax.Name(mention.text, mention.span), is_element)


def _name(statement: syntax.Statement) -> syntax.Name:
    name: syntax.Name = asdict(statement)["name"]
    return name


def _candidates(mention: Mention, analysis: Analysis) -> list[Span]:
    match mention.kind:
        case "pack" | "file":
            path = pack_path(mention.text) if mention.kind == "pack" else analysis.located(mention)
            return [Span(Source(str(path), path.name, [""]), 1, 1, 0)] if path else []
        case "word":
            return _of_word(mention, analysis)
        case "list":
            return _of_list(mention, analysis)
    lines = declarations(mention.kind, mention.text, analysis)
    if not lines and mention.kind == "category" and mention.text in analysis.linked.program.categories:
        return [line.file.span for line in analysis.statements() if isinstance(line, syntax.CategoryFile)]
    whole = [line for line in lines if getattr(line, "operator", "=") == "="]
    return [_name(line).span for line in whole or lines]


def _of_list(mention: Mention, analysis: Analysis) -> list[Span]:
    """A built-in list may have no line with `=`."""
    lists = analysis.linked.made.lists
    if (key := list_key(mention, analysis)) in lists.spans:
        return [lists.spans[key]]
    changes = (line for line in analysis.statements() if isinstance(line, syntax.ListChange))
    return [change.name.span for change in changes if change.name.text == key]


def _of_word(mention: Mention, analysis: Analysis) -> list[Span]:
    """The line or row that scores it; failing that, those that it overruled; failing those, the lists that hold it."""
    linked, word = analysis.linked, unanchored(mention.text)
    if word in linked.made.words and (winner := linked.made.words[word][1]) != mention.span:
        return [winner]
    if overruled := [span for span in _scorings(word, analysis) if span != mention.span]:
        return overruled
    spellings = dict.fromkeys((mention.text, word, WORD_START + word, word + WORD_END))
    held = [
        members[text].span for members in linked.made.lists.members.values() for text in spellings if text in members
    ]
    return [*held, mention.span]


def _scorings(word: str, analysis: Analysis) -> Iterator[Span]:
    for statement in analysis.statements():
        for item in statement.items if isinstance(statement, syntax.WordLine | syntax.ScoredWords) else ():
            if isinstance(item, syntax.Item):
                yield from [item.span] * (item.text == word)
            elif item.span.source.bundled and isinstance(statement, syntax.ScoredWords):
                for table in analysis.linked.loader.scored_words(item):
                    if word in table.words:
                        yield Span(table.source, table.lines[table.words.index(word)], 1, len(word))
