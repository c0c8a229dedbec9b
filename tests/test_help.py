import re
import shlex

import click
import pytest

from lexc.cli import cli


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


COMMANDS = dict(commands(cli))


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_help_shows_examples_that_the_command_accepts(run, monkeypatch, path):
    monkeypatch.setattr(click.Path, "convert", lambda self, value, *_: value)  # The examples' files are made up.
    section = re.search(r"^  Examples?:\n((?:    .+\n)+)", run(*path, "--help").stdout, re.MULTILINE)
    assert section
    for program, *words in map(shlex.split, section[1].splitlines()):
        assert (program, *words[: len(path)]) == ("lexc", *path)
        called = max((known for known in COMMANDS if tuple(words[: len(known)]) == known), key=len)
        COMMANDS[called].make_context(program, words[len(called) :])
