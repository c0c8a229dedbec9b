"""The tables in `lexicons/` that hold for every pack: spellings, and what people call their columns."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def knowledge(name: str) -> dict[str, Any]:
    return tomllib.loads(files("lexc.lexicons").joinpath(f"{name}.toml").read_text("utf-8"))
