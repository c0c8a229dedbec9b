"""The tuned numbers that the runtime reads. lexicons/core/numbers.rules gives their values and says what they mean."""

from typing import Annotated

from msgspec import Meta, Struct

Positive = Annotated[float, Meta(ge=0.001, le=1000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Signed = Annotated[float, Meta(ge=-1000, le=1000)]


class Numbers(Struct, frozen=True):
    # Reading a text.
    damping: Positive
    cue_weight: Share
    connotation_weight: Share
    plain_connotation: Share
    strongest_factor: Positive
    telling_morpheme: Share
    sure_unlisted: Share
    composed_confidence: Share
