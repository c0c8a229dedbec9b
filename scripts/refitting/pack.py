"""The default pack's `set` lines: finds them, compiles the pack with other values, and rewrites them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.inspect import IntType, StructType, type_info
from msgspec.structs import replace

from lexc.compiler.compilation import compile_rules
from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.examples import Examples
from lexc.compiler.linking import Definitions, Linker
from lexc.compiler.loading import Loader
from lexc.compiler.sources import Sources, pack_path
from lexc.compiler.syntax import Setting
from lexc.runtime.files.atomic import replacing
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.numbers import Numbers, checked_numbers
from lexc.runtime.model.program import Program

Values = Mapping[str, float]

_PACK = "zh"


class Number(NamedTuple):
    name: str
    value: float
    file: str
    """Inside lexicons/."""
    line: int
    is_whole: bool


class Pack:
    def __init__(self) -> None:
        self.as_written = compile_rules(_PACK, check_packs=True).checked().program
        self._loader = Loader(Sources(pack_path(_PACK), None), [])
        self._loader.load_root(pack_path(_PACK))
        self._files = self._loader.files
        typed = type_info(Numbers)
        assert isinstance(typed, StructType)
        whole = {field.name for field in typed.fields if isinstance(field.type, IntType)}
        # Of two lines that set one number, the later counts.
        self.numbers = {
            line.name.text: Number(
                line.name.text, line.value, source.name, line.name.span.line, line.name.text in whole
            )
            for source, statements in self._files.items()
            for line in statements
            if isinstance(line, Setting)
        }

    def program(self, values: Values) -> Program | None:
        """None if a value is out of its bounds, or takes a rule's result out of them."""
        made = self._linked(values)
        return made.program() if made else None

    def keeps_examples(self, values: Values) -> bool:
        """Whether every `like`, `unlike` and `expect` still holds."""
        made = self._linked(values)
        return made is not None and not _has_errors(list(Examples(made, made.program(), True).failures()))

    def _linked(self, values: Values) -> Definitions | None:
        """Linking again is the one way to change a number, since a rule's factor is worked out there."""
        self._loader.files = {
            source: [
                replace(line, value=values.get(line.name.text, line.value)) if isinstance(line, Setting) else line
                for line in statements
            ]
            for source, statements in self._files.items()
        }
        problems: list[Diagnostic] = []
        made = Linker(self._loader, problems).link()
        try:
            checked_numbers(made.numbers)
        except msgspec.ValidationError:
            return None
        return None if _has_errors(problems) else made


def _has_errors(problems: list[Diagnostic]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def spelled(value: float) -> str:
    """The rule language has no exponents."""
    return np.format_float_positional(value, trim="-")


def rewrite(packs: Path, number: Number, value: float) -> None:
    """Changes the value in the number's line, and no other byte. A search is long, so the line may have moved."""
    path = packs / number.file
    line = re.compile(rf"^(set\s+{number.name}\s*=\s*)[-+]?[\d.]+", re.MULTILINE)
    text, found = line.subn(rf"\g<1>{spelled(value)}", path.read_bytes().decode())
    if not found:
        raise InputError(f"{path} no longer sets {number.name}.")
    with replacing(path) as file:
        file.write(text.encode())
