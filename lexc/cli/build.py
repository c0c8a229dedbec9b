import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import say, showing_progress
from lexc.compiler.diagnostics import Diagnostic
from lexc.runtime.building.build import Build
from lexc.runtime.building.cache import FOLDER, Cache
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import group_of
from lexc.runtime.model.errors import LexcError, LexiconFileError
from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.model.settings import DECISIONS, SHEETS, Settings
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.runtime.text.listing import counted, first_few
from lexc.workbench.building import Environment, prepare
from lexc.workbench.project import built_lexicon, project_settings
from lexc.workbench.resident import Resident, StreamError, finish


@click.command("build")
@click.argument("corpus", nargs=-1, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, multiple=True, help="The extension picks the format. Repeatable.")
@click.option("--words", type=options.PATH, metavar="FILE", help="Words that must each get a row.")
@options.rules
@options.preset
@options.text_column
@options.label_column
@options.positive_label
@options.negative_label
@options.synonyms
@click.option("--vectors", type=options.PATH, metavar="FILE", help="Word vectors to use in place of training.")
@click.option("--allow-pickle", is_flag=True, help="Open --vectors in gensim's own format, which can run code.")
@click.option("--embedding", type=click.Choice(["ppmi", "word2vec", "none"]), help="How to train vectors.")
@options.encoding
@options.table_layout
@options.segmented
@options.user_dict
@options.min_count
@options.corpus_only
@options.script
@options.workers
@options.scheduler
@options.no_cache
@click.option("--review/--no-review", default=None, help=f"Honour the decisions in {DECISIONS} (yes).")
@click.option("--diff", is_flag=True, help="Show what has changed since the last build.")
@click.option("--watch", is_flag=True, help="Rebuild whenever an input is saved, and show what has changed.")
def command(
    workers: int | None,
    scheduler: str | None,
    no_cache: bool,
    allow_pickle: bool,
    diff: bool,
    watch: bool,
    **flags: Any,
) -> None:
    """Build a lexicon from CORPUS (files, folders, or - for standard input), from --words, from both, or from neither.

    Settings that are not given come from lexc.toml. With no -o, it writes lexicon.json and lexicon.tsv.
    -o report.html writes the report.

    \b
    Examples:
      lexc build reviews.xlsx --text-column 评论 -o hotel.json -o hotel.xlsx
      lexc build --diff
    """
    cache = Cache(None if no_cache else Path(FOLDER))
    environment = Environment(cache, Workers(workers or available_cores(), scheduler), silent, allow_pickle)
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(flags, environment)
        return
    settings = project_settings(**flags)
    previous = _last_build(settings) if diff else None
    if diff and previous is None:
        say("There is no earlier .json lexicon among the outputs to compare with.")
    _build(lambda progress: prepare(settings, environment._replace(progress=progress), _warn), flags, previous)


def _warn(warning: Diagnostic) -> None:
    say(f"{warning}\n")


def _build(prepared: Callable[[Progress], Build], flags: dict[str, Any], previous: Lexicon | None) -> Lexicon:
    started = time.perf_counter()
    messages: list[str] = []
    with showing_progress() as progress:
        job = prepared(progress)
        lexicon = finish(job, flags, messages.append)
    say("\n".join([*messages, summary(lexicon, job.settings, time.perf_counter() - started)]))
    _mention_unread_sheet()
    if previous is not None:
        from lexc.workbench.review.changes import compare
        from lexc.workbench.review.changes_shown import described

        say("")
        click.echo(described(compare(previous, lexicon)))
    return lexicon


def _watch(flags: dict[str, Any], environment: Environment) -> None:
    from lexc.workbench.first_look import Series

    resident, series, previous = Resident(environment, flags), Series(), None

    def prepared(settings: Settings, progress: Progress) -> Build:
        job = resident.prepare(settings, progress, warn=_warn)
        if look := series.starting(job):
            say(look)
        return job

    while True:
        try:
            settings = resident.settings()
            previous = _last_build(settings) if previous is None else previous
            previous = _build(partial(prepared, settings), flags, previous)
            series.finished(previous)
        except StreamError as error:
            raise click.UsageError(str(error)) from error
        except BrokenPipeError:
            raise
        except (LexcError, OSError) as error:
            say(f"{error}\n\nNothing was written, so the last good lexicon stays in place.")
        say("\nWatching for changes. Ctrl+C stops.")
        resident.watched.wait()
        say(f"\n--- {time.strftime('%H:%M:%S')} ---")


def _last_build(settings: Settings) -> Lexicon | None:
    with suppress(LexiconFileError):
        return load(path) if (path := built_lexicon(settings)) else None
    return None


def _mention_unread_sheet() -> None:
    for sheet in filter(Path.is_file, SHEETS):
        from lexc.workbench.review.rounds import count_unread

        with suppress(LexcError):
            if unread := count_unread(sheet):
                say(f"{sheet} holds {counted(unread, 'unread decision')}: run `lexc review --read`.")


def summary(lexicon: Lexicon, settings: Settings, seconds: float) -> str:
    provenance = lexicon.compiled.provenance
    counts, lines = provenance.counts, []
    if counts:
        lines.append(
            f"Read {counted(counts['texts'], 'text')} ({counted(counts['tokens'], 'token')}); "
            f"skipped {counted(counts['duplicates'], 'duplicate')} and {counts['empty']:,} empty."
        )
    lines += provenance.notes
    if settings.decisions:
        reviewed = sum(line.place.startswith(f"{DECISIONS}:") for line in lexicon.program.words.values())
        if lexicon.program.categories:
            from lexc.workbench.review.decision_file import DecisionFile

            held = DecisionFile(settings.decisions).held().values()
            reviewed += sum(decision.category in lexicon.program.categories for decision in held)
        lines.append(f"Honoured {counted(reviewed, 'decision')} from {DECISIONS}.")
    entries = lexicon.compiled.entries
    tally = Counter(map(group_of, entries))
    kinds = [f"{tally['positive']:,} positive", f"{tally['negative']:,} negative"]
    kinds += [counted(tally["cue"], "cue")] if tally["cue"] else []
    kinds += [f"{tally['neutral']:,} neutral"] if tally["neutral"] else []
    attested = f"; {sum(bool(entry.frequency) for entry in entries):,} occur in the corpus" if counts else ""
    if lexicon.has_sentiment:
        lines.append(f"{counted(len(entries), 'entry', 'entries')}: {', '.join(kinds)}{attested}.")
    if categories := lexicon.categories:
        terms = counted(len({term for members in categories.values() for term in members}), "term")
        lines.append(f"{counted(len(categories), 'category', 'categories')} of {terms}: {first_few(categories)}.")
    lines.append(f"Wrote {', '.join(map(str, settings.output))} in {seconds:.1f} s.")
    return "\n".join(lines)
