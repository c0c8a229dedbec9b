"""A compiled rule file: plain data that travels inside every lexicon."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

LONGEST_WORD = 32

# Lists that the runtime reads by name.
POSITIVE, NEGATIVE = "positive", "negative"
POSITIVE_SEEDS, NEGATIVE_SEEDS = "positive_seeds", "negative_seeds"
OPAQUE = "opaque"
TILT, CHARGE = "tilt", "charge"
NEGATOR, DEGREE, FUNCTION_WORDS = "negator", "degree", "function_words"
CONTRAST = "contrast"
BUILT_IN_LISTS = frozenset(
    {POSITIVE, NEGATIVE, POSITIVE_SEEDS, NEGATIVE_SEEDS, OPAQUE, TILT, CHARGE}
    | {NEGATOR, DEGREE, FUNCTION_WORDS, CONTRAST}
)
WORD_START, WORD_END = "^", "$"

# ACBiMA's derived words are whatever the shapes of these names match.
DERIVED_TYPES = ("dup", "pfx", "sfx", "neg", "ec")


@dataclass(frozen=True)
class Element:
    """One step of a pattern: a choice of lists, or a variable. A quoted text compiles to a list of one."""

    kind: Literal["lists", "variable"]
    names: tuple[str, ...]
    repeat: str = ""

    @property
    def optional(self) -> bool:
        return self.repeat in ("?", "*")

    @property
    def repeats(self) -> bool:
        return self.repeat in ("+", "*")


@dataclass(frozen=True)
class Result:
    """A product: `factor`, the weight matched from each of `lists`, and the score of what `variables` spell."""

    factor: float
    lists: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rule:
    name: str
    kind: Literal["rule", "shape"]
    pattern: tuple[Element, ...]
    result: Result
    decides: bool
    exceptions: tuple[str, ...]
    text: str
    place: str


@dataclass(frozen=True)
class Listing:
    """What one `word` line says of its words."""

    score: float
    decides: bool
    place: str


@dataclass(frozen=True)
class SynonymGroup:
    words: tuple[str, ...]
    antonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Program:
    lists: dict[str, dict[str, float]] = field(default_factory=dict)
    words: dict[str, Listing] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    """In the order that they are tried."""
    thesaurus: tuple[SynonymGroup, ...] = ()

    def members(self, name: str) -> dict[str, float]:
        return self.lists.get(name, {})

    def to_data(self) -> dict[str, Any]:
        lines: dict[Listing, list[str]] = {}
        for word, listing in self.words.items():
            lines.setdefault(listing, []).append(word)
        return {
            "lists": self.lists,
            "words": [{**vars(listing), "words": words} for listing, words in lines.items()],
            "rules": [asdict(rule) for rule in self.rules],
            "thesaurus": [vars(group) for group in self.thesaurus],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Program":
        words: dict[str, Listing] = {}
        for line in data["words"]:
            words.update(dict.fromkeys(line["words"], Listing(float(line["score"]), line["decides"], line["place"])))
        return cls(
            {name: {text: float(w) for text, w in members.items()} for name, members in data["lists"].items()},
            words,
            tuple(_rule_from_data(rule) for rule in data["rules"]),
            tuple(SynonymGroup(tuple(group["words"]), tuple(group["antonyms"])) for group in data["thesaurus"]),
        )


def _rule_from_data(data: dict[str, Any]) -> Rule:
    result = data["result"]
    return Rule(
        data["name"],
        data["kind"],
        tuple(Element(step["kind"], tuple(step["names"]), step["repeat"]) for step in data["pattern"]),
        Result(float(result["factor"]), tuple(result["lists"]), tuple(result["variables"])),
        data["decides"],
        tuple(data["exceptions"]),
        data["text"],
        data["place"],
    )
