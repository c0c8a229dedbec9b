from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import counted, say


@click.group("learn")
def command() -> None:
    """Learn editable lists and models from labelled words."""


@command.command("morphemes")
@click.argument("scored", nargs=-1, type=options.PATH)
@options.plain_lists
@click.option("-o", "--output", type=options.PATH, metavar="FOLDER", required=True, help="Where the lists go.")
@click.option("--unweighted", is_flag=True, help="Summarise two plain sets of characters, as CSWP does.")
@click.option("--privative", metavar="MORPHEME", multiple=True, help="In place of the default pack's privatives.")
@click.option("--credit", metavar="TEXT", help="The comment that heads each file; by default, the inputs' names.")
@click.option("--force", is_flag=True, help="Replace lists that are there already.")
@options.encoding
def morphemes(
    scored: tuple[Path, ...],
    positive: tuple[Path, ...],
    negative: tuple[Path, ...],
    neutral: tuple[Path, ...],
    output: Path,
    unweighted: bool,
    privative: tuple[str, ...],
    credit: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Learn weighted morphemes from SCORED words (tables, or rule files with `word` lines) and from plain lists."""
    from lexc.compiler.compilation import compile_rules
    from lexc.compiler.learning.labelled import labelled_words
    from lexc.compiler.learning.lists import RULE_FILE, list_files, write_files
    from lexc.compiler.learning.morphemes import learn_weights, summarise
    from lexc.compiler.sources import pack_path
    from lexc.runtime.atomic import refuse_overwriting
    from lexc.runtime.errors import InputError
    from lexc.runtime.rules.program import PRIVATIVE
    from lexc.runtime.script import is_han, normalize_all
    from lexc.runtime.terminal import printable

    inputs = [*scored, *positive, *negative, *neutral]
    words = labelled_words(scored, options.with_scores(positive, negative, neutral), encoding)
    privatives = normalize_all(privative) or list(compile_rules(pack_path("zh.operators")).program.members(PRIVATIVE))
    if not all(map(is_han, privatives)):
        raise InputError("a privative is written in Chinese characters.")
    lists = (summarise if unweighted else learn_weights)(words, privatives)
    credit = credit or f"Learned by `lexc learn morphemes` from {', '.join(path.name for path in inputs)}."
    files = list_files(lists, privatives, output, printable(credit))
    refuse_overwriting(list(files), inputs)
    if not force and (taken := [path for path in files if path.exists()]):
        raise InputError(f"{taken[0]} exists, and may hold your edits. Add --force to replace it.")
    write_files(files)
    sizes = ", ".join(f"{len(members):,} {name}" for name, members in lists.items())
    say(
        f"From {counted(len({word.word for word in words}), 'word')}: {sizes}. Import {output / RULE_FILE} to use them."
    )
