"""Scores a text: matches words and phrases over its tokens, and applies negation, degree and contrast."""

from collections.abc import Callable
from itertools import accumulate

from lexc.runtime.scoring import terms as roles
from lexc.runtime.scoring.results import DIGITS, Match, TextScore
from lexc.runtime.scoring.terms import CLAUSE_END, CUE, DEGREE, NEGATOR, SENTENCE_END, SENTIMENT, Term, Terms
from lexc.runtime.script import normalize

_LONGEST_PHRASE = 6
"""In tokens."""
_NEGATION_REACH, _CUE_NEGATION_REACH, _DEGREE_REACH = 4, 2, 2
_NEGATED_PRAISE, _NEGATED_BLAME = -1.1, -0.4
"""不干净 is a full complaint, and 不脏 is faint praise."""
_CUE_WEIGHT = 0.8
_STRONGEST_DEGREE = 2.0
_BEFORE_CONTRAST, _AFTER_CONTRAST = 0.4, 1.1
_CONCEDED, _SUPPOSED = 0.5, 0.5
_DAMPING = 0.5
"""Keeps one mild word from giving a text the score of many strong ones."""
_SPACES = (" ", "\u3000", "\t", "\u00a0", "\u200b")
_FAR = -100

# A match's first and last token, its score and value, its role, and the positions of its modifiers.
_Found = tuple[int, int, float, float, int, list[str]]


class Scorer:
    def __init__(self, terms: Terms, cut: Callable[[str], list[str]]) -> None:
        self._terms, self._cut = terms, cut

    def score(self, text: str) -> TextScore:
        if not text or text.isspace():
            return TextScore(text, None, 0, 0, 0, self.matches)
        total, size, positive, negative, words = self._walk(self._tokens(normalize(text)), None)
        return TextScore(text, round(total / (size + _DAMPING), DIGITS) + 0.0, positive, negative, words, self.matches)

    def matches(self, text: str) -> tuple[Match, ...]:
        normal = normalize(text)
        tokens = self._tokens(normal)
        found: list[_Found] = []
        self._walk(tokens, found)
        offsets = [offset for offset, character in enumerate(normal) if character not in _SPACES]
        edges = list(accumulate(map(len, filter(None, tokens)), initial=0))
        starts, ends = [offsets[edge] for edge in edges[:-1]], [offsets[edge - 1] + 1 for edge in edges[1:]]
        return tuple(
            Match(
                text[starts[first] : ends[last]],
                starts[first],
                ends[last],
                score,
                round(value, DIGITS),
                "cue" if role == CUE else "sentiment",
                tuple(by),
            )
            for first, last, score, value, role, by in found
        )

    def _tokens(self, normal: str) -> list[str]:
        tokens = self._cut(normal)
        # A zero-width space is not printable, and neither is any other space but the plain one.
        if " " in normal or not normal.isprintable():
            return [token for token in tokens if token not in _SPACES]
        return tokens

    def _walk(self, tokens: list[str], found: list[_Found] | None) -> tuple[float, float, int, int, int]:
        """The sum of the values and of their sizes, and the counts. This loop is where scoring spends its time."""
        terms = self._terms
        beginnings, phrases = terms.beginnings, terms.phrases
        words = len(tokens)
        tokens.append("")
        line: list[Term | None] = list(map(terms.__getitem__, tokens))
        total = size = sentence = sentence_size = latest = 0.0
        positive = negative = resume = sentence_start = 0
        negated = graded = matched = _FAR
        degree = clause = stress = 1.0
        negators: list[str] = []
        grader = framer = stresser = ""
        for at, term in enumerate(line):
            if term is None or at < resume:
                continue
            role, score, weight, grows, opens, _, cut, split = term
            last, token = at, tokens[at]
            if (
                opens
                or cut
                or split
                or (grows and ((joined := token + tokens[at + 1]) in beginnings or joined in phrases))
            ):
                role, score, weight, last = self._longest(tokens, line, at, term)
                token, resume = "".join(tokens[at : last + 1]), last + 1
            if role > SENTENCE_END and score and role != roles.CONTRAST and not _modifies(role, line[last + 1]):
                role = SENTIMENT
            if role == CUE:
                # 没人打扫 is no praise for negating a negative cue.
                flipped = score > 0 and at - negated <= _CUE_NEGATION_REACH
                value = score * clause * stress * (-_CUE_WEIGHT if flipped else _CUE_WEIGHT)
                sentence += value
                sentence_size += abs(value)
                if found is not None:
                    by = [*(negators if flipped else ()), framer, stresser]
                    found.append((at, last, score, value, role, list(filter(None, by))))
                continue
            if role == CLAUSE_END or role == SENTENCE_END:
                words -= 1
                negated = graded = _FAR
                clause, framer = 1.0, ""
                if role == SENTENCE_END:
                    total, size = total + sentence, size + sentence_size
                    sentence = sentence_size = 0.0
                    stress, stresser, sentence_start = 1.0, "", len(found or ())
                continue
            if role == roles.CONTRAST:
                sentence, sentence_size = sentence * _BEFORE_CONTRAST, sentence_size * _BEFORE_CONTRAST
                negated, clause, framer, stress, stresser = _FAR, 1.0, "", _AFTER_CONTRAST, token
                if found is not None:
                    _rescale(found, sentence_start, _BEFORE_CONTRAST, token)
                role = SENTIMENT if score else role
            if role == SENTIMENT:
                following = line[last + 1]
                if following and following.role == NEGATOR and self._asks(tokens, at, last):
                    resume = last + 3
                    continue
                flipped, scaled = at - negated <= _NEGATION_REACH, at - graded <= _DEGREE_REACH
                latest = score * clause * stress * (degree if scaled else 1.0)
                if flipped:
                    latest *= _NEGATED_PRAISE if score > 0 else _NEGATED_BLAME
                sentence += latest
                sentence_size += abs(latest)
                if latest > 0:
                    positive += 1
                else:
                    negative += 1
                if found is not None:
                    by = [*(negators if flipped else ()), grader if scaled else "", framer, stresser]
                    found.append((at, last, score, latest, role, list(filter(None, by))))
                negated = graded = _FAR
                matched = last
            elif role == NEGATOR:
                # A second negator close behind the first cancels it.
                negated, negators = (_FAR, []) if at - negated <= _CUE_NEGATION_REACH else (last, [token])
            elif role == roles.DEGREE_AFTER or (role == DEGREE and weight > 1 and _trails(at, matched, line[last + 1])):
                if at - matched == 1:
                    sentence, sentence_size = (
                        sentence + latest * (weight - 1),
                        sentence_size + abs(latest) * (weight - 1),
                    )
                    if found is not None:
                        _rescale(found, len(found) - 1, weight, token)
            elif role == DEGREE:
                if at - negated <= _NEGATION_REACH:
                    # 不是很好 is milder than 不好, where 很不好 is stronger.
                    negated, weight = last, min(weight, 1 / weight) if weight else weight
                degree = min(weight * (degree if at - graded == 1 else 1.0), _STRONGEST_DEGREE)
                graded, grader = last, token
            elif role == roles.CONCESSION or role == roles.SUPPOSITION:
                clause, framer = _CONCEDED if role == roles.CONCESSION else _SUPPOSED, token
        # The end mark was counted off as punctuation.
        return total + sentence, size + sentence_size, positive, negative, words + 1

    def _longest(
        self, tokens: list[str], line: list[Term | None], at: int, term: Term
    ) -> tuple[int, float, float, int]:
        """The role, score, weight and last token of the longest entry, operator or rule that starts here."""
        terms = self._terms
        last, phrase = self._grow(tokens, at, tokens[at])
        if term.cut and last == at:
            head, tail = tokens[at][: term.cut], tokens[at][term.cut :]
            end, word = self._grow(tokens, at, tail)
            if end > at and (found := terms[word]) and found.role == SENTIMENT:
                # Move the boundary, and let the walk go on over the mended tokens.
                tokens[at], tokens[at + 1] = head, tail + tokens[at + 1]
                line[at], line[at + 1] = terms[head], terms[tokens[at + 1]]
                phrase = head
        if term.split and phrase == tokens[at] and len(phrase) > term.split and line[at] is term:
            tokens[at : at + 1] = phrase, _ = phrase[: term.split], phrase[term.split :]
            line[at : at + 1] = terms[phrase], terms[tokens[at + 1]]
        if term.opens:
            for end in self._frame_ends(line, at, last, term.opens):
                text = "".join(tokens[at : end + 1])
                if text not in terms.phrases and (value := terms.composed(text)) is not None:
                    return SENTIMENT if value else roles.PLAIN, value, 1.0, end
        found = terms[phrase]
        return (found.role, found.score, found.weight, last) if found else (roles.PLAIN, 0.0, 1.0, last)

    def _grow(self, tokens: list[str], at: int, text: str) -> tuple[int, str]:
        beginnings, phrases = self._terms.beginnings, self._terms.phrases
        best = at, text
        for end in range(at + 1, len(tokens) - 1):
            if text not in beginnings:
                break
            text += tokens[end]
            if text in phrases:
                best = end, text
        return best

    def _frame_ends(self, line: list[Term | None], at: int, last: int, opens: int) -> list[int]:
        """Where in this clause a rule that opens here could end, farthest first."""
        ends = []
        for end in range(at + 1, min(at + _LONGEST_PHRASE, len(line))):
            term = line[end]
            if term and (term.role == CLAUSE_END or term.role == SENTENCE_END):
                break
            if end > last and ((term and term.closes & opens) or (end == at + 1 and opens & self._terms.open_ended)):
                ends.append(end)
        return ends[::-1]

    def _asks(self, tokens: list[str], at: int, last: int) -> bool:
        """Whether the word begins an A-not-A question, by the rules."""
        return tokens[last + 2].startswith(tokens[at]) and self._terms.composed("".join(tokens[at : last + 3])) == 0


def _modifies(role: int, following: Term | None) -> bool:
    """Whether a word that can be an operator is one here: 好 is in 好难吃, and 希望 is not in 充满希望."""
    if role == roles.SUPPOSITION:
        return not following or following.role not in (CLAUSE_END, SENTENCE_END)
    return following is not None and following.role in (SENTIMENT, DEGREE, NEGATOR)


def _trails(at: int, matched: int, following: Term | None) -> bool:
    return at - matched == 1 and following is not None and following.role in (CLAUSE_END, SENTENCE_END)


def _rescale(found: list[_Found], first: int, factor: float, modifier: str) -> None:
    found[first:] = [
        (a, b, score, value * factor, role, [*by, modifier]) for a, b, score, value, role, by in found[first:]
    ]
