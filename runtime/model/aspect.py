"""A named group of targets, and of the opinions that imply them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Aspect(Struct, frozen=True, omit_defaults=True):
    """Several may have one name, and then add up. Where two hold a word, the later one has it."""

    name: Annotated[str, Meta(min_length=1)]
    members: dict[Annotated[str, Meta(min_length=1)], float]
    """With their weights. One of weight 0 is kept out, even though a part of it is a member."""
    field: str = ""
    """Of a starting group that holds only for some texts, such as those on hotels."""
    origin: Literal["own", "pack", "corpus"] = "own"
