from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import say
from lexc.runtime.files.compiled import Compiled, Provenance
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.script import normalize
from lexc.workbench.project import last_lexicon, project_settings, rebuilding
from lexc.workbench.review.decision_file import DecisionFile


@click.command("explain")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("-l", "--lexicon", type=options.PATH, metavar="FILE", help="A compiled .json lexicon.")
@options.rules
@options.preset
def command(words: tuple[str, ...], lexicon: Path | None, rules: Path | None, preset: str | None) -> None:
    """Show why each WORD has its score, down to the rule's file and line.

    It reads --lexicon, or else the project's last build. With --rules or --preset, or with nothing built, it
    judges by the rules alone.

    \b
    Example:
      lexc explain 干净 不太热情
    """
    if lexicon is None and words[0].lower().endswith(".json"):
        lexicon, words = Path(words[0]), words[1:]
    if lexicon and (rules or preset):
        raise click.UsageError("a lexicon holds its own rules; give it, or --rules and --preset, not both.")
    if lexicon:
        sources = [load(lexicon)] * len(words)
    else:
        sources = _project_lexicons(project_settings(rules=rules, preset=preset), words, not (rules or preset))
    click.echo("\n\n".join(source.explain(word) for source, word in zip(sources, words, strict=True)))


def _project_lexicons(settings: Settings, words: tuple[str, ...], prefer_built: bool) -> list[Lexicon]:
    """The lexicon that speaks for each word. A review decision counts even before the next build."""
    if not (prefer_built and (path := last_lexicon(settings))):
        alone = _rules_alone(settings)
        say(f"From the rules of {settings.rule_source} alone. For a built lexicon, add --lexicon FILE.")
        return [alone] * len(words)
    built, files = load(path), filter(None, (settings.rules, settings.decisions))
    edited = [file for file in files if file.is_file() and file.stat().st_mtime > path.stat().st_mtime]
    say(f"From {path}" + (f", built before {edited[0]} was last saved: run {rebuilding(path)}." if edited else "."))
    decided = DecisionFile(settings.decisions).decisions() if settings.decisions else {}

    def is_pending(word: str) -> bool:
        decision, line = decided.get(word), built.program.words.get(word)
        return bool(decision and decision.decides and not (line and line.decides and line.score == decision.score))

    pending = [is_pending(normalize(word.strip())) for word in words]
    current = _rules_alone(settings) if any(pending) else built
    return [current if waits else built for waits in pending]


def _rules_alone(settings: Settings) -> Lexicon:
    from lexc.compiler.compilation import compile_for

    program = compile_for(settings).checked().program
    return Lexicon(Compiled(preset=settings.preset, provenance=Provenance(), entries=(), program=program))
