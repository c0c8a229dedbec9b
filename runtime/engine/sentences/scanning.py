"""Turns the segmenter's tokens into units: parts what it glued, and joins the words that it cut."""

from string import ascii_lowercase, digits

from msgspec import Struct

from lexc.runtime.engine.sentences.units import Unit, Units

LATIN = frozenset(ascii_lowercase + digits)


class Scan(Struct, gc=False):
    units: list[Unit]
    words: int
    """How many of the tokens were words."""
    cues: list[tuple[int, int, str]]
    """The cues of several units. They lie over the units, and so never hide one from a rule."""


def scan(tokens: list[str], table: Units) -> Scan:
    units: list[Unit] = []
    starts: list[int] = []
    followers, words = "", 0
    for unit in map(table.__getitem__, tokens):
        words += unit.is_word
        if unit.initial in followers:
            for part in unit.parts or (unit,):
                if part.initial in followers:
                    starts.append(len(units) - 1)
                units.append(part)
                followers = part.followers
        else:
            units.append(unit)
            followers = unit.followers
    return _joined(units, starts, words, table) if starts else Scan(units, words, [])


def _joined(units: list[Unit], starts: list[int], words: int, table: Units) -> Scan:
    """Takes the leftmost-longest words."""
    joined: list[Unit] = []
    cues: list[tuple[int, int, str]] = []
    done = 0
    for at in starts:
        if at < done:
            continue
        unit = units[at]
        word, end, cue, cue_end = _longest(unit.text, units, at + 1, table)
        head = None
        if not word and unit.cut:
            word, end, _, _ = _longest(unit.text[unit.cut :], units, at + 1, table)
            head, word = table.word(unit.text[: unit.cut]), word if word and table.word(word).score else ""
        rest = None
        if not word and (word := _reaching_into(unit, units[at + 1], table)):
            head, rest, end = None, table.word(units[at + 1].text[-1]), at + 2
        first = len(joined) + at - done
        if word:
            if cues and cues[-1][1] > first:
                cues.pop()
            joined += units[done:at]
            joined += filter(None, (head, table.word(word), rest))
            done = end
        elif cue and not (cues and cues[-1][1] > first):
            cues.append((first, first + cue_end - at, cue))
    return Scan(joined + units[done:] if done else units, words, cues)


def _longest(text: str, units: list[Unit], end: int, table: Units) -> tuple[str, int, str, int]:
    """The longest word and the longest cue that `text` grows into, each with where it ends."""
    meanings = table.meanings
    word = cue = ""
    word_end = cue_end = 0
    while end < len(units) and text in meanings.followers:
        # Only a space makes the segmenter cut between two Latin letters.
        text += " " + units[end].text if text[-1] in LATIN and units[end].initial in LATIN else units[end].text
        end += 1
        if text in meanings.words:
            word, word_end = text, end
        elif text in meanings.cues:
            cue, cue_end = text, end
    return word, word_end, cue, cue_end


def _reaching_into(unit: Unit, following: Unit, table: Units) -> str:
    """A sentiment word whose end the segmenter joined to a word of the grammar, as in 好/看到."""
    meanings, word = table.meanings, unit.text + following.text[:-1]
    if word in meanings.words and following.text[1:] in meanings.fixed and unit.text not in meanings.negators:
        return word if following.text not in meanings.words and table.word(word).score else ""
    return ""
