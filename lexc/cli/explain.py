from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import say
from lexc.project import built_lexicon, project_settings
from lexc.runtime.lexicon.compiled import Compiled, Provenance
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.settings import Settings


@click.command("explain")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("-l", "--lexicon", type=options.PATH, metavar="FILE", help="A compiled .json lexicon.")
@options.rules
@options.preset
def command(words: tuple[str, ...], lexicon: Path | None, rules: Path | None, preset: str | None) -> None:
    """Show why each WORD has its score, down to the rule's file and line.

    It reads --lexicon, or else the project's last build. With --rules or --preset, or with nothing built, it
    judges by the rules alone.
    """
    if lexicon is None and words[0].lower().endswith(".json"):
        lexicon, words = Path(words[0]), words[1:]
    if lexicon and (rules or preset):
        raise click.UsageError("a lexicon holds its own rules; give it, or --rules and --preset, not both.")
    source = (
        load(lexicon)
        if lexicon
        else _project_lexicon(project_settings(rules=rules, preset=preset), not (rules or preset))
    )
    click.echo("\n\n".join(source.explain(word) for word in words))


def _project_lexicon(settings: Settings, prefer_built: bool) -> Lexicon:
    if prefer_built and (path := built_lexicon(settings)):
        edited = settings.rules and settings.rules.is_file() and settings.rules.stat().st_mtime > path.stat().st_mtime
        say(f"From {path}" + (f", built before {settings.rules} was last saved: run `lexc build`." if edited else "."))
        return load(path)
    from lexc.compiler.compilation import compile_rules

    program = compile_rules(settings.rule_source, settings.encoding).checked().program
    say(f"From the rules of {settings.rule_source} alone. For a built lexicon, add --lexicon FILE.")
    return Lexicon(Compiled(preset=settings.preset, provenance=Provenance(), entries=(), program=program))
