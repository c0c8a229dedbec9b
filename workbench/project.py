"""A project: the folder that holds `lexc.toml`."""

import os
import re
import tomllib
from contextlib import suppress
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lexc.runtime.building.cache import FOLDER, make_folder
from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.compiled import FORMAT
from lexc.runtime.files.reading.text import STANDARD_INPUT, digest, read_lines
from lexc.runtime.model.errors import InputError, LexcError
from lexc.runtime.model.settings import Settings, settings_from
from lexc.workbench.copies import remember_outputs
from lexc.workbench.notes import read_note, write_note

CONFIG, STARTER_RULES = Path("lexc.toml"), Path("my.rules")
DEFAULT_OUTPUT = (Path("lexicon.json"), Path("lexicon.tsv"))
_LAST_BUILD = Path(FOLDER, "last-build")
_HEADER_BYTES = 200
_EXAMPLE_CORPUS, _CONCEPTS, _REPORTS = "reviews.txt", "concepts", "reports"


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
    return next((path for path in settings.output if _is_json(path) and path.is_file()), None)


def remember_build(settings: Settings, flags: dict[str, Any]) -> None:
    """Notes which lexicon later commands are about, and the flags that built it."""
    path, project = built_lexicon(settings), project_settings()
    with suppress(LexcError):
        make_folder(Path(FOLDER))
    if settings == project:
        remember_outputs(settings.output)
    if path is None:
        return
    if STANDARD_INPUT not in (*settings.corpus, settings.words):
        write_note("command", (str(path), digest(path)), _command(flags))
    # The same texts, built under another name with a setting changed, are there to be compared with.
    varies_project = CONFIG.exists() and built_lexicon(project) and not (flags.get("corpus") or flags.get("words"))
    varies_last = flags.get("review") is False and last_lexicon(project)
    if not (flags.get("output") and (varies_project or varies_last)):
        with suppress(LexcError), replacing(_LAST_BUILD) as file:
            file.write(os.fsencode(path))


def last_lexicon(settings: Settings) -> Path | None:
    """The one that was built last. Where the cache has no note of it, the project's, or the folder's only one."""
    known = list(filter(None, [built_lexicon(settings)]))
    with suppress(OSError, ValueError):
        if (path := Path(os.fsdecode(_LAST_BUILD.read_bytes()))).is_file():
            known.insert(0, path)
    if known:
        return max(known, key=os.path.getmtime)
    found = _lexicons_here()
    return found[0] if len(found) == 1 else None


def no_lexicon(settings: Settings) -> InputError:
    if found := _lexicons_here():
        return InputError(f"name the lexicon that you mean: {', '.join(map(quoted, found))}.")
    # A bare `lexc build` may lack the texts of an earlier build, and would replace what that one wrote.
    ready = settings.corpus and any(map(_is_json, settings.output)) and not any(p.exists() for p in settings.output)
    command = "lexc build" if ready else f"lexc build YOUR_TEXTS -o {_free_name()}"
    return InputError(f"there is no .json lexicon here yet. Run `{command}`, or name one.")


def rebuilding(lexicon: Path | None) -> str:
    """What to run to build a lexicon again. A bare `lexc build` could replace it with one that has no corpus."""
    if lexicon is None:
        return "your `lexc build` command"
    command = read_note("command", (str(lexicon), digest(lexicon)), str)
    return f"`{command}`" if command else f"the `lexc build` command that made {lexicon}"


def quoted(argument: object) -> str:
    """As the shells of Windows and of Unix both take it."""
    text = argument.as_posix() if isinstance(argument, Path) else str(argument)
    return text if re.fullmatch(r"[\w./:+-]+", text) else f'"{text}"'


def _command(flags: dict[str, Any]) -> str:
    words = ["lexc build", *map(quoted, flags.get("corpus", ()))]
    for name, given in flags.items():
        flag = name.replace("_", "-")
        # The command is for honouring new decisions.
        if given is None or name == "corpus" or (name, given) == ("review", False):
            continue
        if isinstance(given, bool):
            words.append(f"--{flag}" if given else f"--no-{flag}")
        else:
            option = "-o" if name == "output" else f"--{flag}"
            words += [f"{option} {quoted(value)}" for value in (given if isinstance(given, tuple) else [given])]
    return " ".join(words)


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _lexicons_here() -> list[Path]:
    found = []
    for path in sorted(filter(_is_json, Path().iterdir())):
        if path.is_file():
            with suppress(OSError), path.open("rb") as file:
                found += [path] if FORMAT.encode() in file.read(_HEADER_BYTES) else []
    return found


def _free_name() -> Path:
    names = (Path(f"lexicon{number if number > 1 else ''}.json") for number in count(1))
    return next(name for name in names if not name.exists())


def starter(name: str) -> str:
    return files("lexc.examples").joinpath(name).read_text("utf-8")


def create_project(folder: Path, with_example: bool, with_reports: bool = False) -> list[Path]:
    names = [CONFIG.name, STARTER_RULES.name, *([_EXAMPLE_CORPUS] if with_example else [])]
    shown, has_texts = [*names, *([_REPORTS] if with_reports else [])], with_example or with_reports
    # The example's first build would replace a lexicon of the user's own.
    if taken := [name for name in (*shown, *(DEFAULT_OUTPUT if has_texts else ())) if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} exists already. Nothing was changed.")
    if with_reports:
        names += [f"{_REPORTS}/{file.name}" for file in files("lexc.examples").joinpath(_CONCEPTS, _REPORTS).iterdir()]
    for name in names:
        text = starter(f"{_CONCEPTS}/{name}" if with_reports else name)
        with replacing(folder / name) as file:
            file.write((text if has_texts else text.replace("\ncorpus =", "\n# corpus =")).encode())
    return [folder / name for name in shown]
