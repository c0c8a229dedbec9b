"""Refits the `set` numbers of the default pack and the core, and rewrites their lines in lexicons/.

DATA is laid out as benchmarks/data.py says, and may hold ratings/NAME.tsv with the columns `label` (a number) and
`text`. Gold words and test texts are never read. Each group of numbers raises the sum of its own figures:

  text    with no corpus: balanced accuracy on build texts, correlation with the ratings, and the share of
          tests/fixtures/sentences.tsv that is right
  words   F1 on words of the vocabulary, weighed as if they were unlisted
  corpus  balanced accuracy on a fifth of the build texts, after building on the rest without and with labels

A number keeps its sign and its bounds, so 0 stays 0. It moves only for a gain of three standard errors that breaks
none of the pack's examples. The same data always gives the same result.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from refitting.objectives import Objective, building_on_corpora, reading_texts, weighing_words
from refitting.pack import Number, Pack, Values, rewrite, spelled
from refitting.search import Search, Trial

from lexc.compiler.sources import PACKS
from lexc.runtime.model.errors import LexcError


class Group(NamedTuple):
    ratios: tuple[float, ...]
    """A value is multiplied and divided by each."""
    items: int
    """The most texts of each corpus, or the most words."""
    caveat: str = ""


GROUPS = {
    "text": Group((1.25, 1.6, 2), 3000),
    "words": Group(
        (1.05, 1.1),
        10_000,
        "The learned morphemes were fitted on these very words, so the figures flatter them, and the steps are small.",
    ),
    "corpus": Group((1.3, 2), 5000),
}
# The numbers in zh/ are all factors of sentence rules.
_GROUP_OF_FILE = {
    "core/numbers.rules": "text",
    "core/weighing.rules": "words",
    "core/confidence.rules": "words",
    "core/corpus.rules": "corpus",
    "core/weights.rules": "corpus",
}
_GROUP_OF_NAME = {
    # Cues come from a corpus.
    **dict.fromkeys(("cue_weight", "cue_reach", "cues_alone"), "corpus"),
    # F1 ignores strength.
    **dict.fromkeys(("faintest_weighed", "strongest_weighed", "strongest_direction", "morpheme_strength"), "text"),
    # The vocabulary has no running text, and few names.
    **dict.fromkeys(("running_text_charge", "name_charge", "proper_noun_charge"), "text"),
}


def group_of(number: Number) -> str:
    """Empty for the numbers of targets, categories and growing, which no figure here can see."""
    otherwise = "" if number.file.startswith("core/") else "text"
    return _GROUP_OF_NAME.get(number.name) or _GROUP_OF_FILE.get(number.file, otherwise)


def refit(
    search: Search, numbers: list[Number], values: dict[str, float], rounds: int, keep: Callable[[Number, float], None]
) -> None:
    """Changes `values`, and tells `keep` of each step as it is taken."""
    _say(f"  before: {_figures(search, values)}")
    for count in range(1, rounds + 1):
        _say(f"  round {count}")
        before = dict(values)
        for number in numbers:
            trials = search.trials(number, values)
            chosen = search.choice(number, trials, values)
            _say(f"    {number.name:<26}{spelled(values[number.name]):>6} {_outcome(trials, chosen)}")
            if chosen:
                values[number.name] = chosen.value
                keep(number, chosen.value)
        if values == before:
            break
    _say(f"  after:  {_figures(search, values)}")


def _figures(search: Search, values: Values) -> str:
    return ", ".join(f"{name} {figure[0]:.4f}" for name, figure in search.figures(values).items())


def _outcome(trials: list[Trial], chosen: Trial | None) -> str:
    if not trials:
        return "stays: no step keeps its sign and bounds"
    if not any(trial.gain or trial.noise for trial in trials):
        return "stays: these figures do not see it"
    best = chosen or trials[0]
    gain = f"{best.gain:+.4f}, noise {best.noise:.4f}"
    if chosen:
        return f"-> {spelled(best.value)} ({gain})"
    return f"stays: {spelled(best.value)} {'breaks an example' if best.is_clear else 'is no clear gain'} ({gain})"


def _say(line: str) -> None:
    print(line, flush=True)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", default=list(GROUPS), metavar="NAME", help="numbers, or whole groups")
    parser.add_argument("--rounds", type=_count, default=2, metavar="N", help="the most passes over a group (2)")
    parser.add_argument("--sample", type=_count, metavar="N", help="the most words, or texts of each corpus, to use")
    parser.add_argument("--dry-run", action="store_true", help="print the steps, and change no file")
    return parser


def _objective(group: str, pack: Pack, data: Path, items: int, scratch: Path) -> Objective:
    if group == "text":
        return reading_texts(data, items)
    return weighing_words(pack.as_written, items) if group == "words" else building_on_corpora(data, items, scratch)


def main(argv: Sequence[str] | None = None, packs: Path = PACKS) -> None:
    parser = _parser()
    options, pack = parser.parse_args(argv), Pack()
    for name in options.only:
        if name not in (known := {*GROUPS, *(number.name for number in pack.numbers.values() if group_of(number))}):
            close = get_close_matches(name, known, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"the groups are {', '.join(GROUPS)}"
            parser.error(f"no group or refittable number is called {name}; {hint}")
    chosen = [number for number in pack.numbers.values() if {number.name, group_of(number)} & {*options.only}]
    values = {name: number.value for name, number in pack.numbers.items()}

    def keep(number: Number, value: float) -> None:
        if not options.dry_run:
            rewrite(packs, number, value)

    with TemporaryDirectory() as scratch:
        # All the data is read first, so that a fault in it shows before any line changes.
        objectives = {
            name: _objective(name, pack, options.data, options.sample or group.items, Path(scratch))
            for name, group in GROUPS.items()
            if name in map(group_of, chosen)
        }
        for name, objective in objectives.items():
            _say(f"{name}. {GROUPS[name].caveat}".rstrip())
            numbers = [number for number in chosen if group_of(number) == name]
            refit(Search(pack, objective, GROUPS[name].ratios), numbers, values, options.rounds, keep)
    moved = [number for number in chosen if values[number.name] != number.value]
    _say(f"{'Would change' if options.dry_run else 'Changed'} {len(moved)} of {len(chosen)} in {packs}")
    for number in moved:
        _say(f"  {number.file}:{number.line}  set {number.name} = {spelled(values[number.name])}")


if __name__ == "__main__":
    try:
        main()
    except LexcError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Unless this was a dry run, the steps above are written.")
