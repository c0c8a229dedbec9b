"""Algorithm 1 of the CSWP paper: the rules, then synonyms, then the embedding."""

from collections.abc import Iterable

from msgspec.structs import replace

from lexc.runtime.engine.weighing.synonyms import Thesaurus
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.entry import Entry, make_entry
from lexc.runtime.model.evidence import Evidence, sign
from lexc.runtime.model.program import Program, SynonymGroup


class CswpJudge:
    def __init__(self, program: Program, synonyms: Iterable[SynonymGroup] = ()) -> None:
        self.engine = Engine(program)
        self._thesaurus = Thesaurus((*program.thesaurus, *synonyms))

    def judge(self, word: str, embedding: Evidence | None = None) -> Entry:
        decision = self.engine.decision(word)
        vote = None if decision else self._vote(word)
        winner = decision or (vote if vote and vote.value else embedding)
        score = winner.value if winner else 0.0
        evidence = [replace(piece, share=float(piece is winner)) for piece in (decision, vote, embedding) if piece]
        # The paper has no confidence, so this is only the size of the score.
        return make_entry(word, score, "sentiment" if score else "neutral", abs(score), evidence)

    def examine(self, word: str, asked: bool = False) -> Entry:
        """The paper leaves no word open."""
        return self.judge(word)

    def sentiment(self, word: str) -> Entry | None:
        """Only a `word` line counts: the paper's rules are for adjectives, and a build has listed those."""
        return self.judge(word) if word in self.engine.program.words and self.engine.decision(word) else None

    def in_running_text(self, word: str, segmenter: object, is_guess: bool) -> None:
        """No unlisted token counts, for the same reason."""

    def _vote(self, word: str) -> Evidence | None:
        decisions = ((synonym, self.engine.decision(synonym)) for synonym in self._thesaurus.synonyms(word))
        votes = tuple((synonym, float(sign(found.value))) for synonym, found in decisions if found and found.value)
        return Evidence("synonyms", sign(sum(vote for _, vote in votes)), support=votes) if votes else None
