from collections.abc import Iterable
from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import counted, say
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.files.reading.labels import label_polarities, reading_of
from lexc.runtime.lexicon.explanation import reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.terminal import printable
from lexc.workbench.evaluation import SIDES, Outcome, balanced_accuracy, side_figures, word_sides, worst_misses
from lexc.workbench.learning.labelled import labelled_words

_SHOWN_CHARACTERS = 60


@click.command("eval")
@click.argument("lexicon", type=options.PATH)
@click.argument("gold", nargs=-1, type=options.PATH)
@options.plain_lists
@options.text_column
@options.label_column
@options.positive_label
@options.negative_label
@click.option("--listed-only", is_flag=True, help="Count a word that has no entry as neutral, as other tools would.")
@click.option("--misses", type=click.IntRange(0), default=20, metavar="N", help="How many misses to list (20).")
@options.encoding
@options.table_layout
def command(
    lexicon: Path,
    gold: tuple[Path, ...],
    positive: tuple[Path, ...],
    negative: tuple[Path, ...],
    neutral: tuple[Path, ...],
    text_column: str | None,
    label_column: str | None,
    positive_label: tuple[str, ...],
    negative_label: tuple[str, ...],
    listed_only: bool,
    misses: int,
    encoding: str | None,
    sheet: tuple[str, ...],
    header: bool | None,
    quoted: bool | None,
) -> None:
    """Measure LEXICON against GOLD: words with their scores or labels or, with --label-column, labelled texts."""
    if text_column and not label_column:
        raise click.UsageError("labelled texts need --label-column too.")
    loaded = load(lexicon)
    if label_column:
        layout = Layout(text_column, label_column, encoding, sheets=sheet, header=header, quoted=quoted)
        documents = read_documents(gold, layout)
        outcomes = _on_texts(loaded, documents, positive_label, negative_label)
    else:
        words = labelled_words(gold, options.with_scores(positive, negative, neutral), encoding, sheet)
        sides, disputed = word_sides(word[:2] for word in words)
        if disputed:
            some = printable(", ".join(disputed[:5]))
            say(f"Left out {counted(len(disputed), 'word')} that the gold list has on two sides, such as {some}.")
        outcomes = [Outcome(word, side, _side_taken(loaded, word, listed_only)) for word, side in sides.items()]
    figures = {side: side_figures(outcomes, side) for side in (1, -1)}
    lines = [counted(len(outcomes), "text" if label_column else "word"), "          precision  recall     F1    gold"]
    lines += [
        f"{SIDES[side]}  {f.precision:9.3f}  {f.recall:6.3f}  {f.f1:5.3f}  {f.support:6,}"
        for side, f in figures.items()
    ]
    lines.append(
        f"mean F1 {(figures[1].f1 + figures[-1].f1) / 2:.3f}  balanced accuracy {balanced_accuracy(outcomes):.3f}"
    )
    if worst := worst_misses(outcomes)[:misses]:
        lines += ["", "Worst misses:"]
    for item, truth, score in worst:
        why = "" if label_column else f"  {reason(loaded.judge(item))}"
        lines.append(f"  {score:+.2f}  should be {SIDES[truth]:<8}  {item[:_SHOWN_CHARACTERS]}{why}")
    click.echo("\n".join(map(printable, lines)))


def _side_taken(lexicon: Lexicon, word: str, listed_only: bool) -> float:
    entry = lexicon.get(word) or (None if listed_only else lexicon.judge(word))
    return entry.score if entry and entry.kind == "sentiment" else 0.0


def _on_texts(
    lexicon: Lexicon, documents: Iterable[Document], positive: tuple[str, ...], negative: tuple[str, ...]
) -> list[Outcome]:
    scored = [(text[:_SHOWN_CHARACTERS], label, lexicon.score(text).score) for text, label, _ in documents if label]
    sides = label_polarities({label for _, label, _ in scored}, positive, negative)
    outcomes = [
        Outcome(text, sides[label], score) for text, label, score in scored if sides[label] and score is not None
    ]
    if not outcomes:
        raise InputError("no text is labelled positive or negative.")
    say(reading_of(sides))
    return outcomes
