"""Opens a lexicon of any released format."""

from pathlib import Path

from msgspec import ValidationError
from msgspec.structs import replace

from lexc.compiler.overruling import with_own_words_first
from lexc.runtime.files.compiled import FORMAT_VERSION, Compiled, read_compiled
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import LexiconFileError
from lexc.runtime.model.program import BUILT_IN_LISTS, Program, Rule, named_in
from lexc.runtime.model.targets import TARGET_LISTS, TargetRule

_PACKS = ("zh/", "cswp/")
_READS_SENTENCES = "zh/direction.rules"


def open_lexicon(path: Path) -> Lexicon:
    compiled = read_compiled(path)
    if compiled.version == FORMAT_VERSION:
        return Lexicon(compiled)
    if compiled.version == 1:
        return Lexicon(_from_format_1(compiled))
    try:
        return Lexicon(_from_format_2(compiled))
    except ValidationError as error:
        raise LexiconFileError(f"{path} is damaged ({error}). Copy it again, or rebuild it.") from error


def _from_format_2(old: Compiled) -> Compiled:
    """It keeps its own rules and numbers."""
    program = _with_target_rules(old.program)
    _ = program.tuned
    return replace(old, version=FORMAT_VERSION, program=program)


def _from_format_1(old: Compiled) -> Compiled:
    """Format 1 had no sentence rules. It takes those that its rule file would get today, and keeps all else."""
    from lexc.compiler.compilation import compile_rules
    from lexc.compiler.sources import pack_path

    built_on_zh = any(rule.place.startswith(_READS_SENTENCES) for rule in old.program.rules)
    pack = compile_rules(pack_path("zh" if built_on_zh else "core.grammar")).program
    # One figure served as both score and weight.
    entries = tuple(replace(entry, weight=0.0 if entry.kind == "neutral" else entry.score) for entry in old.entries)
    own_words = {word for line in old.program.listings if not line.place.startswith(_PACKS) for word in line.words}
    places = {rule.place for rule in pack.sentence_rules}
    program = with_own_words_first(_with_sentence_rules(old.program, pack), own_words, places)
    return replace(old, version=FORMAT_VERSION, entries=entries, program=_with_target_rules(program))


def _with_target_rules(old: Program) -> Program:
    """With today's, which change no score, and with the numbers that it lacks."""
    from lexc.compiler.compilation import compile_rules
    from lexc.compiler.sources import pack_path

    pack = compile_rules(pack_path("zh.targets")).program
    # The rules' own lists must not be taken for any of that name which the lexicon has.
    named = {name for rule in pack.target_rules for step in rule.pattern for name in step.names}
    keys = {name: f"{name}@targets" for name in named & pack.lists.keys() - BUILT_IN_LISTS if name[0] != '"'}

    def migrated(rule: TargetRule) -> TargetRule:
        pattern = tuple(replace(step, names=tuple(keys.get(n, n) for n in step.names)) for step in rule.pattern)
        return replace(rule, pattern=pattern, becomes=keys.get(rule.becomes, rule.becomes))

    lists = {keys.get(name, name): pack.lists[name] for name in pack.lists if name in named or name in TARGET_LISTS}
    rules = tuple(map(migrated, pack.target_rules))
    return replace(old, lists=lists | old.lists, target_rules=rules, numbers=pack.numbers | old.numbers)


def _with_sentence_rules(old: Program, pack: Program) -> Program:
    packs_own = named_in(rule for rule in old.rules if rule.place.startswith(_PACKS))
    # A list of the user's own must not be taken for a list of that name which the pack has gained.
    keys = {
        name: f"{name}@format-1"
        for name in old.lists.keys() & pack.lists.keys() - packs_own - BUILT_IN_LISTS
        if not name.startswith('"')
    }
    over_runs = {rule.name for rule in pack.rules if not rule.one_word}

    def migrated(rule: Rule) -> Rule:
        pattern = tuple(
            replace(step, names=tuple(keys.get(name, name) for name in step.names)) for step in rule.pattern
        )
        result = replace(rule.result, lists=tuple(keys.get(name, name) for name in rule.result.lists))
        # Sentence rules now do what the pack's shapes did for phrases.
        one_word = rule.place.startswith(_PACKS) and rule.name not in over_runs
        return replace(rule, pattern=pattern, result=result, one_word=one_word)

    lists = {name: members for name, members in pack.lists.items() if name not in BUILT_IN_LISTS}
    return replace(
        old,
        lists=lists | {keys.get(name, name): members for name, members in old.lists.items()},
        rules=tuple(map(migrated, old.rules)),
        sentence_rules=pack.sentence_rules,
        classes=pack.classes,
        numbers=pack.numbers,
    )
