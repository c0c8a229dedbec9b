"""Writes the report of a lexicon that was built earlier."""

from pathlib import Path

from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import REPORTS
from lexc.workbench.built import BuiltLexicon


def write_report(built: BuiltLexicon, output: Path, examples: bool) -> None:
    from lexc.workbench.report.page import render_report

    if output.suffix.lower() not in REPORTS:
        raise InputError(f"{output}: a report's name ends in .html.")
    refuse_overwriting([output], built.inputs())
    if examples and output.exists() and (lost := built.lost_corpus):
        raise InputError(
            f"the corpus of {built.path} was not found: {lost}. {output} may quote it, and was not overwritten. "
            "Name the texts with --corpus, or choose another name with -o."
        )
    page = render_report(built.lexicon, built.survey(), built.vectors(), quotes=examples)
    with replacing(output) as file:
        file.write(page)
