"""From a program's categories to the words that might join them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from lexc.runtime.building.growing.candidates import Candidates
from lexc.runtime.building.growing.ranking import Concept, Ranking
from lexc.runtime.building.growing.usage import Usage
from lexc.runtime.engine.weighing.synonyms import Thesaurus
from lexc.runtime.model.categories import all_members, is_wildcard
from lexc.runtime.model.program import Program, SynonymGroup
from lexc.runtime.model.proposal import Proposal


class Grower:
    def __init__(
        self, program: Program, names: Sequence[str], usage: Usage | None, synonyms: Iterable[SynonymGroup] = ()
    ) -> None:
        """The categories of `names` compete for words."""
        self._program, self._usage = program, usage
        self._thesaurus = Thesaurus((*program.thesaurus, *synonyms))
        written = {name: self._written(name) for name in names}
        terms = (term for lists in written.values() for terms in lists for term in terms if not is_wildcard(term))
        self._candidates = Candidates(program, usage or Usage.of_nothing(), terms)
        self._concepts = {name: self._concept(*lists) for name, lists in written.items()}

    def absent_members(self, name: str) -> list[str]:
        """Those that the corpus lacks, or does not have as terms."""
        candidates = self._candidates
        words = (term for term in self._program.categories[name].members if not is_wildcard(term))
        return [word for word in words if not candidates.counts[candidates.rows[word]]]

    def proposals(self, name: str, top: int, corpus_only: bool = False) -> Iterator[Proposal]:
        candidates, concept, numbers = self._candidates, self._concepts[name], self._program.tuned
        is_known = np.arange(len(candidates.words)) < candidates.known
        allowed = (candidates.counts > 0) & (is_known | (candidates.wholeness >= numbers.least_wholeness))
        allowed |= is_known & (not corpus_only)
        on_any_line = [term for line in self._program.categories[name].lines for term in line.weights]
        allowed[candidates.rows_of([*concept.members, *concept.rejected, *on_any_line])] = False
        members = set(concept.members)
        rivals = [other.members for other in self._concepts.values() if members.isdisjoint(other.members)]
        ranking = Ranking(candidates, allowed, concept._replace(rivals=rivals), self._thesaurus, numbers, top)
        for row, score, nearest in islice(ranking.best_first(), top):
            count = int(candidates.counts[row])
            example = self._usage.sentence(int(candidates.terms[row])) if self._usage and count else ""
            frequency = count if self._usage else None
            yield Proposal(name, candidates.words[row], round(score, 2), frequency, not is_known[row], nearest, example)

    def _written(self, name: str) -> tuple[Mapping[str, float], Sequence[str]]:
        category = self._program.categories[name]
        return all_members(self._program.categories, name), (*category.removed, *category.exceptions)

    def _concept(self, members: Mapping[str, float], refused: Sequence[str]) -> Concept:
        rejected = dict.fromkeys(word for word in self._candidates.spelled_out(refused) if word not in members)
        return Concept([word for word in self._candidates.spelled_out(members) if word not in rejected], list(rejected))
