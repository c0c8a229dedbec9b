"""Which sheets of a file are read. Two dictionaries are never merged, nor two sides taken for one list."""

from collections.abc import Sequence

from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.scored_word import Sheet
from lexc.runtime.files.reading.sheet_names import dictionary_of, emotion_side, is_note, side_of, stated_side
from lexc.runtime.model.errors import InputError

_MOST_LISTED = 20


class SheetNeededError(InputError):
    """The user must name a sheet, such as `example`. How depends on whether a rule file or a command asked."""

    def __init__(self, problem: str, sheets: list[Sheet], example: str = "") -> None:
        names = [sheet.name for sheet in sheets]
        self.example = example or names[0]
        more = ", ..." if len(names) > _MOST_LISTED else ""
        super().__init__(f"{problem} Its sheets are: {', '.join(names[:_MOST_LISTED])}{more}.")


class ScoresNeededError(InputError):
    """A plain list was read for scores."""


def named_sheets(sheets: list[Sheet], wanted: Sequence[str], name: str) -> list[Sheet]:
    """With no names, all but the notes."""
    if not wanted:
        return [sheet for sheet in sheets if not is_note(sheet.name) or _side(sheet) is not None] or sheets
    found = {id(sheet): sheet for each in wanted for sheet in _called(sheets, each, name)}
    return list(found.values())


def _called(sheets: list[Sheet], wanted: str, name: str) -> list[Sheet]:
    """The sheet of that name, or the sides of the dictionary of that name."""
    key = heading_key(wanted)
    found = [sheet for sheet in sheets if key and key in (heading_key(sheet.name), heading_key(sheet.tab))]
    if not found and side_of(wanted) is None and dictionary_of(wanted):
        found = [sheet for sheet in sheets if _dictionary(sheet) == dictionary_of(wanted)]
    if not found and not any(sheet.name for sheet in sheets):
        raise InputError(f"{name} has no sheets, so none called {wanted}.")
    if not found:
        raise SheetNeededError(f"{name} has no sheet called {wanted}.", named_sheets(sheets, (), name))
    return found


def one_list(sheets: list[Sheet], side: float | None, name: str) -> Sheet:
    found = sheets if side is None or len(sheets) == 1 else [sheet for sheet in sheets if _side(sheet) == side]
    if len(found) != 1 and sheets:
        raise SheetNeededError(f"{name} holds more than one list of words.", sheets)
    return _sound(found[0]) if found else Sheet("", [])


def one_dictionary(every: list[Sheet], wanted: Sequence[str], name: str) -> list[Sheet]:
    """With a score for each word. The sheets of a workbook that have neither scores nor a side come back empty."""
    sheets = named_sheets(every, wanted, name)
    taken = [sheet for sheet in sheets if sheet.scored or _side(sheet) is not None]
    rest = [sheet for sheet in sheets if sheet.tab and not sheet.scored and _side(sheet) is None]
    if sheets and not taken:
        if len(sheets) > 1:
            raise SheetNeededError(f"{name} has no scores, and no sheet with a name such as positive or 负面.", sheets)
        _sound(sheets[0])
        what = f"{name}, sheet {sheets[0].name}," if sheets[0].name else name
        raise ScoresNeededError(f"{what} is a plain list: it has no scores, and does not say which side it is on.")
    if len(taken) > 1 and len(wanted) < 2 and not _are_one_dictionary(taken):
        first = [sheet for sheet in taken if _dictionary(sheet) == _dictionary(taken[0])]
        example = _dictionary(taken[0]) if len(first) > 1 and _are_one_dictionary(first) else taken[0].name
        raise SheetNeededError(f"{name} holds more than one dictionary.", sheets, example)
    # Beside one side alone, a sheet with a name that we do not know may well be the other.
    if rest and len(taken) == 1 and not taken[0].scored:
        raise SheetNeededError(f"{name} does not say which side {rest[0].name} is on.", sheets)
    return [_with_scores(_sound(sheet), every) for sheet in taken] + [sheet._replace(words=[]) for sheet in rest]


def _are_one_dictionary(sheets: list[Sheet]) -> bool:
    sides = [_side(sheet) for sheet in sheets if emotion_side(sheet.name) is None]
    return None not in sides and len(set(sides)) == len(sides) and len(set(map(_dictionary, sheets))) == 1


def _with_scores(sheet: Sheet, every: list[Sheet]) -> Sheet:
    side = _side(sheet) or 0.0
    if not sheet.scored:
        return sheet._replace(words=[word._replace(score=side) for word in sheet.words])
    if side < 0 and _are_strengths(sheet, every):
        return sheet._replace(words=[word._replace(score=0.0 - word.score) for word in sheet.words])
    return sheet


def _are_strengths(negative: Sheet, every: list[Sheet]) -> bool:
    """Whether its numbers lack their minus sign, and are not the low end of a scale that the positive sheet shares."""
    scores = [word.score for word in negative.words]
    other_sides = (sheet for sheet in every if _side(sheet) == 1 and _dictionary(sheet) == _dictionary(negative))
    positive = [word.score for sheet in other_sides if sheet.scored for word in sheet.words]
    return bool(scores) and min(scores) >= 0 and max(scores) >= min(positive, default=0)


def _sound(sheet: Sheet) -> Sheet:
    if sheet.problem:
        raise InputError(sheet.problem)
    return sheet


def _side(sheet: Sheet) -> float | None:
    named = side_of(sheet.name)
    return stated_side(sheet.heading) if named is None else named


def _dictionary(sheet: Sheet) -> str:
    if sheet.tab and sheet.name != sheet.tab:
        return dictionary_of(sheet.tab) + dictionary_of(sheet.heading)
    return dictionary_of(sheet.name) or (dictionary_of(sheet.heading) if stated_side(sheet.heading) is not None else "")
