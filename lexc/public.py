"""The names that `import lexc` offers."""

from lexc.api import build, check, grow, load, summarize
from lexc.compiler.diagnostics import Diagnostic, RuleError
from lexc.morphology import Morphology, morph
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.categories import CategoryMatch
from lexc.runtime.model.choices import Vote
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.errors import InputError, LexcError, LexiconFileError
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.opinion import Match, Opinion, TextScore
from lexc.runtime.model.pairs import Pair
from lexc.runtime.model.proposal import Proposal
from lexc.runtime.model.version import VERSION as __version__

__all__ = [
    "CategoryMatch",
    "Diagnostic",
    "Entry",
    "Evidence",
    "InputError",
    "LexcError",
    "Lexicon",
    "LexiconFileError",
    "Match",
    "Morphology",
    "Opinion",
    "Pair",
    "Proposal",
    "RuleError",
    "TextScore",
    "Vote",
    "__version__",
    "build",
    "check",
    "grow",
    "load",
    "morph",
    "summarize",
]
