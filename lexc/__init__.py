"""lexc compiles rule files and texts into Chinese sentiment lexicons."""

from lexc.api import build, check, load
from lexc.compiler.diagnostics import Diagnostic, RuleError
from lexc.morphology import Morphology, morph
from lexc.runtime.errors import InputError, LexcError, LexiconFileError
from lexc.runtime.evidence.record import Evidence
from lexc.runtime.lexicon.entry import Entry
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.scoring.results import Match, TextScore
from lexc.runtime.version import VERSION as __version__

__all__ = [
    "Diagnostic",
    "Entry",
    "Evidence",
    "InputError",
    "LexcError",
    "Lexicon",
    "LexiconFileError",
    "Match",
    "Morphology",
    "RuleError",
    "TextScore",
    "__version__",
    "build",
    "check",
    "load",
    "morph",
]
