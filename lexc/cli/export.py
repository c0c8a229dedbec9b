import sys
from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import say
from lexc.cli.tables import STANDARD_OUTPUT
from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.exports.filters import Filters
from lexc.runtime.files.exports.formats import CATEGORY, KINDS
from lexc.runtime.files.review_sheets import refuse_sheet
from lexc.runtime.lexicon.outputs import FORMAT_NAMES, output_files, write_format, write_outputs
from lexc.workbench.aspect_file import aspect_file, is_aspect_file, refuse_edited

_SHARE = click.FloatRange(0, 1)


@click.command("export")
@click.argument("lexicon", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, multiple=True, help="The extension picks the format. Repeatable.")
@click.option(
    "--format",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    metavar="NAME",
    help=f"One of {', '.join(FORMAT_NAMES)}.",
)
@click.option(
    "--min-strength", type=_SHARE, default=0, metavar="X", help="Keep scores (for cues, weights) this far from 0."
)
@click.option("--min-confidence", type=_SHARE, default=0, metavar="X", help="Keep entries at least this sure.")
@click.option(
    "--kind",
    type=click.Choice((*KINDS, CATEGORY)),
    multiple=True,
    help="Keep entries of this kind, or the categories. Repeatable.",
)
def command(
    lexicon: Path,
    output: tuple[Path, ...],
    format: str | None,
    min_strength: float,
    min_confidence: float,
    kind: tuple[str, ...],
) -> None:
    """Write the compiled LEXICON for another tool: to the files named, or else to standard output.

    pysenti and vader take each word's weight, cntext-valence takes its score, and tables take both. Formats without
    weights leave the cues out, unless --kind asks for them. `--format cnsenti -o NAME.txt` writes
    NAME.positive.txt and NAME.negative.txt. Categories go into .dic and .yaml files, and into tables named
    NAME.categories.csv, NAME.categories-wide.csv or NAME.dutir.csv (or .xlsx). NAME.rules gets the aspects, as
    lines to edit.

    \b
    Examples:
      lexc export lexicon.json -o lexicon.xlsx
      lexc export lexicon.json --format negative -o negative.txt
    """
    filters = Filters(min_strength, min_confidence, kind)
    if set(output) <= {STANDARD_OUTPUT}:
        if format == "xlsx":
            raise click.UsageError("a workbook needs a file: add -o NAME.xlsx.")
        messages = write_format(load(lexicon), sys.stdout.buffer, format or "tsv", filters)
        sys.stdout.buffer.flush()
    elif STANDARD_OUTPUT in output:
        raise click.UsageError("write to files or to standard output, not to both.")
    else:
        rule_files = [*filter(is_aspect_file, output)]
        others = [path for path in output if path not in rule_files]
        files = output_files(others, format)
        refuse_sheet(files)
        refuse_edited(rule_files)
        loaded = load(lexicon)
        messages = write_outputs(loaded, others, format, filters, inputs=[lexicon])
        for path in rule_files:
            with replacing(path) as file:
                file.write(aspect_file(loaded))
        messages.append(f"Wrote {', '.join(map(str, files + rule_files))}.")
    for message in messages:
        say(message)
