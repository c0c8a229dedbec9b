"""Reads words and phrases off a text's tokens, where the segmenter has cut or joined them wrongly."""

from lexc.runtime.engine.sentences.terms import ENDS, PLAIN, SENTIMENT, Term, Terms

LONGEST_FRAME = 6
"""In tokens. A line ends in this many marks, so that looking ahead needs no bounds."""


def longest_term(terms: Terms, line: list[Term], at: int) -> tuple[Term, int]:
    """The longest entry, operator or rule match that starts at `at`, and its last token. May mend `line`."""
    term = line[at]
    found, last = _grow(terms, line, at, term.text)
    if last == at and (term.cut or term.split):
        found = term = _mend(terms, line, at)
    if opens := term.opens:
        text = term.text
        for end in range(at + 1, at + LONGEST_FRAME):
            following = line[end]
            if following.role in ENDS:
                break
            text += following.text
            closed = following.closes & opens or (end == at + 1 and opens & terms.open_ended)
            if closed and end > last and (value := terms.composed(text)) is not None:
                found, last = Term(text, SENTIMENT if value else PLAIN, value), end
    return found, last


def asks(terms: Terms, line: list[Term], at: int, last: int) -> bool:
    """Whether the word before a negator begins an A-not-A question, by the rules."""
    repeated = line[last + 2].text.startswith(line[at].text)
    return repeated and terms.composed("".join(term.text for term in line[at : last + 3])) == 0


def _grow(terms: Terms, line: list[Term], at: int, text: str) -> tuple[Term, int]:
    found, last, end = line[at], at, at + 1
    while text in terms.followers and line[end].text:
        text += line[end].text
        if text in terms.phrases:
            found, last = terms[text], end
        end += 1
    return found, last


def _mend(terms: Terms, line: list[Term], at: int) -> Term:
    """Moves or adds a boundary, so that the walk goes on over the right tokens."""
    term = line[at]
    if term.cut:
        tail = term.text[term.cut :]
        word, last = _grow(terms, line, at, tail)
        if last > at and word.role == SENTIMENT:
            line[at : at + 2] = terms[term.text[: term.cut]], terms[tail + line[at + 1].text]
            return line[at]
    if term.split:
        line[at : at + 1] = terms[term.text[: term.split]], terms[term.text[term.split :]]
    return line[at]
