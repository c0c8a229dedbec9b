"""A model of compound types, as plain data. docs/morphology.md describes the file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from lexc.runtime.model.errors import InputError

COMPOUND_TYPES = ("a-head", "n-head", "v-head", "nsubj", "vobj", "vprt", "conj", "els")
WORD_LENGTH = 2

Pairs = str
"""Two-character words, end to end."""


class Matrix(Struct, frozen=True):
    """Rows of signed bytes. A figure is its byte times the scale of its column."""

    scales: Annotated[tuple[Annotated[float, Meta(ge=0, le=1e3)], ...], Meta(min_length=1, max_length=1024)]
    values: bytes

    def has_shape(self, rows: int, columns: int) -> bool:
        return len(self.scales) == columns and len(self.values) == rows * columns


class TypeModel(Struct, frozen=True, kw_only=True):
    """A network with one hidden layer, over both characters' vectors, their product, and the word's own features."""

    format: Literal["lexc-types"]
    version: Literal[1]
    credit: str = ""
    types: Annotated[tuple[str, ...], Meta(min_length=1)]
    characters: str
    vectors: Matrix
    """A row for each character, and a last one for any other."""
    hidden: Matrix
    """Rows for the first vector, the second, their product, and the bias."""
    word_features: dict[str, Pairs]
    word_weights: Matrix
    """What each word feature adds to the hidden layer."""
    output: Matrix
    """Rows for the hidden units and the bias; a column for each type."""
    listed: dict[str, Pairs]
    """The words that the model was given, by type."""

    def __post_init__(self) -> None:
        size, units = len(self.vectors.scales), len(self.hidden.scales)
        if not set(COMPOUND_TYPES).issuperset((*self.types, *self.listed)):
            raise ValueError("the type model names an unknown type")
        if not (
            self.vectors.has_shape(len(self.characters) + 1, size)
            and self.hidden.has_shape(3 * size + 1, units)
            and self.word_weights.has_shape(len(self.word_features), units)
            and self.output.has_shape(units + 1, len(self.types))
            and not any(len(words) % WORD_LENGTH for words in (*self.word_features.values(), *self.listed.values()))
        ):
            raise ValueError("the parts of the type model do not fit together")


def encode_model(model: TypeModel) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n"


def decode_model(text: str, name: str) -> TypeModel:
    try:
        return msgspec.json.decode(text, type=TypeModel)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{name} is not a type model that this lexc can read ({error}). `lexc learn types` writes one."
        ) from error
