"""What a build is asked to do. The same names serve the command line, `lexc.toml` and `lexc.build`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lexc.runtime.model.errors import InputError
from lexc.runtime.model.method import METHODS, Embedding, Method, Preset

SHEETS = SHEET, PROPOSALS = Path("review.xlsx"), Path("grow.xlsx")
DECISIONS = Path("reviewed.rules")
REPORTS = (".html", ".htm")


@dataclass(frozen=True)
class Layout:
    """How to read a corpus, where its files do not make that plain."""

    text_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    segmented: bool = False
    sheets: tuple[str, ...] = ()
    header: bool | None = None
    quoted: bool | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    corpus: tuple[Path, ...] = ()
    words: Path | None = None
    rules: Path | None = None
    preset: Preset = "default"
    text_column: str | None = None
    label_column: str | None = None
    positive_label: tuple[str, ...] = ()
    negative_label: tuple[str, ...] = ()
    synonyms: tuple[Path, ...] = ()
    vectors: Path | None = None
    embedding: Embedding | None = None
    encoding: str | None = None
    sheet: tuple[str, ...] = ()
    header: bool | None = None
    quoted: bool | None = None
    segmented: bool = False
    user_dict: Path | None = None
    min_count: Annotated[int, Meta(ge=1)] = 3
    corpus_only: bool = False
    script: Literal["simplified", "traditional"] = "simplified"
    review: bool = True
    output: tuple[Path, ...] = ()

    @property
    def layout(self) -> Layout:
        return Layout(
            self.text_column, self.label_column, self.encoding, self.segmented, self.sheet, self.header, self.quoted
        )

    @property
    def method(self) -> Method:
        return METHODS[self.preset]

    @property
    def rule_source(self) -> str | Path:
        """The rule file, or the preset's pack."""
        return self.rules or self.method.pack

    @property
    def decisions(self) -> Path | None:
        """The working folder's review decisions, if there are any and they are to count."""
        return DECISIONS if self.review and DECISIONS.exists() else None

    @property
    def trained_embedding(self) -> Embedding:
        return self.embedding or self.method.embedding

    def files(self) -> list[tuple[str, Path]]:
        """The inputs other than the corpus and the rules, each with its role."""
        single = (("words", self.words), ("vectors", self.vectors), ("user-dict", self.user_dict))
        return [(role, path) for role, path in single if path] + [("synonyms", path) for path in self.synonyms]

    def without_paths(self) -> dict[str, Any]:
        """The settings that a lexicon records. Files are recorded apart, by name and hash."""
        values = {
            f.encode_name: getattr(self, f.name) for f in msgspec.structs.fields(self) if "Path" not in str(f.type)
        }
        values["embedding"] = "file" if self.vectors else self.trained_embedding
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def settings_from(values: dict[str, Any], origin: str, folder: Path = Path()) -> Settings:
    """Checks settings given by name, with `-` or `_`. One value may stand where a list is expected."""
    fields = {field.encode_name: field for field in msgspec.structs.fields(Settings)}
    tidy = {}
    for key, value in values.items():
        name = key.replace("_", "-")
        if name not in fields:
            import difflib

            close = difflib.get_close_matches(name, fields, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(fields)}."
            raise InputError(f"{origin}: there is no setting called {key}. {advice}")
        if fields[name].default == () and not isinstance(value, list | tuple):
            value = () if value is None else (value,)
        tidy[name] = [str(label) for label in value] if name.endswith(("-label", "sheet")) else value

    def to_path(kind: type, value: Any) -> Path:
        if not isinstance(value, str | Path) or "\0" in str(value):
            raise TypeError("Expected a path")
        return folder / (value.replace("\\", "/") if isinstance(value, str) else value)

    try:
        return msgspec.convert(tidy, Settings, dec_hook=to_path)
    except msgspec.ValidationError as error:
        raise InputError(f"{origin}: {str(error).replace('$.', '')}") from error
