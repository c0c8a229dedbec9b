"""`lexc eval`, where the labels are categories."""

from statistics import fmean

from lexc.cli.messages import say
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.listing import counted, first_few
from lexc.runtime.text.terminal import printable
from lexc.workbench.category_evaluation import Gold, category_outcomes
from lexc.workbench.evaluation import figures_table, side_figures

_SHOWN_CHARACTERS = 60


def on_categories(lexicon: Lexicon, gold: Gold, noun: str, misses: int) -> list[str]:
    # Where each text has one label, the question is which category it shows most.
    is_single = noun == "text" and all(len(labels) <= 1 for labels in gold.values())
    by_category, other_labels, choice = category_outcomes(lexicon, gold, is_single)
    if not by_category:
        raise InputError(f"no {noun} is marked as being in the category.")
    if other_labels:
        say(printable(f"These labels name no category: {first_few(other_labels)}."))
    figures = {name: side_figures(outcomes, 1) for name, outcomes in by_category.items()}
    heading = counted(len(gold), noun) + f", by the column `{choice}`" * bool(choice)
    lines = [heading, *figures_table(figures), f"mean F1 {fmean(f.f1 for f in figures.values()):.3f}"]
    for title, truth in (("Not found", 1), ("Not in your labels", 0)):
        wrong = [
            (rank, name, miss.item)
            for name, outcomes in by_category.items()
            for rank, miss in enumerate(o for o in outcomes if o.truth == truth != (o.score > 0))
        ]
        # Each category has its turn.
        shown = sorted(sorted(wrong)[:misses], key=lambda miss: miss[1])
        lines += ["", f"{title} ({len(wrong):,}):"] * bool(shown)
        for _, name, item in shown:
            found = dict.fromkeys(m.text for m in lexicon.score(item).category_matches if m.category == name)
            lines.append(f"  {name}  {item[:_SHOWN_CHARACTERS]}" + f"  by {first_few(found)}" * bool(found))
    return lines
