from collections.abc import Iterable
from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.eval_categories import on_categories
from lexc.cli.eval_targets import on_targets
from lexc.cli.messages import say
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.files.reading.labelled_targets import read_labelled_targets
from lexc.runtime.files.reading.labels import label_polarities, neutral_labels, reading_of
from lexc.runtime.lexicon.explanation import reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.listing import counted
from lexc.runtime.text.terminal import printable
from lexc.workbench.category_evaluation import gold_texts, gold_words
from lexc.workbench.evaluation import (
    SIDES,
    Outcome,
    balanced_accuracy,
    figures_table,
    side_figures,
    word_sides,
    worst_misses,
)
from lexc.workbench.learning.labelled import labelled_words

_SHOWN_CHARACTERS = 60


@click.command("eval")
@click.argument("lexicon", type=options.PATH)
@click.argument("gold", nargs=-1, type=options.PATH)
@options.plain_lists
@options.text_column
@options.label_column
@click.option("--target-column", metavar="NAME", help="A column of what each text praises or blames.")
@options.positive_label
@options.negative_label
@click.option("--listed-only", is_flag=True, help="Count a word that has no entry as neutral, as other tools would.")
@options.no_cues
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
    target_column: str | None,
    positive_label: tuple[str, ...],
    negative_label: tuple[str, ...],
    listed_only: bool,
    no_cues: bool,
    misses: int,
    encoding: str | None,
    sheet: tuple[str, ...],
    header: bool | None,
    quoted: bool | None,
) -> None:
    """Measure LEXICON against GOLD: words with their scores or labels or, with --label-column, labelled texts.

    With --target-column too, each row of GOLD is a text, a target in it, and that target's label.
    Labels that name the lexicon's categories measure those.

    \b
    Examples:
      lexc eval lexicon.json rated.csv --label-column stars
      lexc eval lexicon.json --positive good.txt --negative bad.txt
    """
    if (text_column or target_column) and not label_column:
        raise click.UsageError("labelled texts need --label-column too.")
    loaded = load(lexicon).without_cues() if no_cues else load(lexicon)
    layout = Layout(text_column, label_column, encoding, sheets=sheet, header=header, quoted=quoted)
    if target_column:
        targets = read_labelled_targets(gold, layout, target_column)
        click.echo("\n".join(map(printable, on_targets(loaded, targets, positive_label, negative_label, misses))))
        return
    documents: Iterable[Document] = read_documents(gold, layout) if label_column else ()
    if loaded.program.categories and not (positive or negative or neutral or positive_label or negative_label):
        documents = list(documents)
        labelled = (
            gold_texts(loaded, [(text, label or "") for text, label, _ in documents], label_column)
            if label_column
            else gold_words(loaded, gold, encoding, sheet)
        )
        if labelled is not None:
            lines = on_categories(loaded, labelled, "text" if label_column else "word", misses)
            click.echo("\n".join(map(printable, lines)))
            return
    polarities: list[Outcome] = []
    if label_column:
        outcomes, polarities = _on_texts(loaded, documents, positive_label, negative_label)
    else:
        words = labelled_words(gold, options.with_scores(positive, negative, neutral), encoding, sheet)
        sides, disputed = word_sides(word[:2] for word in words)
        if disputed:
            some = printable(", ".join(disputed[:5]))
            say(f"Left out {counted(len(disputed), 'word')} that the gold list has on two sides, such as {some}.")
        outcomes = [Outcome(word, side, _side_taken(loaded, word, listed_only)) for word, side in sides.items()]
    lines = [counted(len(outcomes), "text" if label_column else "word"), *_table(outcomes, (1, -1))]
    lines[-1] += f"  balanced accuracy {balanced_accuracy(outcomes):.3f}"
    if neutral_texts := sum(not outcome.truth for outcome in polarities):
        title = f"By the column `polarity`, with the {counted(neutral_texts, 'neutral text')} too"
        lines += ["", title, *_table(polarities, (1, -1, 0))]
    if worst := worst_misses(outcomes)[:misses]:
        lines += ["", "Worst misses:"]
    for item, truth, score in worst:
        why = "" if label_column else f"  {reason(loaded.judge(item))}"
        lines.append(f"  {score:+.2f}  should be {SIDES[truth]:<8}  {item[:_SHOWN_CHARACTERS]}{why}")
    click.echo("\n".join(map(printable, lines)))


def _table(outcomes: list[Outcome], sides: tuple[int, ...]) -> list[str]:
    figures = {SIDES[side]: side_figures(outcomes, side) for side in sides}
    return [*figures_table(figures), f"mean F1 {sum(f.f1 for f in figures.values()) / len(sides):.3f}"]


def _side_taken(lexicon: Lexicon, word: str, listed_only: bool) -> float:
    entry = lexicon.get(word) or (None if listed_only else lexicon.judge(word))
    return entry.score if entry and entry.kind == "sentiment" else 0.0


def _on_texts(
    lexicon: Lexicon, documents: Iterable[Document], positive: tuple[str, ...], negative: tuple[str, ...]
) -> tuple[list[Outcome], list[Outcome]]:
    """The scores of the texts that are labelled with a side; and the polarities of those and of the neutral ones."""
    results = ((text, label, lexicon.score(text)) for text, label, _ in documents if label)
    scored = [(text[:_SHOWN_CHARACTERS], label, result.score, result.polarity) for text, label, result in results]
    sides = label_polarities({label for _, label, *_ in scored}, positive, negative)
    neutral = neutral_labels(sides)
    scores, polarities = [], []
    for text, label, score, polarity in scored:
        if score is not None and (sides[label] or label in neutral):
            scores += [Outcome(text, sides[label], score)] if sides[label] else []
            polarities.append(Outcome(text, sides[label], 0.0 if polarity == "neutral" else score))
    if not scores:
        raise InputError("no text is labelled positive or negative.")
    say(reading_of(sides))
    return scores, polarities
