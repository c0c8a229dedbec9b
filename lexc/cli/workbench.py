import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say
from lexc.runtime.building.cache import FOLDER, Cache
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.workbench.building import Environment
from lexc.workbench.copies import changed_outputs, keep_copy
from lexc.workbench.project import CONFIG

_SECONDS_A_TURN = 0.0005
"""How long a build may keep a request waiting, each time that the request has let go of Python's lock."""


@click.command("workbench")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free one.")
@click.option("--open/--no-open", "opens", default=None, help="Open the page in a browser (yes, from a terminal).")
@options.workers
def command(port: int, opens: bool | None, workers: int | None) -> None:
    """Work on the project in this folder from a browser. An empty folder will do.

    It serves this machine alone, and prints the address to open. Every change is a line in the project's own files.

    \b
    Examples:
      lexc workbench
      lexc workbench --port 8000 --no-open
    """
    from lexc.workbench.browser.folder import is_inside
    from lexc.workbench.browser.live import LiveProject
    from lexc.workbench.browser.server import serving

    cache = Cache(Path(FOLDER) if is_inside(Path(FOLDER)) else None)
    project = LiveProject(Environment(cache, Workers(workers or available_cores()), silent, False))
    sys.setswitchinterval(_SECONDS_A_TURN)
    with suppress(KeyboardInterrupt), serving(project, port) as (address, for_launch):
        _keep_changed_outputs()
        say(f"The workbench for {Path.cwd()} is at this address. Ctrl+C stops it.")
        click.echo(address)
        if sys.stdout.isatty() if opens is None else opens:
            threading.Thread(target=webbrowser.open, args=(for_launch,), daemon=True).start()
        project.run()


def _keep_changed_outputs() -> None:
    """Nobody asks for the first build, so it must not cost anybody's work."""
    from lexc.workbench.browser.choosing import stored_settings
    from lexc.workbench.browser.folder import is_inside

    for path in filter(is_inside, changed_outputs(stored_settings().output if CONFIG.exists() else ())):
        say(
            f"{path} is not as this project's last build left it, and will be built anew. Kept it as {keep_copy(path)}."
        )
