from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import counted, say
from lexc.compiler.compilation import compile_rules
from lexc.project import project_settings


@click.command("check")
@click.argument("rules", type=options.PATH, required=False)
@options.encoding
def command(rules: Path | None, encoding: str | None) -> None:
    """Compile RULES, run its examples and report every problem.

    RULES is a file or a pack's name; by default, the project's rules.
    """
    settings = project_settings(rules=rules, encoding=encoding)
    compilation = compile_rules(settings.rule_source, settings.encoding, check_packs=True)
    for diagnostic in compilation.diagnostics:
        click.echo(f"{diagnostic}\n")
    errors, warnings = compilation.errors, len(compilation.diagnostics) - compilation.errors
    found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    say(f"{settings.rule_source}: {found}; {counted(compilation.examples, 'example')} run.")
    if errors:
        raise click.exceptions.Exit(1)
