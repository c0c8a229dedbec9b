"""Runs a kernel as it is written, or as machine code. Both give the same result.

Loading numba takes some tenths of a second, which is longer than a short command spends in the kernels. numba compiles
them once for each installation. It knows only part of Python: in a kernel, write no `:=` and no comprehension.
"""

import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from time import perf_counter
from typing import Any, Generic, ParamSpec, TypeVar

from lexc.runtime.model.errors import LexcError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_MOST_INTERPRETED = 100_000
"""In bytes. One call with a longer text would use up all patience, and much more."""
_OPTIONS: dict[str, Any] = {"no_cfunc_wrapper": True}
_INNER_OPTIONS = _OPTIONS | {
    "_nrt": False,  # Counting references to the tables would take longer than the work.
    "forceinline": True,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
}
_lock = threading.Lock()
_unregistered: list[Callable[..., Any]] = []


def inner(function: Function) -> Function:
    """Marks a function that kernels call. It may not make an array."""
    _unregistered.append(function)
    return function


class Kernel(Generic[Arguments, Result]):
    """Call its `run`, always with arguments of the same types: the machine code does not check them."""

    patience = 0.25
    """How many more seconds this process will interpret."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.function = function
        self.run: Callable[Arguments, Result] = self._interpreted
        self._owner: Any = None
        """It keeps the machine code alive."""

    def _interpreted(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if any(isinstance(given, bytes) and len(given) > _MOST_INTERPRETED for given in arguments):
            use_machine_code()
        if Kernel.patience <= 0:
            with _lock:
                if self.run == self._interpreted:
                    self._compile(arguments)
            return self.run(*arguments, **named)
        started = perf_counter()
        result = self.function(*arguments, **named)
        Kernel.patience -= perf_counter() - started
        return result

    def _compile(self, arguments: tuple[object, ...]) -> None:
        try:
            from numba import config, njit, typeof
            from numba.extending import register_jitable
        except ImportError as error:
            raise LexcError(f"numba cannot be loaded ({error}). Try: pip install --upgrade numba") from error
        if getattr(config, "DISABLE_JIT", False):
            self.run = self.function
            return
        while _unregistered:
            register_jitable(**_INNER_OPTIONS)(_unregistered.pop())
        # numba keeps the machine code under this name, and by itself would notice a change to one file only.
        stamp = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
        self.function.__qualname__ = f"{self.function.__name__}_{stamp:x}"
        self._owner, types = njit(self.function, **_OPTIONS), tuple(map(typeof, arguments))
        # With no folder to write in, each process compiles for itself.
        with suppress(RuntimeError):
            self._owner.enable_caching()
        try:
            self.run = self._owner.compile(types)
        except (EOFError, UnpicklingError):
            # The kept code is damaged. This forgets it.
            self._owner.recompile()
            self.run = self._owner.compile(types)
        except OSError:
            self._owner = njit(self.function)
            self.run = self._owner.compile(types)


def use_machine_code() -> None:
    """From now on, for every kernel."""
    Kernel.patience = 0
