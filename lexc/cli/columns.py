"""Which columns of a scored table are written."""

import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.spool import spooled
from lexc.runtime.files.writing import fits_a_cell
from lexc.runtime.lexicon.tallies import Tallied
from lexc.runtime.model.errors import InputError


def listed(options: Sequence[str], whole: Collection[str] = ()) -> list[str]:
    """The names of a repeatable option, one at a time or with commas. Those in `whole` may hold a comma."""
    return [name.strip() for given in options for name in ([given] if given in whole else re.split("[,，]", given))]


class Selection:
    """`--columns` and `--drop`. The header may gain the columns in `later`."""

    def __init__(
        self, kept: Sequence[str], dropped: Sequence[str], header: Sequence[str], later: Collection[str]
    ) -> None:
        self.kept, self.dropped = listed(kept, header), listed(dropped, header)
        for flag, names in (("--columns", self.kept), ("--drop", self.dropped)):
            for name in names:
                if not _named(name, [*header, *later]):
                    raise InputError(f"no column is called {name} ({flag}). The columns are: {', '.join(header)}.")
        if not self.places([*header, *later]):
            raise InputError("--drop leaves no column to write.")

    def places(self, header: Sequence[str]) -> list[int]:
        """In the order that `--columns` names them."""
        kept, dropped = ([at for name in names for at in _named(name, header)] for names in (self.kept, self.dropped))
        return [at for at in dict.fromkeys(kept if self.kept else range(len(header))) if at not in dropped]


def _named(name: str, header: Sequence[str]) -> list[int]:
    """A `*` stands for anything."""
    pattern = re.sub(r"[?\[]", r"[\g<0>]", heading_key(name))
    exact = [at for at, heading in enumerate(header) if heading == name]
    return exact or [at for at, heading in enumerate(header) if fnmatchcase(heading_key(heading), pattern)]


def with_texts_that_fit(tallied: Tallied, column: int) -> tuple[Tallied, bool]:
    """And whether they all fit a spreadsheet's cell. If not, the column is of no use any more."""
    all_fit = True

    def measured() -> Tallied:
        nonlocal all_fit
        for cells, tally in tallied:
            all_fit = all_fit and fits_a_cell(cells[column])
            yield cells if all_fit else blanked(cells, column), tally

    again = spooled(measured())
    return again, all_fit


def blanked(cells: Sequence[str], column: int) -> list[str]:
    return [*cells[:column], "", *cells[column + 1 :]]
