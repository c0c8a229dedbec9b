"""The command line. Each command lives in the module of its name, which is imported only when it runs."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import click

from lexc.compiler.diagnostics import RuleError
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.version import VERSION
from lexc.runtime.text.terminal import printable

_COMMANDS = {
    "init": "Start a project: a lexc.toml and a rule file.",
    "workbench": "Work on a project in the browser: build, correct, try and score.",
    "check": "Compile rules, run their examples and report every problem.",
    "build": "Build a lexicon from rules and texts.",
    "explain": "Show why words have their scores.",
    "score": "Score texts with a lexicon.",
    "opinions": "Tell what is praised and what is blamed, by aspect.",
    "export": "Write a lexicon for Excel, cntext, jieba and other tools.",
    "eval": "Measure a lexicon against your own labelled words or texts.",
    "diff": "Show which words appeared, left or flipped between two lexicons.",
    "review": "Check words in Excel, and keep the decisions as rules.",
    "grow": "Propose members for your categories, from a few seeds.",
    "suggest": "Propose morphemes and exceptions that the rules lack.",
    "report": "Write a lexicon's report as one offline HTML page.",
    "lsp": "Run the language server for editors.",
    "morph": "Give the morphological type of two-character words.",
    "learn": "Learn editable lists and models from labelled words.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"lexc.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RuleError as error:
            click.echo(f"{error}\n", err=True)
            raise click.ClickException("the rules have errors, so nothing was done.") from error
        except BrokenPipeError:
            raise
        except (LexcError, OSError) as error:
            raise click.ClickException(printable(str(error))) from error
        except MemoryError as error:
            raise click.ClickException("out of memory.") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="lexc")
@click.pass_context
def cli(context: click.Context) -> None:
    """A compiler for Chinese sentiment lexicons."""
    from lexc.compiler.stored import keep_packs

    # The workbench writes only inside its project.
    if context.invoked_subcommand != "workbench":
        context.call_on_close(keep_packs)
    if loaded := context.obj:
        loaded()


def main(loaded: Callable[[], object] | None = None) -> None:
    """`loaded` is called once the command has been imported, before it does any work."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A build makes a million small objects and hardly a cycle, so looking for cycles would be a third of its time.
    gc.set_threshold(2_000_000)
    # The matrices are small, and idle BLAS threads spin on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status: object = None

    # Being the first to be registered, it runs last.
    @atexit.register
    def leave() -> None:
        """Python would now free each object in turn, which takes a tenth of a second after a build."""
        if isinstance(status, int):
            with suppress(AttributeError, OSError, ValueError):
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)

    try:
        cli(prog_name="lexc", obj=loaded)
    except SystemExit as end:
        status = end.code
        raise
