import json
import os
from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say
from lexc.compiler.compilation import compile_rules
from lexc.compiler.diagnostics import Diagnostic, Span
from lexc.runtime.text.listing import counted
from lexc.workbench.project import project_settings


@click.command("check")
@click.argument("rules", type=options.PATH, required=False)
@options.encoding
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON array, for editors.")
def command(rules: Path | None, encoding: str | None, as_json: bool) -> None:
    """Compile RULES, run its examples and report every problem.

    RULES is a file or a pack's name; by default, the project's rules. This folder's review decisions are checked
    with any but a pack that you name.

    \b
    Example:
      lexc check my.rules
    """
    settings = project_settings(rules=rules, encoding=encoding)
    decisions = None if rules and not os.path.isfile(rules) else settings.decisions  # noqa: PTH113
    compilation = compile_rules(settings.rule_source, settings.encoding, check_packs=True, decisions=decisions)
    if as_json:
        click.echo(json.dumps([_record(diagnostic) for diagnostic in compilation.diagnostics], indent=2))
    else:
        for diagnostic in compilation.diagnostics:
            click.echo(f"{diagnostic}\n")
    errors, warnings = compilation.errors, len(compilation.diagnostics) - compilation.errors
    found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    checked = f"{settings.rule_source} and {decisions}" if decisions else settings.rule_source
    say(f"{checked}: {found}; {counted(compilation.examples, 'example')} run.")
    if errors:
        raise click.exceptions.Exit(1)


def _record(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **_location(diagnostic.span),
        "related": [_location(span) for span in diagnostic.related],
    }


def _location(span: Span) -> dict[str, object]:
    return {"file": span.source.path, "line": span.line, "column": span.column, "end_column": span.column + span.length}
