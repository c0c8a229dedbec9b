"""From a file's bytes to its lines."""

import bz2
import codecs
import gzip
import hashlib
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from lexc.runtime.model.errors import InputError

STANDARD_INPUT = Path("-")
LONGEST_LINE = 200_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
# People say these names for files that Windows wrote with more characters than Python's codecs of that name have.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
_ENGLISH = re.compile(rb"([ -~\t\r\n][ -~\t\r\n])(?:[ -~\t\r\n]{2})+(?=[ -~\t\r\n]{2})")
_LONGEST_ENGLISH_START = 100_000_000
_CLEAR_LEAD = 2
_COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
_SAMPLE_BYTES = 200_000
# No decoder yields a lone surrogate, so one can mark the line that holds bad bytes.
_BAD_BYTES = "\udfff"
codecs.register_error("lexc-mark", lambda error: (_BAD_BYTES, getattr(error, "end", 0)))


class _UnlessUnicode(str):
    """An encoding that was named for another file."""


def unless_unicode(encoding: str | None) -> str | None:
    """For the files beside the main input: a GBK corpus must not garble a UTF-8 rule file."""
    return _UnlessUnicode(encoding) if encoding else None


def shown(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def extension(path: Path) -> str:
    """In lower case, and looking past `.gz` and `.bz2`."""
    return (Path(path.stem) if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, a compressed file or standard input. Failures inside the block name the file too."""
    try:
        with ExitStack() as stack:
            source: Any = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            if unpack := _COMPRESSED.get(path.suffix.lower()):
                source = stack.enter_context(unpack(source))
            buffered = io.BufferedReader(source, _SAMPLE_BYTES)
            # Closing the buffer would close standard input with it.
            stack.callback(lambda: buffered.closed or buffered.detach())
            yield buffered
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{shown(path)} is cut short, or not compressed as its name says: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {shown(path)}: {error.strerror or error}") from error


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Each line, ending in "\\n" whatever it ended in. The encoding is detected unless it is given."""
    with open_bytes(path) as file:
        named = _known(encoding) if encoding else None
        forced = None if isinstance(encoding, _UnlessUnicode) else named
        encoding = forced or _detect(_sample(file), path, named)
        text = io.TextIOWrapper(file, encoding, errors="lexc-mark")
        try:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if _BAD_BYTES in line:
                    raise InputError(
                        f"{shown(path)}, line {number}: these bytes are not {encoding}. "
                        "If the file has another encoding, name it with --encoding (gb18030, big5, big5hkscs); "
                        "or mend the line."
                    )
                if len(line) == LONGEST_LINE:
                    raise InputError(f"{shown(path)}, line {number}: longer than {LONGEST_LINE:,} characters.")
                # Files joined end to end keep a byte-order mark where each began.
                yield line.lstrip("\ufeff")
        except UnicodeError as error:
            raise InputError(f"{shown(path)} is not {encoding}: {error}") from error
        finally:
            if not text.closed:
                text.detach()


def digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def _sample(file: io.BufferedReader) -> bytes:
    """Bytes that tell of the encoding. Runs of English tell nothing, and would drown out a little Chinese."""
    sample = file.peek(_SAMPLE_BYTES)
    if sample.isascii() and b"\0" not in sample and file.seekable():
        start = file.tell()
        while (sample := file.read(_SAMPLE_BYTES)) and sample.isascii() and file.tell() < _LONGEST_ENGLISH_START:
            pass
        sample += file.read(_SAMPLE_BYTES)
        file.seek(start)
    # To chardet, Windows's € is not Big5. Its neighbour in the table is, and is as valid in the other encodings.
    return _ENGLISH.sub(rb"\1", sample).replace(b"\xa3\xe1", b"\xa2\xe1")


def _detect(sample: bytes, path: Path, unless_unicode: str | None) -> str:
    import chardet

    best, *others = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )
    if not best["encoding"]:
        raise InputError(f"{shown(path)} is not a text file. Save it as text, CSV or xlsx.")
    if best["encoding"].startswith("utf"):
        return best["encoding"]
    if not unless_unicode and others and best["confidence"] < _CLEAR_LEAD * others[0]["confidence"]:
        raise InputError(
            f"{shown(path)} has too little Chinese to tell its encoding. "
            "Save it as UTF-8, or name the encoding with --encoding (gbk, big5)."
        )
    return unless_unicode or best["encoding"].replace("big5hkscs", "cp950")


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding} is not a known encoding. Try utf-8, gb18030, big5 or utf-16.") from error
    return _SUPERSETS.get(codecs.lookup(encoding).name, encoding)
