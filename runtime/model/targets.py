"""The rules that say what an opinion is about, as plain data."""

from lexc.runtime.model.sentence_rules import SentenceRule, takes_a_word

# The core pack defines these, and the runtime reads them by name.
KNOWN_TARGET, NEVER_TARGET, TARGET_TAGS = "known_target", "never_target", "target_tags"
PAIR_LINK, PAIR_DEGREE, PAIR_MODIFIER, PAIR_CANDIDATE = "pair_link", "pair_degree", "pair_modifier", "pair_candidate"
TARGET_LISTS = (KNOWN_TARGET, NEVER_TARGET, TARGET_TAGS, PAIR_LINK, PAIR_DEGREE, PAIR_MODIFIER, PAIR_CANDIDATE)
TAG_MARK = "/"
KNOWN_TAG = "/known"


class TargetRule(SentenceRule, frozen=True, omit_defaults=True):
    """With `becomes`, it joins words. With a `source`, it gives that opinion a target. Any other sets the topic."""

    targets: tuple[int, ...] = ()
    """The steps that are the targets, or the topic."""
    rivals: tuple[int, ...] = ()
    """The steps that take the opposite opinion."""
    takes_topic: bool = False

    def __post_init__(self) -> None:
        # The compiler never makes such a rule, but a damaged file could hold one.
        super().__post_init__()
        in_pattern = all(0 <= step < len(self.pattern) for step in (*self.targets, *self.rivals))
        if not (in_pattern and (self.source is None or takes_a_word(self.pattern[self.source]))):
            raise ValueError(f"the parts of {self.name} do not fit its pattern")


def tag_member(word: str, tag: str) -> str:
    """What stands for the word in a list: /n if the segmenter tags it `n`, and /n1 if it is also a single character."""
    return f"{TAG_MARK}{tag}{'1' * (len(word) == 1)}"
