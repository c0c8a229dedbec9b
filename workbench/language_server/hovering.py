"""What an editor shows when the pointer rests on a word or a name."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from lexc.compiler import syntax
from lexc.compiler.migration import open_lexicon
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.categories import all_members
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.program import LONGEST_WORD, unanchored
from lexc.runtime.text.listing import counted
from lexc.runtime.text.script import normalize
from lexc.workbench.language_server.analysis import Analysis
from lexc.workbench.language_server.definitions import declarations, list_key, resolved
from lexc.workbench.language_server.mentions import Mention
from lexc.workbench.languages import Language
from lexc.workbench.reasons import plain_reason
from lexc.workbench.watching import stamp

_MOST_MEMBERS = 30


def hover_text(mention: Mention, analysis: Analysis, language: Language) -> str:
    """Plain text, or nothing."""
    mention, program = resolved(mention, analysis), analysis.linked.program
    name = mention.text
    match mention.kind:
        case "word":
            return "\n\n".join(_of_word(unanchored(name), analysis, language))
        case "list" if (key := list_key(mention, analysis)) in program.lists:
            return _with_members(f"list {name}", program.lists[key])
        case "category" if name in program.categories:
            return _with_members(f"category {name}", all_members(program.categories, name))
        case "choice" if name in program.choices:
            return _with_members(f"choice {name}", dict.fromkeys(program.choices[name].categories, 1.0))
        case "aspect":
            groups = (aspect for aspect in program.aspects if normalize(aspect.name) == normalize(name))
            members = {word: weight for group in groups for word, weight in group.members.items()}
            return _with_members(f"aspect {name}", {word: weight for word, weight in members.items() if weight})
        case "number" if name in program.numbers:
            lines = (line for line in declarations("number", name, analysis) if isinstance(line, syntax.Setting))
            return "\n".join(f"{line.name.span.place}  set {name} = {line.value:g}" for line in lines)
        case "rule":
            found = declarations("rule", name, analysis)
            rules = (rule for rule in found if isinstance(rule, syntax.RuleStatement | syntax.SentenceStatement))
            return "\n".join(f"{rule.name.span.place}  {rule.text}" for rule in rules)
    return ""


def _with_members(title: str, members: Mapping[str, float]) -> str:
    first = (word if weight == 1 else f"{word}:{weight:g}" for word, weight in islice(members.items(), _MOST_MEMBERS))
    count = counted(len(members), "member")
    return f"{title}, {count}\n{' '.join(first)}{' ...' * (len(members) > _MOST_MEMBERS)}".rstrip()


def _of_word(word: str, analysis: Analysis, language: Language) -> Iterator[str]:
    lexicon, path = analysis.lexicon, analysis.project.lexicon
    if not word.strip():
        return
    yield lexicon.explain(word)
    if lexicon.has_sentiment and len(word) <= LONGEST_WORD:
        yield plain_reason(lexicon.judge(word)).of(language)
    if path and (built := _built(path, *stamp(path))) and (entry := built.get(word)) and entry.frequency:
        figures = f"{entry.score:+.3f}  {entry.kind}  weight {entry.weight:+.3f}  frequency {entry.frequency:,}"
        yield f"{path.name}, as last built: {figures}"


@lru_cache(maxsize=1)
def _built(path: Path, *_stamp: object) -> Lexicon | None:
    with suppress(LexcError):
        return open_lexicon(path)
    return None
