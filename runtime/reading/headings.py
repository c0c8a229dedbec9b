"""The names that people give their columns and labels."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def headings() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
