import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from lexc.building import Environment, prepare, run_and_write
from lexc.cli import options
from lexc.cli.messages import counted, say, showing_progress
from lexc.project import project_settings
from lexc.runtime.cache import FOLDER, Cache
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.settings import Settings
from lexc.runtime.workers import Workers, available_cores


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
@click.option("--synonyms", type=options.PATH, metavar="FILE", multiple=True, help="Cilin, Wordnet or plain lines.")
@click.option("--vectors", type=options.PATH, metavar="FILE", help="Word vectors to use in place of training.")
@click.option("--allow-pickle", is_flag=True, help="Open --vectors in gensim's own format, which can run code.")
@click.option("--embedding", type=click.Choice(["ppmi", "word2vec", "none"]), help="How to train vectors.")
@options.encoding
@click.option("--segmented/--no-segmented", default=None, help="The texts have spaces between their words already.")
@click.option("--user-dict", type=options.PATH, metavar="FILE", help="A jieba user dictionary.")
@click.option("--min-count", type=click.IntRange(1), metavar="N", help="How often a new word must occur (3).")
@click.option("--corpus-only/--no-corpus-only", default=None, help="Leave out general words that the corpus lacks.")
@click.option("--script", type=click.Choice(["simplified", "traditional"]), help="How to spell the entries.")
@options.workers
@options.scheduler
@click.option("--no-cache", is_flag=True, help=f"Neither read nor write {FOLDER}/.")
def command(workers: int | None, scheduler: str | None, no_cache: bool, allow_pickle: bool, **flags: Any) -> None:
    """Build a lexicon from CORPUS (files, folders, or - for standard input), from --words, from both, or from neither.

    Settings that are not given come from lexc.toml. With no -o, it writes lexicon.json and lexicon.tsv.
    """
    started = time.perf_counter()
    settings = project_settings(**flags)
    with showing_progress() as progress:
        cache = Cache(None if no_cache else Path(FOLDER))
        environment = Environment(cache, Workers(workers or available_cores(), scheduler), progress, allow_pickle)
        lexicon = run_and_write(prepare(settings, environment, lambda warning: say(f"{warning}\n")))
    say(summary(lexicon, settings, time.perf_counter() - started))


def summary(lexicon: Lexicon, settings: Settings, seconds: float) -> str:
    provenance = lexicon.compiled.provenance
    counts, lines = provenance.counts, []
    if counts:
        lines.append(
            f"Read {counted(counts['texts'], 'text')} ({counted(counts['tokens'], 'token')}); "
            f"skipped {counted(counts['duplicates'], 'duplicate')} and {counts['empty']:,} empty."
        )
    lines += provenance.notes
    entries = lexicon.compiled.entries
    tally = Counter(e.kind if e.kind != "sentiment" else "positive" if e.score > 0 else "negative" for e in entries)
    kinds = [f"{tally['positive']:,} positive", f"{tally['negative']:,} negative"]
    kinds += [counted(tally["cue"], "cue")] if tally["cue"] else []
    kinds += [f"{tally['neutral']:,} neutral"] if tally["neutral"] else []
    attested = f"; {sum(bool(entry.frequency) for entry in entries):,} occur in the corpus" if counts else ""
    lines.append(f"{counted(len(entries), 'entry', 'entries')}: {', '.join(kinds)}{attested}.")
    lines.append(f"Wrote {', '.join(map(str, settings.output))} in {seconds:.1f} s.")
    return "\n".join(lines)
