"""Progress and messages, which go to standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.text.terminal import printable

_SECONDS_BETWEEN_LOG_LINES = 5


def say(message: object) -> None:
    click.echo("\n".join(map(printable, str(message).split("\n"))), err=True)


@contextmanager
def showing_progress(enabled: bool = True) -> Iterator[Progress]:
    """A spinner on a terminal; in a log, a line every few seconds."""
    if not enabled:
        yield silent
        return
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as status:
            yield lambda step: status.update(Text(printable(step)))
        return
    last = time.monotonic()

    def log(step: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            say(step)

    yield log
