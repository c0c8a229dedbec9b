"""How long work tells the outside where it is."""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Called with a short description of the present step."""


def silent(step: str) -> None:
    """The progress of a caller who does not want any."""
