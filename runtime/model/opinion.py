"""What scoring a text gives."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from lexc.runtime.model.categories import CategoryMatch
from lexc.runtime.model.choices import Vote
from lexc.runtime.model.evidence import RuleUse

COLUMNS = ("score", "positive", "negative", "tokens", "tone", "polarity")
DIGITS = 4
_SHARE_DIGITS = 8
"""One word in a whole report must not round to 0."""
Polarity = Literal["positive", "negative", "neutral"]
Figures = tuple[float | None, int, int, int, float | None, Polarity | None, *tuple[int, ...]]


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
    """What it is about: the first of `targets`, or empty."""
    rules: tuple[RuleUse, ...] = ()
    """What made it, from the word outwards."""
    targets: tuple[str, ...] = ()
    target_rule: RuleUse | None = None
    """The `target` rule that found them, if one did."""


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
    aspect: str = ""
    """The group that its target belongs to, or that it implies."""


class TextScore:
    """An empty text has None for `score` and `polarity`; a text with no sentiment word has None for `tone`."""

    __slots__ = (
        "_category_matches",
        "_find_matches",
        "_matches",
        "categories",
        "choices",
        "negative",
        "polarity",
        "positive",
        "score",
        "text",
        "tokens",
        "votes",
    )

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
        self.categories: Mapping[str, int] = {}
        """How many uses each category counts."""
        self._category_matches: tuple[CategoryMatch, ...] | Callable[[], Iterable[CategoryMatch]] = ()
        self.choices: Mapping[str, str | None] = {}
        """The category that each choice names, if any."""
        self.votes: tuple[Vote, ...] = ()

    def add_categories(self, counts: Mapping[str, int], find_matches: Callable[[], Iterable[CategoryMatch]]) -> None:
        self.categories, self._category_matches = counts, find_matches

    @property
    def category_matches(self) -> tuple[CategoryMatch, ...]:
        """In the order of the text. A use comes once for each category that counts it."""
        if callable(found := self._category_matches):
            self._category_matches = found = tuple(found())
        return found

    @property
    def tone(self) -> float | None:
        return tone(self.positive, self.negative)

    @property
    def net_tone(self) -> float | None:
        return share(self.positive - self.negative, self.tokens)

    @property
    def matches(self) -> tuple[Match, ...]:
        # Most callers want only the figures, and are spared the cost of these.
        if find := self._find_matches:
            self._matches, self._find_matches = find(self.text), None
        return self._matches

    def row(self) -> Figures:
        """The values of `COLUMNS`, and then the count of each category."""
        counts = tuple(self.categories.values())
        return self.score, self.positive, self.negative, self.tokens, self.tone, self.polarity, *counts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TextScore) and (self.text, self.row()) == (other.text, other.row())

    def __hash__(self) -> int:
        return hash((self.text, self.row()))

    def __repr__(self) -> str:
        figures = [f"{name}={value}" for name, value in zip(COLUMNS, self.row(), strict=False)]
        figures += [f"{name}={found}" for name in ("choices", "categories") if (found := getattr(self, name))]
        return f"TextScore({', '.join(figures)})"

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        """With its matches, and without the lexicon that would find them."""
        return None, {name: getattr(self, name) for name in self.__slots__} | {
            "_matches": self.matches,
            "_find_matches": None,
            "_category_matches": self.category_matches,
        }


def tone(positive: int, negative: int) -> float | None:
    return round((positive - negative) / (positive + negative), DIGITS) if positive or negative else None


def share(part: float, whole: int) -> float | None:
    return round(part / whole, _SHARE_DIGITS) + 0.0 if whole else None


def polarity(score: float, neutral_band: float) -> Polarity:
    return "neutral" if abs(score) <= neutral_band else "positive" if score > 0 else "negative"
