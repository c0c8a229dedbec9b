"""What scoring a text gives."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from lexc.runtime.model.evidence import RuleUse

COLUMNS = ("score", "positive", "negative", "tokens", "tone", "polarity")
DIGITS = 4
Polarity = Literal["positive", "negative", "neutral"]
Figures = tuple[float | None, int, int, int, float | None, Polarity | None]


class Match(NamedTuple):
    text: str
    """As it stands in the scored text, which is `text[start:end]`."""
    start: int
    end: int
    score: float
    """The word's own score."""
    value: float
    """What it adds to the text, after `modifiers`."""
    kind: str
    modifiers: tuple[str, ...]
    """The negators, degree words and clause words that changed it."""
    phrase: str = ""
    """All that the rules took together, such as 不太干净."""
    target: str = ""
    """What it is about, where a rule says so."""
    rules: tuple[RuleUse, ...] = ()
    """What made it, from the word outwards."""


class Opinion(NamedTuple):
    """One piece of praise or blame, with what it is about. Texts are spelled as in the text that was read."""

    target: str
    """`text[target_start:target_end]`, or empty if the text names none."""
    opinion: str
    """All that the rules took together, such as 不太干净. It is `text[start:end]`."""
    score: float
    """What it means, from -1 to 1, after negation, degree and the clause rules."""
    word: str
    """The sentiment word at its heart, such as 干净."""
    clause: str
    start: int
    end: int
    target_start: int | None
    target_end: int | None


class TextScore:
    """An empty text has None for `score` and `polarity`; a text with no sentiment word has None for `tone`."""

    __slots__ = ("_find_matches", "_matches", "negative", "polarity", "positive", "score", "text", "tokens")

    def __init__(
        self,
        text: str,
        score: float | None,
        positive: int,
        negative: int,
        tokens: int,
        polarity: Polarity | None,
        find_matches: Callable[[str], tuple[Match, ...]],
    ) -> None:
        self.text, self.score, self.positive, self.negative, self.tokens = text, score, positive, negative, tokens
        self.polarity = polarity
        self._find_matches: Callable[[str], tuple[Match, ...]] | None = find_matches
        self._matches: tuple[Match, ...] = ()

    @property
    def tone(self) -> float | None:
        return tone(self.positive, self.negative)

    @property
    def matches(self) -> tuple[Match, ...]:
        # Most callers want only the figures, and are spared the cost of these.
        if find := self._find_matches:
            self._matches, self._find_matches = find(self.text), None
        return self._matches

    def row(self) -> Figures:
        """The values of `COLUMNS`."""
        return self.score, self.positive, self.negative, self.tokens, self.tone, self.polarity

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TextScore) and (self.text, self.row()) == (other.text, other.row())

    def __hash__(self) -> int:
        return hash((self.text, self.row()))

    def __repr__(self) -> str:
        return f"TextScore({', '.join(f'{name}={value}' for name, value in zip(COLUMNS, self.row(), strict=True))})"

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        """With its matches, and without the lexicon that would find them."""
        return None, {name: getattr(self, name) for name in self.__slots__} | {
            "_matches": self.matches,
            "_find_matches": None,
        }


def tone(positive: int, negative: int) -> float | None:
    return round((positive - negative) / (positive + negative), DIGITS) if positive or negative else None


def polarity(score: float, neutral_band: float) -> Polarity:
    return "neutral" if abs(score) <= neutral_band else "positive" if score > 0 else "negative"
