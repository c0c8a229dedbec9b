"""Parts a token that the segmenter has glued together, such as 很脏, where a `split` rule says so."""

from functools import cache

from lexc.runtime.engine.sentences.alphabet import Alphabet, Nature
from lexc.runtime.engine.sentences.meanings import Meanings
from lexc.runtime.engine.sentences.patterns import Patterns
from lexc.runtime.model.sentence_rules import LONG, OPINION, SentenceRule

_LONGEST_PIECE, _LONGEST_TOKEN = 4, 8


class Splitter:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        rules = [rule for rule in meanings.program.sentence_rules if rule.kind == "split"]
        alphabet = Alphabet(rules, meanings.program, self._nature, lambda member: [member])
        self._patterns = patterns = Patterns(rules, alphabet, whole=True)
        self._matches = cache(lambda codes: patterns.first(codes) is not None)
        self._code = cache(lambda piece: alphabet.code(piece, self._nature(piece)))
        self._longest = _LONGEST_TOKEN if rules else 0

    def split(self, token: str) -> list[str] | None:
        if not 1 < len(token) <= self._longest:
            return None
        if len(token) == 2 and not self._matches(self._code(token[0]) + self._code(token[1])):
            return None
        pieces = self._pieces(token)
        if not self._fits(pieces):
            # 没用过 begins with the word 没用, and does not hold it.
            if len(pieces[0]) == 1 or token[0] not in self._meanings.operators:
                return None
            # Nor does 不明智 hold 不明.
            rests = (self._pieces(token[1:]), [token[1:]] * (token[1:] in self._meanings.words))
            if not (pieces := next(filter(self._fits, ([token[0], *rest] for rest in rests if rest)), [])):
                return None
        # A word that is listed as neutral stays so.
        if token in self._meanings.listings and any(OPINION in self._nature(piece) for piece in pieces):
            return None
        return pieces

    def parts(self, rule: SentenceRule, token: str) -> bool:
        """Whether this very rule would part the token."""
        codes = "".join(map(self._code, self.split(token) or ()))
        return token.isalnum() and any(self._patterns.rules[match[-1]] is rule for match in self._patterns.all(codes))

    def _fits(self, pieces: list[str]) -> bool:
        return self._matches("".join(map(self._code, pieces)))

    def _pieces(self, token: str) -> list[str]:
        """The longest known words, from the left, and single characters between them."""
        if len(token) == 2:
            return list(token)
        words, listings = self._meanings.words, self._meanings.listings
        pieces, start = [], 0
        while start < len(token):
            end = min(start + _LONGEST_PIECE, len(token) - (start == 0))
            while end - start > 1 and not ((piece := token[start:end]) in words or piece in listings):
                end -= 1
            pieces.append(token[start:end])
            start = end
        return pieces

    def _nature(self, piece: str) -> Nature:
        nature = self._meanings.meaning(piece)[2]
        return nature | {LONG} if len(piece) > 1 else nature
