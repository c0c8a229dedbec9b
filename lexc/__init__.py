"""lexc compiles rule files and texts into Chinese sentiment lexicons."""

import os

# In a clone, the layers lie beside this folder, and Windows checks the links to them out as plain files.
if not os.path.isdir(os.path.join(__path__[0], "runtime")):  # noqa: PTH112, PTH118
    __path__.append(os.path.dirname(__path__[0]))  # noqa: PTH120

# This file runs before a command can take charge of Ctrl-C, so the names are imported when they are first used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from lexc.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        public = import_module("lexc.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'lexc' has no attribute '{name}'")
        return globals().setdefault(name, getattr(public, name))

    def __dir__() -> list[str]:
        return [*__getattr__("__all__")]
