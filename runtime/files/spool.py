"""Keeps a stream on disk, for work that must see its end before it can start."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import TypeVar

from lexc.runtime.model.errors import LexcError

Item = TypeVar("Item")


def spooled(items: Iterable[Item]) -> Iterator[Item]:
    """Takes in all the items at once, and then gives them back one by one."""
    with ExitStack() as stack:
        try:
            file, count = stack.enter_context(tempfile.TemporaryFile()), 0
            for item in items:
                pickle.dump(item, file)
                count += 1
            file.seek(0)
        except OSError as error:
            raise LexcError(f"cannot write a temporary file: {error.strerror or error}") from error
        closing = stack.pop_all()

    def again() -> Iterator[Item]:
        with closing:
            for _ in range(count):
                yield pickle.load(file)

    return again()
