"""The `.json` lexicon file. docs/lexicon-file.md describes it, and every later release must open it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lexc.runtime.model.entry import Entry
from lexc.runtime.model.errors import LexiconFileError
from lexc.runtime.model.method import Preset
from lexc.runtime.model.program import Program, Score, Word

FORMAT = "lexc-lexicon"
FORMAT_VERSION = 3
LARGEST_LEXICON = 1 << 30
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Input(Struct, frozen=True):
    role: str
    name: str
    """Never a whole path: a lexicon is made to be shared."""
    sha256: str


class Provenance(Struct, frozen=True):
    versions: dict[str, str] = {}
    settings: dict[str, Any] = {}
    inputs: tuple[Input, ...] = ()
    counts: dict[str, int] = {}
    seeds: dict[str, list[str]] = {}
    notes: tuple[str, ...] = ()
    """What the build had to say of its inputs."""

    def inputs_of(self, *roles: str) -> list[Input]:
        return [source for source in self.inputs if source.role in roles]


class Compiled(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    preset: Preset
    provenance: Provenance
    entries: tuple[Entry, ...]
    set_aside: tuple[Entry, ...] = ()
    """Words that the rules alone would call sentiment, and that the build left out."""
    corrected: dict[str, Score] = {}
    """Words whose listed polarity the corpus overturned."""
    user_dictionary: tuple[tuple[Word, Annotated[int, Meta(ge=0, lt=10**12)] | None, str | None], ...] = ()
    """So that texts are scored as the corpus was segmented."""
    program: Program

    def __post_init__(self) -> None:
        # An older file lacks numbers until it is migrated.
        if self.version == FORMAT_VERSION:
            _ = self.program.tuned

    def revised(self, program: Program, notes: Iterable[str]) -> "Compiled":
        """With what a build learned last, and its notes on that."""
        provenance = replace(self.provenance, notes=(*self.provenance.notes, *notes))
        return replace(self, program=program, provenance=provenance)


class _Header(Struct):
    format: Any = None
    version: Any = None


def encode(compiled: Compiled) -> bytes:
    # An entry a line suits grep and version control. Inside a JSON string the quotes would be escaped.
    return msgspec.json.Encoder().encode_lines([compiled]).replace(b'{"word', b'\n{"word')


def decode(content: bytes, name: str) -> Compiled:
    content = content.removeprefix(_BYTE_ORDER_MARK)
    try:
        _check_header(msgspec.json.decode(content, type=_Header), name)
        return msgspec.json.decode(content, type=Compiled)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if FORMAT.encode() not in content[:200] and not f'{{"format":"{FORMAT}"'.encode().startswith(content):
            raise _foreign(name) from error
        problem = (
            "is cut short"
            if not content.rstrip().endswith(b"}") or "truncated" in str(error)
            else f"is damaged ({error})"
        )
        raise LexiconFileError(f"{name} {problem}. Copy it again, or rebuild it.") from error


def read_compiled(path: Path) -> Compiled:
    try:
        # A corpus given in the lexicon's place must not be read into memory.
        if path.stat().st_size > LARGEST_LEXICON:
            raise LexiconFileError(f"{path} is not a lexc lexicon: it is over {LARGEST_LEXICON >> 30} GB.")
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise LexiconFileError(f"cannot read {path}: {error.strerror or error}") from error


def _check_header(header: _Header, name: str) -> None:
    if header.format != FORMAT:
        raise _foreign(name)
    if type(header.version) is not int or header.version < 1:
        raise LexiconFileError(f"{name} is damaged (it has no format version). Copy it again, or rebuild it.")
    if header.version > FORMAT_VERSION:
        raise LexiconFileError(
            f"{name} is too new: it has format {header.version}, and this lexc reads up to {FORMAT_VERSION}. "
            "Upgrade lexc."
        )


def _foreign(name: str) -> LexiconFileError:
    return LexiconFileError(f"{name} is not a lexc lexicon. `lexc build -o NAME.json` writes one.")
