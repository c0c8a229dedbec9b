"""A project: the folder that holds `lexc.toml`."""

import os
import tomllib
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lexc.runtime.building.cache import FOLDER
from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.text import read_lines
from lexc.runtime.model.errors import InputError, LexcError
from lexc.runtime.model.settings import Settings, settings_from

CONFIG = Path("lexc.toml")
DEFAULT_OUTPUT = (Path("lexicon.json"), Path("lexicon.tsv"))
_LAST_BUILD = Path(FOLDER, "last-build")
_STARTER_RULES, _EXAMPLE_CORPUS = "my.rules", "reviews.txt"


def project_settings(**flags: Any) -> Settings:
    """The settings of the project in the working folder, if there is one, with the flags that were given on top."""
    stored = Settings()
    if CONFIG.exists():
        try:
            stored = settings_from(tomllib.loads("".join(read_lines(CONFIG))), str(CONFIG))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{CONFIG}: {error}. Use plain quotation marks, and / in paths.") from error
    given = {name: value for name, value in flags.items() if value is not None and value != ()}
    checked = settings_from(given, "the command line")
    settings = replace(stored, **{name: getattr(checked, name) for name in given})
    return replace(settings, output=settings.output or DEFAULT_OUTPUT)


def built_lexicon(settings: Settings) -> Path | None:
    """The compiled lexicon among the outputs, if it has been written."""
    return next((path for path in settings.output if path.suffix.lower() == ".json" and path.is_file()), None)


def remember_build(settings: Settings) -> None:
    with suppress(LexcError), replacing(_LAST_BUILD) as file:
        file.write(os.fsencode(built_lexicon(settings) or ""))


def last_lexicon(settings: Settings) -> Path | None:
    """The project's lexicon or, in a folder with no `lexc.toml`, whichever one the last build wrote."""
    with suppress(OSError, ValueError):
        if not CONFIG.exists() and (path := Path(os.fsdecode(_LAST_BUILD.read_bytes()))).is_file():
            return path
    return built_lexicon(settings)


def create_project(folder: Path, with_example: bool) -> list[Path]:
    starters = files("lexc.examples")
    names = [CONFIG.name, _STARTER_RULES, *([_EXAMPLE_CORPUS] if with_example else [])]
    if taken := [name for name in names if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} exists already. Nothing was changed.")
    for name in names:
        text = starters.joinpath(name).read_text("utf-8")
        with replacing(folder / name) as file:
            file.write((text if with_example else text.replace("\ncorpus =", "\n# corpus =")).encode())
    return [folder / name for name in names]
